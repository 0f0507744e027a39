/** Our batches on all the cores. One pool serves the whole run, and its workers end with the worker that made them. */
import { loadPools } from 'page:catalogue';
import type { Pool } from '../../../ts/pool/types.ts';
import type { Calls } from '../../calls.ts';
import type { Answer } from '../../inputs.ts';
import { poolSize } from '../plan.ts';
import { loading, notLoaded } from './absence.ts';

const PART = 'the pool’s workers';

let shared: Promise<Pool> | undefined;

async function startPool(): Promise<Pool> {
  const { createPool } = await loadPools();
  // A hosted script also starts where the host's Content-Security-Policy forbids blob: workers.
  return createPool({ workers: poolSize(), url: new URL('pool-worker.js', location.href) });
}

export async function pooled(inPool: Calls['inPool']): Promise<() => Promise<Answer[]>> {
  shared ??= loading(PART, startPool);
  const pool = await shared;
  return async () => {
    const answers = await inPool(pool);
    // A pool without workers answers on this thread, and that time must not pass for the pool's.
    if (pool.fallbackReason) throw notLoaded(PART);
    return answers;
  };
}
