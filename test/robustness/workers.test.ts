/** The library in several threads of one process. */

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { hex, range } from '../support/bytes.ts';
import { quickly } from '../support/depth.ts';
import { representatives } from '../support/subjects.ts';

const start = (body: string, workerData) =>
  new Worker(`const { workerData: data, parentPort } = require('node:worker_threads');\n${body}`, {
    eval: true,
    workerData,
  });

describe.each(quickly(representatives, ['ed25519', 'secp256k1'], ({ id }) => id))(
  '$id',
  ({ id, entry, curve, sample, samples, reference }) => {
    const load = `const curve = require('${entry}').${id};`;
    const items = () => samples(33).map(({ fixed, ...item }) => ({ ...item, ...fixed }));

    // First in its file, so that the threads race to build the addon's tables.
    test('threads that start together all get the right answers', async () => {
      const gate = new Int32Array(new SharedArrayBuffer(4));
      const body = `${load}
      curve.backend();
      Atomics.add(data.gate, 0, 1);
      while (Atomics.load(data.gate, 0) < 4);
      for (let i = 0; i < 10; i++) data.results = [curve.signEach(data.items), curve.verifyEach(data.items)];
      parentPort.postMessage(data.results);`;
      for (const [[signatures, verdicts]] of await Promise.all(
        range(4).map(() => once(start(body, { gate, items: items() }), 'message')),
      )) {
        expect(signatures.map(hex)).toEqual(items().map(({ signature }) => hex(signature)));
        expect(verdicts).toEqual(items().map(() => true));
      }
    });

    test.each([0, 40 * REQUEST_BYTES])('a thread may be terminated while it signs %i bytes', async (length) => {
      for (const delay of [0, 1, 5, 20]) {
        const body = `${load}
        const items = data.map((item) => ({ ...item, message: new Uint8Array(${length}) }));
        curve.getPublicKey(items[0].secretKey);
        parentPort.postMessage('ready');
        for (;;) curve.signEach(items);`;
        const worker = start(body, items().slice(0, 9));
        await once(worker, 'message');
        await new Promise((resolve) => setTimeout(resolve, delay));
        expect(await worker.terminate()).toBe(1);
        expect(curve.signEach(items()).map(hex)).toEqual(items().map(({ signature }) => hex(signature)));
      }
    });

    // A nonce from one version and a challenge from the other would give away the key.
    test.each([32, 2 * REQUEST_BYTES])(
      'a shared message of %i bytes is signed as one version, while it changes',
      async (length) => {
        const { secretKey, fixed } = sample();
        const message = new Uint8Array(new SharedArrayBuffer(length));
        const versions = [0, 1].map((last) =>
          hex(reference.sign(new Uint8Array(length).with(-1, last), secretKey, fixed)),
        );
        const worker = start(
          "parentPort.postMessage('ready'); for (;;) Atomics.xor(data, data.length - 1, 1);",
          message,
        );
        await once(worker, 'message');
        const seen = new Set();
        for (let i = 0; i < 100 || (seen.size < 2 && i < 20_000); i++)
          seen.add(hex(curve.sign(message, secretKey, fixed)));
        await worker.terminate();
        expect(seen).toEqual(new Set(versions));
      },
    );
  },
);
