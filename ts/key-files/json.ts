/** JSON, within the limit on depth. */
import { badFile, MOST_LEVELS, tooDeep } from './refusals.ts';

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Array.from('"\\{}', (character) => character.charCodeAt(0));
/** With this bit set, a square bracket is a curly one. */
const CURLY = 0x20;

function checkDepth(text: string): void {
  let [level, inString] = [0, false];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === BACKSLASH) i++;
    else if (code === QUOTE) inString = !inString;
    else if (!inString) level += Number((code | CURLY) === OPEN) - Number((code | CURLY) === CLOSE);
    if (level > MOST_LEVELS) throw tooDeep();
  }
}

export function parseJson(text: string): object {
  checkDepth(text);
  try {
    return JSON.parse(text);
  } catch {
    // The engine's own message quotes the text.
    throw badFile('begins as JSON but is not, and may be truncated', 'copy the whole file again');
  }
}
