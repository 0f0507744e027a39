/** Splits JavaScript into tokens, so that comments and layout do not count as code. */

export interface Token {
  readonly text: string;
  /** Its offset in the source. */
  readonly at: number;
  /** For an opening bracket, the index of the closing one. For any other token, its own index. */
  end: number;
}

const BLANK = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
const PLAIN = /[\w$]+|'(?:[^'\\\n]|\\[\s\S])*'|"(?:[^"\\\n]|\\[\s\S])*"|\.\.\.|[-+*%&|^<>=!?]+|[\s\S]/y;
const PATTERN = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/\w*|\//y;
/** A template's text, up to its end or its next expression. */
const TEMPLATE = /(?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$(?=\{))/y;
const BEFORE_EXPRESSION = /^`.*\$$/s;
/** After one of these, a slash starts a regular expression. */
const BEFORE_PATTERN = /^(?:[(,:;[{}]|return|case|typeof|(?!\+\+|--)[-+*%&|^<>=!?]+)$/;
/** After one of these, a line break ends the statement. */
const ENDED_BY_LINE = /^(?:return|break|continue|yield|async)$/;

/** It throws if the brackets or the quotes of a template do not pair up. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  const open: number[] = [];
  let at = 0;
  const read = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const [text] = pattern.exec(source) ?? [];
    if (text === undefined) throw new SyntaxError('a template does not end');
    at += text.length;
    return text;
  };
  const add = (text: string): number => tokens.push({ text, at: at - text.length, end: tokens.length }) - 1;
  for (;;) {
    const last = tokens.at(-1)?.text ?? ';';
    if (read(BLANK).includes('\n') && ENDED_BY_LINE.test(last)) add(';');
    if (at === source.length) break;
    const next = source[at];
    if (next === ')' || next === ']' || next === '}') {
      const opening = open.pop();
      if (opening === undefined) throw new SyntaxError('a bracket was never opened');
      tokens[opening].end = tokens.length;
      add(read(PLAIN));
      if (BEFORE_EXPRESSION.test(tokens[opening - 1]?.text ?? '')) add(`\`${read(TEMPLATE)}`);
    } else if (next === '(' || next === '[' || next === '{') open.push(add(read(PLAIN)));
    else if (next === '`') add(read(PLAIN) + read(TEMPLATE));
    else add(read(next === '/' && BEFORE_PATTERN.test(last) ? PATTERN : PLAIN));
  }
  if (open.length > 0) throw new SyntaxError('a bracket is never closed');
  return tokens;
}
