/** JSON, within the limit on depth. */
import { MOST_LEVELS, tooDeep } from '../refusals.ts';

/** Parses JSON, and lists every string in it: names too, and members that a later one of the same name replaces. */
export function parseJson(text: string): { value: unknown; strings: string[] } | undefined {
  const literals: string[] = [];
  for (let i = 0, level = 0; i < text.length; i++) {
    const start = i;
    if (text[i] === '"') {
      for (i++; i < text.length && text[i] !== '"'; i++) if (text[i] === '\\') i++;
      literals.push(text.slice(start, i + 1));
    } else if (text[i] === '{' || text[i] === '[') level++;
    else if (text[i] === '}' || text[i] === ']') level--;
    if (level > MOST_LEVELS) throw tooDeep();
  }
  try {
    return { value: JSON.parse(text), strings: JSON.parse(`[${literals.join()}]`) };
  } catch {
    // The engine's own message quotes the text.
    return undefined;
  }
}
