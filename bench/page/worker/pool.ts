/** Our batches on all the cores. One pool serves the whole run, and its workers end with the worker that made them. */
import { loadPools } from 'page:catalogue';
import type { Pool } from '../../../ts/pool/types.ts';
import type { Calls } from '../../calls.ts';
import type { Answer } from '../../inputs.ts';
import { poolSize } from '../plan.ts';
import { notLoaded } from './absence.ts';
import { loading } from './loading.ts';

const PART = 'the pool’s workers';

/** A pool makes do with the workers that start, and does not say how many those are. So they are counted here. */
const silentWorkers = new Set<Worker>();

class CountedWorker extends Worker {
  constructor(url: string | URL) {
    super(url);
    silentWorkers.add(this);
    this.addEventListener('message', () => silentWorkers.delete(this), { once: true });
  }
}

async function startPool(): Promise<Pool> {
  const { createPool } = await loadPools();
  globalThis.Worker = CountedWorker;
  // A hosted script also starts where the host's Content-Security-Policy forbids blob: workers.
  return createPool({ workers: poolSize(), url: new URL('pool-worker.js', location.href) });
}

let started: Promise<unknown> | undefined;

export async function pooled(inPool: Calls['inPool']): Promise<() => Promise<Answer[]>> {
  const pool = await loading(PART, startPool);
  const call = async (): Promise<Answer[]> => {
    const answers = await inPool(pool);
    // The time of fewer workers, or of this thread alone, must not pass for the pool's.
    if (pool.fallbackReason || silentWorkers.size > 0) throw notLoaded(PART);
    return answers;
  };
  // The first call downloads the workers.
  started ??= loading(PART, call);
  await started;
  return call;
}
