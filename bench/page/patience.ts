/** A browser may wait for minutes on a download that has stalled, so the page sets a limit of its own. */

/** The largest part, libsodium.js with its groups, arrives in this time on a connection of 30 kB a second. */
export const PATIENCE_MILLISECONDS = 30_000;

/** Settles as `download` does, or rejects when the limit has passed. */
export const inTime = <Loaded>(download: Promise<Loaded>): Promise<Loaded> =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('The download stalled.')), PATIENCE_MILLISECONDS);
    download.then(resolve, reject).finally(() => clearTimeout(timer));
  });
