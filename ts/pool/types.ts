/** The types of `curvelanes/pool`. */

/** Workers that run wasm. Every asynchronous call takes one as its option `pool`. */
export interface Pool {
  /** The most workers that it starts. */
  readonly size: number;
  /** Why its calls run on the calling thread, if no worker could start or get memory. It is known after the first call. */
  readonly fallbackReason: string | undefined;
  /** Ends its workers. Calls that have not settled, and later ones, reject with `BACKEND_UNAVAILABLE`. */
  close(): void;
}

/** The exports of `curvelanes/pool`. */
export interface Pools {
  /**
   * Makes a pool. `workers` is by default the number of cores. `url` is a hosted copy of `curvelanes/pool/worker.js`:
   * a string, a URL or a `TrustedScriptURL`.
   * @example
   * import { ed25519 } from 'curvelanes';
   * import { createPool } from 'curvelanes/pool';
   * const pool = createPool();
   * await ed25519.getPublicKeyEachAsync([ed25519.utils.randomSecretKey()], { pool });
   * pool.close();
   */
  createPool(options?: { workers?: number; url?: string | URL | object }): Pool;
}
