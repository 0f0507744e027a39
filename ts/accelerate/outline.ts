/**
 * Cuts a module into parts, which are the declarations that do nothing until they are named: its imports and constants,
 * and functions, classes and methods at any depth. Whatever is not understood stays in the part around it.
 */
import { posix } from 'node:path';
import { type Token, tokensOf } from './tokens.ts';

export interface Part {
  /** Empty for the module itself. */
  readonly name: string;
  readonly parent?: Part;
  readonly parts: Part[];
  /** Its tokens, but for those of its parts. */
  readonly words: string[];
  /** Its offsets in the source. */
  readonly span: readonly [number, number];
  /** For an import: the file or package, and the name there, unless it takes the whole module. */
  origin?: { readonly file: string; readonly name?: string };
}

export const isName = (word = ''): boolean => /^[A-Za-z_$][\w$]*$/.test(word);

/** The language calls these without naming them. */
const UNNAMED = ['constructor', 'toString', 'valueOf', 'then'];

export function outline(file: string, source: string): Part {
  const tokens = tokensOf(source);
  const word = (i: number): string => tokens[i]?.text ?? '';
  const follows = (i: number, ...words: string[]): boolean => words.every((each, k) => word(i + k) === each);
  const module: Part = { name: '', parts: [], words: [], span: [0, source.length] };

  /** The index of the next of `words` that is in no further bracket. */
  function next(from: number, ...words: string[]): number {
    let i = from;
    while (i < tokens.length && !words.includes(word(i))) i = tokens[i].end + 1;
    return Math.min(i, tokens.length);
  }

  function add(parent: Part, name: string, from: number, to: number): Part {
    const [start, last] = [tokens[from], tokens[to - 1]] as Token[];
    const part = { name, parent, parts: [], words: [], span: [start.at, last.at + last.text.length] as const };
    parent.parts.push(part);
    return part;
  }

  function addImport(name: string, i: number, quoted: number, theirs?: string): void {
    const path = word(quoted).slice(1, -1);
    const from = path.startsWith('.') ? posix.join(file, '..', path) : path.replace(/\.js$/, '');
    const part = add(module, name, i, i + 1);
    part.origin = { file: from, name: theirs };
    part.words.push(from, theirs ?? '*');
  }

  /** Takes a function or a class that is declared at `i`, and gives the index after it. */
  function declaration(parent: Part, i: number): number | undefined {
    if (!(word(i) === 'function' || word(i) === 'class') || !isName(word(i + 1))) return undefined;
    const body = next(i, '{');
    const end = tokens[body].end + 1;
    const part = add(parent, word(i + 1), i, end);
    if (word(i) === 'class') fillClass(part, i, body);
    else fill(part, i, end);
    return end;
  }

  function fill(part: Part, from: number, to: number): void {
    for (let i = from; i < to; ) {
      const end = i > from && ['{', '}', ';'].includes(word(i - 1)) && declaration(part, i);
      if (!end) part.words.push(word(i));
      i = end || i + 1;
    }
  }

  function fillClass(part: Part, from: number, body: number): void {
    fill(part, from, body);
    for (let i = body + 1; i < tokens[body].end; ) {
      let name = i;
      while (['static', 'get', 'set', 'async'].includes(word(name)) && isName(word(name + 1))) name++;
      const isMethod = isName(word(name)) && word(name + 1) === '(';
      const end = Math.min(isMethod ? tokens[next(name, '{')].end + 1 : next(i, ';') + 1, tokens[body].end);
      fill(isMethod && !UNNAMED.includes(word(name)) ? add(part, word(name), i, end) : part, i, end);
      i = end;
    }
  }

  /** Takes the statement from `i` to the semicolon at `end`, if it only imports, exports or declares constants. */
  function isDeclaring(i: number, end: number): boolean {
    if (follows(i, 'import', '*', 'as') && end === i + 6) addImport(word(i + 3), i, end - 1);
    else if (follows(i, 'import', '{') || follows(i, 'export', '{')) {
      const close = tokens[i + 1].end;
      if (end !== close + 1 && end !== close + 3) return false;
      for (let k = i + 2; k < close; k += word(k + 1) === 'as' ? 4 : 2) {
        const name = word(word(k + 1) === 'as' ? k + 2 : k);
        if (end > close + 1) addImport(name, k, end - 1, word(k));
        else if (name !== word(k)) add(module, name, k, k + 1).words.push(word(k));
      }
    } else if (follows(i, 'exports', '.') && word(i + 3) === '=') {
      // TypeScript first sets every export to `void 0`.
      const isEmpty = follows(end - 2, 'void', '0') || (end === i + 5 && word(i + 2) === word(i + 4));
      if (!isEmpty) fill(add(module, word(i + 2), i, end), i, end);
    } else if (follows(i, 'Object', '.', 'defineProperty', '(', 'exports', ',')) {
      fill(add(module, word(i + 6).slice(1, -1), i, end), i, end);
    } else if (word(i) === 'var' && follows(i + 2, '=', 'require', '(') && end === i + 7) {
      addImport(word(i + 1), i + 1, i + 5);
    } else if (word(i) === 'const' && isName(word(i + 1))) {
      for (let k = i + 1, stop = k; k < end; k = stop + 1) {
        stop = next(k, ',', ';');
        if (follows(k + 1, '=', 'require', '(') && stop === k + 6) addImport(word(k), k, k + 4);
        else fill(isName(word(k)) ? add(module, word(k), k, stop) : module, k, stop);
      }
    } else return false;
    return true;
  }

  for (let i = 0; i < tokens.length; ) {
    if (word(i) === 'export' && ['const', 'function', 'class'].includes(word(i + 1))) i++;
    const declared = declaration(module, i);
    const end = declared ?? next(i, ';');
    if (!declared && !isDeclaring(i, end)) fill(module, i, Math.min(end + 1, tokens.length));
    i = declared ?? end + 1;
  }
  return module;
}
