/** The two ways that a wasm module is written into JavaScript, by the name of the reader in ts/backend/text.ts. */
import { FIRST_CHARACTER, SHORT_RANKS } from '../../ts/backend/text.ts';

function toRanks(bytes: Buffer): string {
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

export const WRITERS = { fromHex: (bytes: Buffer): string => bytes.toString('hex'), fromRanks: toRanks };

export type Reader = keyof typeof WRITERS;
