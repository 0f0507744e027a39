/** Writes a wasm module as text, for ts/runtime/backend/text.ts to read. */
import { FIRST_CHARACTER, RANKS, Stream, streamAfter } from '../../ts/runtime/backend/text.ts';

/**
 * The characters of minified JavaScript, commonest first. Gzip puts the ends of a module's text in one block with the
 * code around it, so the commonest bytes get these.
 */
const COMMONEST = 'etr,sno()i=a.lcuhf:{dp;ygmbw[]0&v?>#$12+ASKx`OBE4k6-8IM5U<*jNP3TRzLDV_CFqWY9Z7GJXHQ/';

const rankOf = (character: string): number => character.charCodeAt(0) - FIRST_CHARACTER;

const spell = (...digits: number[]): string => String.fromCharCode(...digits.map((digit) => FIRST_CHARACTER + digit));

const asPair = (byte: number): string => spell(RANKS + Math.floor(byte / RANKS), byte % RANKS);

/** Gives the ranks, the cheapest first. A backslash has to be escaped, so it is the last. */
function cheapestRanks(): number[] {
  const all = new Set([...[...COMMONEST].map(rankOf), ...new Array(RANKS).keys()]);
  all.delete(rankOf('\\'));
  return [...all, rankOf('\\')];
}

export function toRanks(module: Buffer): string {
  const counts = new Array<number>(256).fill(0);
  for (const byte of module) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  const table = new Uint8Array(RANKS);
  for (const [place, rank] of cheapestRanks().entries()) table[rank] = commonestFirst[place];
  const spellings = counts.map((_, byte) => (table.includes(byte) ? spell(table.indexOf(byte)) : asPair(byte)));
  const bytes = Buffer.concat([table, module]);
  const streams = new Array<string>(Stream.count).fill('');
  let stream = Stream.opcodes;
  for (const [i, byte] of bytes.entries()) {
    streams[stream] += i < RANKS ? asPair(byte) : spellings[byte];
    stream = streamAfter(stream, bytes[i - 2] ?? 0, bytes[i - 1] ?? 0, byte);
  }
  return `${streams.join(' ')} `;
}
