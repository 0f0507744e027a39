/** Workers that run the scheduler's wasm requests. They start when there is work for them. */
import { cores } from '#threads';
import { badArgument, CurveError, INLINE, pools, readOptions, reasonOf, shareOf, wrongType } from '../core.ts';
import type { Executor } from '../runtime/backend/instance.ts';
import type { Request, Result } from '../runtime/records.ts';
import { Link, StartFailure } from './link.ts';
import type { ScriptUrl } from './messages.ts';
import type { Pool, Pools } from './types.ts';

type WithTrustedTypes = { trustedTypes?: { isScriptURL(value: unknown): boolean } };

const isScriptUrl = (url: unknown): url is ScriptUrl =>
  url === undefined ||
  typeof url === 'string' ||
  url instanceof URL ||
  (globalThis as WithTrustedTypes).trustedTypes?.isScriptURL(url) === true;

const MOST_WORKERS = 256;
/** A request may be what kills its worker. */
const MOST_ATTEMPTS = 3;

export const createPool: Pools['createPool'] = (options) => {
  const { workers: size = Math.min(cores(), MOST_WORKERS), url } = readOptions(options, ['workers', 'url']);
  if (typeof size !== 'number' || !Number.isInteger(size) || size < 1 || size > MOST_WORKERS)
    throw badArgument(`options.workers must be a whole number from 1 to ${MOST_WORKERS}; or leave it out`);
  if (!isScriptUrl(url)) throw wrongType('options.url', 'a string, a URL or a TrustedScriptURL', url);

  const idle: Link[] = [];
  /** Each of these resolves when a request that has a worker, or is starting one, is over. */
  const busy = new Set<Promise<unknown>>();
  const closing = new AbortController();
  const closed = closing.signal;
  /** Once a worker could not start, this says why. The pool then makes do with those that it has. */
  let startFailure: string | undefined;
  let fallbackReason: string | undefined;
  let first: Promise<void> | undefined;

  const rest = (link: Link): void => void (closed.aborted ? link.stop() : idle.push(link));

  function fallBack(error: StartFailure): void {
    fallbackReason = error.message;
  }

  const runOnWorker = async (compiled: WebAssembly.Module, request: Request, attempt: number): Promise<Result[]> => {
    // After a death, the idle workers may have died as that one did.
    const link = (attempt === 1 || startFailure ? idle.pop() : undefined) ?? (await Link.start(url));
    const results = await link.run(compiled, request, attempt);
    rest(link);
    return results;
  };

  function whileBusy<T>(pending: Promise<T>): Promise<T> {
    const leave = (): boolean => busy.delete(over);
    const over: Promise<unknown> = pending.then(leave, leave);
    busy.add(over);
    return pending;
  }

  const executor: Executor = {
    concurrency: size,
    closed,
    copies: size,
    get isInline() {
      return fallbackReason !== undefined;
    },
    // Requests are sized for where they will run, so the first worker's fate must be known.
    async turn(step) {
      first ??= Link.start(url).then(rest, fallBack);
      await first;
      return fallbackReason ? INLINE.turn(step) : step();
    },
    size: (costKey, rows) => (fallbackReason ? INLINE.size(costKey, rows) : shareOf(rows, size)),
    async run(module, request, costKey) {
      if (fallbackReason) return INLINE.run(module, request, costKey);
      for (let attempt = 1; !closed.aborted; ) {
        try {
          if (!startFailure || idle.length > 0)
            return await whileBusy(runOnWorker(module.instance.compiled as WebAssembly.Module, request, attempt));
          if (busy.size === 0) {
            fallbackReason = startFailure;
            return undefined;
          }
          await Promise.race(busy);
        } catch (cause) {
          const message = `the pool's workers failed (${reasonOf(cause)}); the next call starts others`;
          if (cause instanceof StartFailure) startFailure = cause.message;
          else if (attempt++ === MOST_ATTEMPTS) throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
        }
      }
      throw closed.reason;
    },
  };

  const pool = Object.freeze<Pool>({
    size,
    get fallbackReason() {
      return fallbackReason;
    },
    // A busy worker first finishes its request, and so wipes it.
    close() {
      closing.abort(new CurveError('BACKEND_UNAVAILABLE', 'the pool is closed; create another'));
      for (const link of idle.splice(0)) link.stop();
    },
  });
  pools.set(pool, executor);
  return pool;
};
