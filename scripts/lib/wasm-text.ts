/** Writes a wasm module as text, for ts/backend/text.ts to read. */
import { FIRST_CHARACTER, SHORT_RANKS } from '../../ts/backend/text.ts';

export function toRanks(bytes: Buffer): string {
  const counts = new Array<number>(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  const spell = (rank: number): string => {
    const digits = rank < SHORT_RANKS ? [rank] : [SHORT_RANKS - 1 + Math.floor(rank / SHORT_RANKS), rank % SHORT_RANKS];
    return String.fromCharCode(...digits.map((digit) => FIRST_CHARACTER + digit));
  };
  const spellings = counts.map((_, byte) => spell(commonestFirst.indexOf(byte)));
  return commonestFirst.map(spell).join('') + Array.from(bytes, (byte) => spellings[byte]).join('');
}
