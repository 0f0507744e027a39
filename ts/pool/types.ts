/** The types of `curvelanes/pool`. */

export interface Pool {
  /** The most workers that it starts. */
  readonly size: number;
  /** Why its calls run on the calling thread, if workers could not start. It is known after the first call. */
  readonly fallbackReason: string | undefined;
  /** Ends its workers. Calls that have not settled, and later ones, reject with `BACKEND_UNAVAILABLE`. */
  close(): void;
}

export interface Pools {
  /** `workers` is by default the number of cores. `url` is a hosted copy of `curvelanes/pool/worker.js`. */
  createPool(options?: { workers?: number; url?: string | URL }): Pool;
}
