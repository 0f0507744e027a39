/** Runs an example of the manual, and holds it to the values that its comments claim. */
import ts from 'typescript';
import { inNode } from './child.ts';

/**
 * A comment after a statement makes a claim if it begins with a literal, as in `// false` or `// [1, 2]; in order`.
 * A number that begins a phrase, as in `// 32 bytes`, makes none.
 */
const CLAIM = /^ *\/\/ ((?:true|false|null|undefined)\b|-?\d[\w.]*(?=$|[;:])|['"[{].*?(?=$|; ))/m;

/** The expression that a claim is about: the statement itself, what it declares, or what it logs. */
function subjectOf(node: ts.Node): ts.Node | undefined {
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.at(-1).initializer;
  if (!ts.isExpressionStatement(node)) return undefined;
  const { expression } = node;
  const isLog = ts.isCallExpression(expression) && expression.expression.getText() === 'console.log';
  return isLog ? expression.arguments.at(-1) : expression;
}

/** In the order of the text. */
export function claimsIn(code: string): { start: number; end: number; value: string }[] {
  const claims = [];
  function visit(node: ts.Node): void {
    const subject = subjectOf(node);
    const [, value] = (subject && CLAIM.exec(code.slice(node.end).split('\n')[0])) ?? [];
    if (value) claims.push({ start: subject.getStart(), end: subject.end, value });
    else ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile('example.js', code, ts.ScriptTarget.Latest, true));
  return claims;
}

/** A claimed string that ends in an ellipsis is the beginning of the real one. */
const JUDGE = `
  import * as $util from 'node:util';
  const $verdicts = [];
  function $judge(i, actual, claimed) {
    const holds = claimed?.endsWith?.('…') ? actual.startsWith(claimed.slice(0, -1)) : $util.isDeepStrictEqual(actual, claimed);
    $verdicts[i] ||= holds ? '' : 'is ' + $util.inspect(actual);
    return actual;
  }
  console.log = () => {};`;

/** Runs the example, and describes each claim that was false or was never reached. */
export function falseClaimsOf(code: string): string[] {
  const claims = claimsIn(code);
  const judged = claims.reduceRight(
    (text, { start, end, value }, i) =>
      `${text.slice(0, start)}$judge(${i}, ${text.slice(start, end)}, ${value})${text.slice(end)}`,
    code,
  );
  const verdicts = inNode(`${JUDGE}\n${judged}\nconsole.info(JSON.stringify($verdicts));`);
  return claims.flatMap(({ start, end, value }, i) =>
    verdicts[i] === '' ? [] : [`${code.slice(start, end)} ${verdicts[i] ?? 'is never reached'}, not ${value}`],
  );
}
