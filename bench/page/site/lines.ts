/** Results as flat lines, which the table and the downloads share. */
import { estimate } from '../../statistics.ts';
import { compare, entrantName, isPeer, isPortablePeer, libraryName, type Verdict } from '../comparison.ts';
import type { CaseResult, Entry } from '../plan.ts';

export interface Line {
  readonly curve: string;
  readonly operation: string;
  readonly library: string;
  readonly mode: string;
  readonly status: Entry['status'];
  readonly reason?: string;
  readonly microseconds?: number;
  /** The further end of the 95% interval. */
  readonly marginPercent?: number;
  readonly perSecond?: number;
  readonly bestPeer?: string;
  readonly ratio?: number;
  /** Only our lines have verdicts, so that red always means that this library lost. */
  readonly verdict?: Verdict;
  readonly bestWasmOrJsPeer?: string;
  readonly ratioToWasmOrJs?: number;
  readonly verdictOnWasmOrJs?: Verdict;
  readonly rounds?: readonly number[];
}

export const linesOf = (result: CaseResult): Line[] =>
  result.entries.map((entry) => {
    const { curve, operation } = result;
    const line = { curve, operation, library: libraryName(entry), mode: entry.mode, status: entry.status };
    if (entry.status !== 'timed') return { ...line, reason: entry.reason };
    const { median, low, high } = estimate(entry.microseconds);
    const [best, portable] = [isPeer, isPortablePeer].map((field) => compare(result, entry, field));
    const isOurs = !isPeer(entry);
    return {
      ...line,
      microseconds: median,
      marginPercent: (100 * Math.max(median - low, high - median)) / median,
      perSecond: 1e6 / median,
      bestPeer: best && entrantName(best.peer),
      ratio: best?.ratio,
      verdict: isOurs ? best?.verdict : undefined,
      bestWasmOrJsPeer: portable && entrantName(portable.peer),
      ratioToWasmOrJs: portable?.ratio,
      verdictOnWasmOrJs: isOurs ? portable?.verdict : undefined,
      rounds: entry.microseconds,
    };
  });
