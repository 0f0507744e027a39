/** Workers that run the scheduler's wasm requests. They start when there is work for them. */
import { cores } from '#threads';
import { CurveError, INLINE, isBytes, pools, readOptions, reasonOf, shareOf, wrongType } from '../core.ts';
import type { Executor } from '../runtime/executor.ts';
import { Link } from './link.ts';
import type { Pool, Pools } from './types.ts';

const closedPool = (): CurveError => new CurveError('BACKEND_UNAVAILABLE', 'the pool is closed; create another');

const MOST_WORKERS = 256;
/** A request may be what kills its worker. */
const MOST_ATTEMPTS = 3;

export const createPool: Pools['createPool'] = (options) => {
  const { workers: size = Math.min(cores(), MOST_WORKERS), url } = readOptions(options, ['workers', 'url']);
  if (typeof size !== 'number' || !Number.isInteger(size) || size < 1 || size > MOST_WORKERS)
    throw new CurveError(
      'INVALID_ARGUMENT',
      `options.workers must be a whole number from 1 to ${MOST_WORKERS}; or leave it out`,
    );
  if (url !== undefined && typeof url !== 'string' && !(url instanceof URL))
    throw wrongType('options.url', 'a string or a URL', url);

  const idle: Link[] = [];
  let isClosed = false;
  let fallbackReason: string | undefined;
  let first: Promise<void> | undefined;

  const rest = (link: Link): void => void (isClosed ? link.stop() : idle.push(link));

  const hire = (): Promise<Link> => Link.start(url as string | URL | undefined);

  function fallBack(error: unknown): void {
    const fix =
      'under a Content-Security-Policy, allow blob: in worker-src, or host curvelanes/pool/worker.js and pass its url';
    fallbackReason = `a worker could not start (${reasonOf(error)}); ${fix}`;
  }

  function anyIdle(error: unknown): Link {
    const link = idle.pop();
    if (!link) throw error;
    return link;
  }

  const executor: Executor = {
    slots: size,
    get isInline() {
      return fallbackReason !== undefined;
    },
    // Requests are sized for where they will run, so the first worker's fate must be known.
    async turn(step) {
      first ??= hire().then(rest, fallBack);
      await first;
      return fallbackReason ? INLINE.turn(step) : step();
    },
    size: (costKey, rows) => (fallbackReason ? INLINE.size(costKey, rows) : shareOf(rows, size)),
    async run(module, request, costKey) {
      for (let attempt = 1; !isClosed; attempt++) {
        if (fallbackReason) return INLINE.run(module, request, costKey);
        try {
          // The other idle workers may have died as the last did.
          const link = (attempt === 1 ? idle.pop() : undefined) ?? (await hire().catch(anyIdle));
          const results = await link.run(module.instance.compiled as WebAssembly.Module, request, attempt);
          rest(link);
          if (!isClosed) return results;
          for (const result of results) if (isBytes(result)) result.fill(0);
        } catch (cause) {
          const message = `the pool's workers failed (${reasonOf(cause)}); the next call starts others`;
          if (attempt === MOST_ATTEMPTS) throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
        }
      }
      throw closedPool();
    },
  };

  const pool = Object.freeze<Pool>({
    size,
    get fallbackReason() {
      return fallbackReason;
    },
    // A busy worker first finishes its request, and so wipes it.
    close() {
      isClosed = true;
      for (const link of idle.splice(0)) link.stop();
    },
  });
  pools.set(pool, () => {
    if (isClosed) throw closedPool();
    return executor;
  });
  return pool;
};
