/** Asynchronous batches in threads and processes that end. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../native/abi/frame.ts';
import { hex, range } from '../support/bytes.ts';
import { inNode } from '../support/child.ts';
import { table } from '../support/table.ts';

describe.each(table.filter(({ id }) => ['ed25519', 'p256'].includes(id)))('$id', ({ id, entry, samples }) => {
  const signatures = samples(33).map(({ signature }) => hex(signature));
  const items = samples(33).map(({ fixed, ...item }) => ({ ...item, ...fixed }));
  const start = (body: string) =>
    new Worker(
      `const { workerData: items, parentPort } = require('node:worker_threads');
      const curve = require('${entry}').${id};
      ${body}`,
      { eval: true, workerData: items },
    );

  test('workers share the thread pool, get their own answers, and exit by themselves', async () => {
    const body = `Promise.all([curve.signEachAsync(items), curve.verifyEachAsync(items)])
      .then((answers) => parentPort.postMessage(answers));`;
    const workers = range(2).map(() => start(body));
    const endings = await Promise.all(workers.map((each) => Promise.all([once(each, 'message'), once(each, 'exit')])));
    for (const [[[signed, verdicts]], [code]] of endings)
      expect([signed.map(hex), verdicts, code]).toEqual([signatures, signatures.map(() => true), 0]);
  });

  test.each([32, 8 * REQUEST_BYTES])('a worker may be terminated in a batch of %i-byte messages', async (length) => {
    const worker = start(`
      const long = items.map((item) => ({ ...item, message: new Uint8Array(${length}) }));
      const again = () => curve.signEachAsync(long, { onProgress: () => parentPort.postMessage(0) }).then(again);
      for (let i = 0; i < 4; i++) again();`);
    await once(worker, 'message');
    expect(await worker.terminate()).toBe(1);
    const curve = (await import(entry))[id];
    expect((await curve.signEachAsync(items)).map(hex)).toEqual(signatures);
  });
});

describe('a process', () => {
  /** Fails if the process has to be killed. */
  const run = (body: string) =>
    inNode(
      `import { ed25519 } from 'curvelanes/ed25519';
      const keys = Array(${3 * MOST_ITEMS}).fill(new Uint8Array(32));
      const controller = new AbortController();
      const start = (onProgress) => ed25519.getPublicKeyEachAsync(keys, { signal: controller.signal, onProgress });
      ${body}`,
      { timeout: 50_000 },
    );

  test.each(['', 'ed25519.backend(); delete process.getBuiltinModule;'])(
    'waits for its batch and then exits. %s',
    (prelude) => {
      expect(run(`${prelude} start().then((results) => console.log(results.length));`)).toBe(3 * MOST_ITEMS);
    },
  );

  test('exits after an abort', () => {
    expect(run('start(() => controller.abort(7)).catch(console.log);')).toBe(7);
  });

  test('may call exit in mid-batch', () => {
    expect(run('start(() => process.exit(console.log(7)));')).toBe(7);
  });
});
