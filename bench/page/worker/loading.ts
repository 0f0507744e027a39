/** Downloads the parts of a run, and tells the page which one it is waiting for. */
import { inTime } from '../patience.ts';
import type { Report } from '../plan.ts';
import { Absence, notLoaded } from './absence.ts';

/** A failure is kept too, so that a stalled part holds up the run only once. */
const outcomes = new Map<() => unknown, Promise<unknown>>();

async function attempt<Loaded>(part: string, load: () => Promise<Loaded>): Promise<Loaded> {
  postMessage({ type: 'loading', part } satisfies Report);
  try {
    return await inTime(load());
  } catch (error) {
    if (error instanceof Absence) throw error;
    console.error(error);
    throw notLoaded(part);
  } finally {
    postMessage({ type: 'loaded' } satisfies Report);
  }
}

/** Runs `load` once, and names `part` if it fails. The browser's own message, which names a file, goes to the console. */
export function loading<Loaded>(part: string, load: () => Promise<Loaded>): Promise<Loaded> {
  if (!outcomes.has(load)) outcomes.set(load, attempt(part, load));
  return outcomes.get(load) as Promise<Loaded>;
}
