/** `curvelanes/pool` on Node's worker threads. test/browser/pool.test.ts has the browsers. */
import { spawnSync } from 'node:child_process';
import { Worker } from 'node:worker_threads';
import { createPool } from 'curvelanes/pool';
import { verifyStream } from 'curvelanes/stream';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { hex, range, seeded } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { runMixedCalls } from '../../support/mixed-calls.ts';
import { holds, recordArrays, spyOnRequests } from '../../support/spies.ts';
import { subjects } from '../../support/subjects.ts';
import { given } from '../../support/suites.ts';

const { curve, familyModule, reference, sample, samples } = subjects.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey, peerKey, shared, message, signature } = sample();
const isWasm = curve.backend().kind === 'wasm';
const { postMessage } = Worker.prototype;

let [pool, posts] = [null, null];
beforeEach(() => {
  pool = createPool({ workers: 2 });
  posts = vi.spyOn(Worker.prototype, 'postMessage');
});
afterEach(() => {
  pool.close();
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const sign = async () => hex(await curve.signAsync(message, secretKey, { pool }));

test('wasm runs on the workers, and the addon ignores them', async () => {
  const here = spyOnRequests(familyModule);
  expect(await curve.verifyEachAsync(samples(100), { pool })).toEqual(Array(100).fill(true));
  expect([posts.mock.calls.length > 0, here.mock.calls.length === 0]).toEqual([isWasm, isWasm]);
  expect([pool.size, pool.fallbackReason]).toEqual([2, undefined]);
});

test('bad options are refused', async () => {
  for (const workers of [0, 1.5, 257, '2', null])
    expectError(() => createPool({ workers }), 'INVALID_ARGUMENT', 'workers');
  expectError(() => createPool({ url: 1 }), 'INVALID_ARGUMENT', 'url');
  await expectRejection(curve.signAsync(message, secretKey, { pool: { ...pool } }), 'INVALID_ARGUMENT', 'createPool');
});

test('a closed pool rejects', async () => {
  pool.close();
  await expectRejection(sign(), 'BACKEND_UNAVAILABLE', 'closed');
});

test('closing rejects the calls that wait, streams too, and spares those of no pool', async () => {
  const rejections = [
    sign(),
    curve.verifyEachAsync(samples(100), { pool }),
    verifyStream(curve, signature, new ReadableStream(), publicKey, { pool }),
  ].map((pending) => expectRejection(pending, 'BACKEND_UNAVAILABLE', 'closed'));
  const other = curve.signAsync(message, secretKey);
  pool.close();
  await Promise.all(rejections);
  expect(hex(await other)).toBe(hex(signature));
});

test('neither the scheduler nor a pool that is left open keeps a process alive', () => {
  const script = `
    import { ed25519 } from 'curvelanes';
    import { createPool } from 'curvelanes/pool';
    const keys = Array(100).fill(new Uint8Array(32));
    const lists = await Promise.all([{}, { pool: createPool() }].map((each) => ed25519.getPublicKeyEachAsync(keys, each)));
    console.log(lists.flat().length);`;
  expect(inNode(script, { timeout: 50_000 })).toBe(200);
});

if (isWasm)
  describe('with workers', () => {
    test('mixed calls each settle as their synchronous call does', async () => {
      const { outcomes, expected } = await runMixedCalls(600, { pool });
      expect(outcomes).toEqual(expected);
    });

    test('each is sent the one compiled module once', async () => {
      for (const _ of range(3)) await curve.verifyEachAsync(samples(100), { pool });
      const sent = posts.mock.calls.flatMap(([{ compiled }]) => compiled ?? []);
      expect(sent.length).toBe(new Set(posts.mock.contexts).size);
      for (const compiled of sent) expect(compiled).toBe(familyModule.instance.compiled);
    });

    test('secrets are moved and not cloned, come back wiped, and stay in no array', async () => {
      const long = seeded('long', REQUEST_BYTES + 1);
      const expected = hex(reference.sign(long, secretKey));
      const replies = [];
      posts.mockImplementation(function (task, transfer) {
        this.prependOnceListener('message', ({ buffer }) => replies.push([buffer, holds([buffer], secretKey)]));
        postMessage.call(this, task, transfer);
        expect([task.buffer, ...task.streams].filter((array) => array?.length)).toEqual([]);
      });
      const arrays = recordArrays();
      const secret = await curve.deriveSecretAsync(secretKey, peerKey, { pool });
      expect([hex(secret), hex(await curve.signAsync(long, secretKey, { pool }))]).toEqual([hex(shared), expected]);
      expect(replies.map(([, hasKey]) => hasKey)).toEqual([false, false]);
      const left = [...arrays(), ...replies.map(([buffer]) => buffer)].filter(
        (array) => array.length && array !== secret,
      );
      expect([secretKey, shared, long.subarray(0, 32)].filter((bytes) => holds(left, bytes))).toEqual([]);
    });

    function die() {
      this.terminate();
    }

    test('the calls of one that dies run again', async () => {
      posts.mockImplementationOnce(die);
      expect(await sign()).toBe(hex(signature));
      await posts.mock.contexts.at(-1).terminate();
      expect(await sign()).toBe(hex(signature));
      expect(new Set(posts.mock.contexts).size).toBe(3);
    });

    test('so do those of one that falls silent', async () => {
      await sign();
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      posts.mockImplementationOnce(() => queueMicrotask(() => vi.runAllTimers()));
      expect(await sign()).toBe(hex(signature));
      expect(new Set(posts.mock.contexts).size).toBe(2);
    });

    test('one is not given up because this thread stood still', async () => {
      await sign();
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      posts.mockImplementationOnce(function (...given) {
        postMessage.apply(this, given);
        queueMicrotask(() => vi.runOnlyPendingTimers());
      });
      expect(await sign()).toBe(hex(signature));
      expect(new Set(posts.mock.contexts).size).toBe(1);
    });

    test('a call that kills every one rejects, and the pool recovers', async () => {
      posts.mockImplementation(die);
      await expectRejection(sign(), 'BACKEND_UNAVAILABLE', 'workers failed');
      posts.mockRestore();
      expect(await sign()).toBe(hex(signature));
    });

    test('closing rejects the calls that wait or run, and ends each worker', async () => {
      const onProgress = () => pool.close();
      const pending = curve.verifyEachAsync(Array(2000).fill(sample()), { pool, onProgress });
      await expectRejection(pending, 'BACKEND_UNAVAILABLE', 'closed');
      await vi.waitFor(() => expect(posts.mock.contexts.filter(({ threadId }) => threadId !== -1)).toEqual([]), 30_000);
    });

    test('an abort ends a call whose worker is silent, and wipes its key', async () => {
      const controller = new AbortController();
      let send = null;
      posts.mockImplementationOnce(function (...message) {
        send = () => postMessage.apply(this, message);
        setImmediate(() => controller.abort('enough'));
      });
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      const arrays = recordArrays();
      await expect(curve.signAsync(message, secretKey, { pool, signal: controller.signal })).rejects.toBe('enough');
      send();
      const left = arrays().filter(({ length }) => length > 0);
      expect(holds(left, secretKey)).toBe(false);
    });

    // V8 reserves 8 to 10 GB of addresses for each wasm memory, so the script measures that, and then limits itself.
    // A limit from the start would not do: under a low one, Node 26 reserves less. The fraction is for the workers' heaps.
    given(process.arch === 'x64' && !spawnSync('prlimit', ['--version']).error, 'no prlimit for x64').test.each([
      [0, expect.stringMatching(/could not start.*memory/)],
      [1, null],
    ])(
      "with addresses left for %d workers' memories, calls run wherever there is memory",
      (memories, fallbackReason) => {
        const script = `
      import { execFileSync } from 'node:child_process';
      import { readFileSync } from 'node:fs';
      import { ed25519 } from 'curvelanes';
      import { createPool } from 'curvelanes/pool';
      const reserved = () => 1024 * readFileSync('/proc/self/status', 'utf8').match(/VmSize:\\s*(\\d+)/)[1];
      const before = reserved();
      ed25519.keygen();
      const limit = reserved() + Math.round(${memories + 0.7} * (reserved() - before));
      execFileSync('prlimit', ['--pid=' + process.pid, '--as=' + limit]);
      const pool = createPool({ workers: 3 });
      const keys = await ed25519.getPublicKeyEachAsync(Array(600).fill(Buffer.from('${hex(secretKey)}', 'hex')), { pool });
      console.log(JSON.stringify([keys.map((key) => Buffer.from(key).toString('hex')), pool.fallbackReason]));`;
        const outcome = inNode(script, { env: { MALLOC_ARENA_MAX: '1' } });
        expect(outcome).toEqual([Array(600).fill(hex(publicKey)), fallbackReason]);
      },
    );

    test('where none may start, calls run on this thread, and the pool says why', () => {
      const script = `
      import { ed25519 } from 'curvelanes';
      import { createPool } from 'curvelanes/pool';
      const pool = createPool();
      const [key] = await ed25519.getPublicKeyEachAsync([Buffer.from('${hex(secretKey)}', 'hex')], { pool });
      console.log(JSON.stringify([Buffer.from(key).toString('hex'), pool.fallbackReason]));`;
      const permission = ['--permission', '--experimental-permission'].find((flag) =>
        process.allowedNodeEnvironmentFlags.has(flag),
      );
      expect(inNode(script, { flags: [permission, '--allow-fs-read=*'] })).toEqual([
        hex(sample().publicKey),
        expect.stringContaining('could not start'),
      ]);
    });
  });
