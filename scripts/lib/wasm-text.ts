/** Writes a wasm module as text, for ts/runtime/backend/text.ts to read. */
import { FIRST_CHARACTER, SHORT_RANKS } from '../../ts/runtime/backend/text.ts';

export function toRanks(bytes: Buffer): string {
  const counts = new Array<number>(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  // A backslash has to be escaped, so it goes to the rarest of the bytes that take one character.
  commonestFirst.splice('\\'.charCodeAt(0) - FIRST_CHARACTER, 0, ...commonestFirst.splice(SHORT_RANKS - 1, 1));
  const spell = (rank: number): string => {
    const digits = rank < SHORT_RANKS ? [rank] : [SHORT_RANKS - 1 + Math.floor(rank / SHORT_RANKS), rank % SHORT_RANKS];
    return String.fromCharCode(...digits.map((digit) => FIRST_CHARACTER + digit));
  };
  const spellings = counts.map((_, byte) => spell(commonestFirst.indexOf(byte)));
  return commonestFirst.map(spell).join('') + Array.from(bytes, (byte) => spellings[byte]).join('');
}
