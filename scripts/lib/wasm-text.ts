/** Writes a wasm module as text, for ts/runtime/backend/text.ts to read. */
import { FIRST_CHARACTER, SHORT_RANKS, streamAfter } from '../../ts/runtime/backend/text.ts';

/**
 * The characters of minified JavaScript, commonest first. Gzip puts the ends of a module's text in one block with the
 * code around it, so the commonest bytes get these.
 */
const COMMONEST = 'etr,()ns=io$.alhcfu:{};dpym[]gb0w#?&>vA12+EIK|SNMDO8UxkR4B6jVLTP5<_-C3*zqGWFYHJQX9Z7/';

const rankOf = (character: string): number => character.charCodeAt(0) - FIRST_CHARACTER;

function spell(rank: number): string {
  const digits = rank < SHORT_RANKS ? [rank] : [SHORT_RANKS - 1 + Math.floor(rank / SHORT_RANKS), rank % SHORT_RANKS];
  return String.fromCharCode(...digits.map((digit) => FIRST_CHARACTER + digit));
}

/** The 256 ranks that cost least, the cheapest first. A backslash has to be escaped, so it is the last short one. */
function cheapestRanks(): number[] {
  const all = new Set([...[...COMMONEST].map(rankOf), ...new Array(SHORT_RANKS).keys()]);
  const short = [...all].filter((rank) => rank < SHORT_RANKS && rank !== rankOf('\\'));
  const pairs = short.flatMap((rank) => [SHORT_RANKS + rank, 2 * SHORT_RANKS + rank]);
  return [...short, rankOf('\\'), ...pairs].slice(0, 256);
}

export function toRanks(bytes: Buffer): string {
  const counts = new Array<number>(256).fill(0);
  for (const byte of bytes) counts[byte]++;
  const commonestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a] || a - b);
  const ranks = cheapestRanks();
  const spellings = counts.map((_, byte) => spell(ranks[commonestFirst.indexOf(byte)]));
  const streams = [spellings.join(''), '', '', ''];
  let stream = 0;
  for (const [i, byte] of bytes.entries()) {
    streams[stream] += spellings[byte];
    stream = streamAfter(stream, bytes[i - 1] ?? 0, byte);
  }
  return `${streams.join(' ')} `;
}
