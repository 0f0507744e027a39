/** A batch call and its asynchronous twin, from one description. */
import { readOptions } from './arguments.ts';
import { wrongType } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { type Progress, runLater, type Work } from './later.ts';

/** Reads a call's arguments, and hands its work to `run`. Once that returns, the rows are no longer needed. */
export type Plan<Name extends string, T> = <R>(items: unknown, options: unknown, run: (work: Work<Name, T>) => R) => R;

/** What a call gives for each item. */
type Answer<Call extends string> = Call extends 'verifyEach' ? boolean : Uint8Array | null;

type Twins<Call extends string, T> = Record<Call, (items: unknown, options?: unknown) => T[]> &
  Record<`${Call}Async`, (items: unknown, options?: unknown) => Promise<T[]>>;

function readProgress(signal: unknown, onProgress: unknown): Progress {
  if (signal !== undefined && typeof (signal as AbortSignal | null)?.aborted !== 'boolean')
    throw wrongType('options.signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw wrongType('options.onProgress', 'a function', onProgress);
  return { signal, onProgress } as Progress;
}

export function twins<Call extends string, Name extends string>(
  call: Call,
  kernel: Kernel<Name>,
  plan: Plan<Name, Answer<Call>>,
): Twins<Call, Answer<Call>> {
  type T = Answer<Call>;
  const runNow = ({ name, rows, variant, finish, known }: Work<Name, T>): T[] =>
    kernel.each(name, rows, variant, known).map((result, i) => finish(result, rows[i]));
  return {
    [call]: (items: unknown, options?: unknown) => plan(items, options, runNow),
    async [`${call}Async`](items: unknown, options?: unknown) {
      const { signal, onProgress, ...rest } = readOptions(options);
      const progress = readProgress(signal, onProgress);
      return plan(items, options && rest, (work) => runLater(kernel, work, progress));
    },
  } as Twins<Call, T>;
}
