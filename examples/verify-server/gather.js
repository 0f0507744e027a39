/**
 * Turns a batch call into one for single items. Those that arrive while a batch runs make the next one, so batches grow
 * with the load and a lone item waits for no timer.
 */
export function gather(runBatch) {
  const waiting = [];
  let running = false;

  async function drain() {
    while (waiting.length > 0) {
      const batch = waiting.splice(0);
      try {
        const results = await runBatch(batch.map(({ item }) => item));
        for (const [i, { resolve }] of batch.entries()) resolve(results[i]);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!running) setImmediate(drain);
      running = true;
    });
}
