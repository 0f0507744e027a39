/** Calls that wait together: they share requests, and nothing else. */
import { scheduler } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { flipBit, hex, range, seeded } from '../../support/bytes.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { runMixedCalls } from '../../support/mixed-calls.ts';
import { holds, recordArrays, spyOnRequests } from '../../support/spies.ts';
import { everySubject, subjects } from '../../support/subjects.ts';
import { schnorrSubject } from '../../support/weierstrass/schnorr.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const called = (name: string) => everySubject.find(({ id }) => id === name);
const { curve, familyModule, reference, sample, samples } = called('ed25519');
const { secretKey, publicKey, message, signature } = sample();
const { executor } = familyModule.instance;
const verify = (item, options?: object) => curve.verifyAsync(item.signature, item.message, item.publicKey, options);

test.each(subjects)('$id: each single call gives the known answer', async ({ curve, reference, form, sample }) => {
  const { secretKey, publicKey, peerKey, shared, message, signature, fixed } = sample();
  expect(hex(await curve.deriveSecretAsync(secretKey, peerKey))).toBe(hex(shared));
  expect(hex(await curve.signAsync(message, secretKey, fixed))).toBe(hex(signature));
  expect(await curve.verifyAsync(signature, message, publicKey)).toBe(true);
  expect(await curve.verifyAsync(flipBit(signature, 9), message, publicKey)).toBe(false);
  if (form !== 'weierstrass') return;
  const recoverable = reference.sign(message, secretKey, { format: 'recovered' });
  expect(hex(await curve.recoverPublicKeyAsync(recoverable, message))).toBe(hex(publicKey));
});

test('thousands of mixed calls each settle as their synchronous call does', async () => {
  const { outcomes, expected } = await runMixedCalls(2000);
  expect(outcomes).toEqual(expected);
  const kinds = [true, false, 'aborted', 'callback', 'KEY_DESTROYED', 'INVALID_ARGUMENT', 'INVALID_PUBLIC_KEY'];
  expect(kinds.filter((kind) => !outcomes.includes(kind))).toEqual([]);
});

test('calls share requests if their contexts have the same bytes', async () => {
  const options = () => ({ context: Uint8Array.of(1, 2) });
  const item = { message, publicKey, signature: reference.sign(message, secretKey, options()) };
  const run = vi.spyOn(familyModule.instance.executor ?? familyModule, executor ? 'run' : 'call');
  expect(await Promise.all(range(200).map(() => verify(item, options())))).not.toContain(false);
  const sizes = run.mock.calls.map((given) => given[executor ? 1 : 0].rows.length);
  expect(Math.max(...sizes)).toBeGreaterThan(1);
});

test('no call runs under the context of another', async () => {
  const contexts = [[1, 2], [12], [1, 2, 0], [2, 1]].map((bytes) => Uint8Array.from(bytes));
  const signed = contexts.map((context) => reference.sign(message, secretKey, { context }));
  const pairs = range(64).map((i) => [i % 4, (i >> 2) % 4]);
  const verdicts = pairs.map(([i, j]) =>
    verify({ signature: signed[i], message, publicKey }, { context: contexts[j] }),
  );
  expect(await Promise.all(verdicts)).toEqual(pairs.map(([i, j]) => i === j));
});

test.each([
  ['x25519', called('x25519'), {}],
  ['p256', called('p256'), {}],
  ['schnorr', schnorrSubject, {}],
])('%s: each call has randomness of its own', async (_, { curve, sample }, options) => {
  const { secretKey, publicKey, message } = sample();
  const signatures = await Promise.all(range(20).map(() => curve.signAsync(message, secretKey, options)));
  expect(new Set(signatures.map(hex)).size).toBe(20);
  expect(curve.verifyEach(signatures.map((signature) => ({ signature, message, publicKey })))).not.toContain(false);
});

test('short calls, of the same kind or not, overtake a long batch', async () => {
  const controller = new AbortController();
  const total = ((executor?.concurrency ?? 1) + 40) * MOST_ITEMS;
  let done = 0;
  const onProgress = (count: number) => {
    done = count;
  };
  const long = curve.verifyEachAsync(Array(total).fill(sample()), { onProgress, signal: controller.signal });
  await verify(sample());
  await Promise.all([verify(sample()), curve.signAsync(message, secretKey)]);
  expect(done).toBeLessThan(total / 2);
  controller.abort('enough');
  await expect(long).rejects.toBe('enough');
});

test('however many calls wait, few buffers are made, and no array keeps a secret', async () => {
  const arrays = recordArrays();
  const pending = range(1000).map(() => curve.signAsync(message, secretKey));
  expect(holds(arrays(), secretKey)).toBe(true);
  expect(new Set((await Promise.all(pending)).map(hex))).toEqual(new Set([hex(signature)]));
  const buffers = new Set(arrays().flatMap(({ buffer }) => (buffer.byteLength >= REQUEST_BYTES ? [buffer] : [])));
  expect(buffers.size).toBeLessThanOrEqual((executor?.concurrency ?? 0) + 1);
  expect(holds(arrays(), secretKey)).toBe(false);
});

test('running out of memory rejects that call alone', async () => {
  const other = verify(sample());
  const long = { ...sample(), message: new Uint8Array(2000) };
  const construct = () => {
    throw new RangeError('Array buffer allocation failed');
  };
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  const starved = verify(long);
  vi.unstubAllGlobals();
  await expectRejection(starved, 'LIMIT_EXCEEDED', 'no memory');
  expect(await other).toBe(true);
});

if (executor)
  describe('on the addon', () => {
    test('a short call neither shares a request with a long message, nor waits for its thread', async () => {
      const { start } = familyModule.instance;
      const held = [];
      spyOnRequests(familyModule).mockImplementation((buffer, streams) =>
        streams.length > 0
          ? new Promise((resolve) => held.push(() => resolve(start(buffer, streams))))
          : start(buffer, streams),
      );
      const before = verify(sample());
      const long = verify({ ...sample(), message: new Uint8Array(5 << 20) });
      expect([await before, await verify(sample())]).toEqual([true, true]);
      expect(held).toHaveLength(1);
      held[0]();
      expect(await long).toBe(false);
    });

    test("libuv's pool keeps a thread for other work", async () => {
      const { start } = familyModule.instance;
      let [running, most] = [0, 0];
      spyOnRequests(familyModule).mockImplementation((...given) => {
        most = Math.max(most, ++running);
        return start(...given).finally(() => running--);
      });
      await Promise.all(samples(2000).map((item) => curve.verifyEachAsync([item])));
      expect(most).toBeGreaterThan(1);
      expect(most).toBeLessThan(Number(process.env.UV_THREADPOOL_SIZE ?? 4));
    });
  });

if (!executor)
  describe('in wasm', () => {
    /** A clock on which a good signature takes `cost` ms and nothing else takes any. Gives the longest turn. */
    async function longestTurn({ familyModule }, cost: number, action: () => Promise<unknown>): Promise<number> {
      const call = familyModule.call.bind(familyModule);
      let [now, turnStart, longest] = [-1e6, -1e6, 0];
      vi.spyOn(performance, 'now').mockImplementation(() => now);
      vi.spyOn(familyModule, 'call').mockImplementation((request) => {
        const results = call(request);
        now += cost * results.filter((result) => result === true).length;
        longest = Math.max(longest, now - turnStart);
        return results;
      });
      const realYield = scheduler.yield.bind(scheduler);
      vi.spyOn(scheduler, 'yield').mockImplementation(async () => {
        await realYield();
        turnStart = now;
      });
      await action();
      return longest;
    }

    test('all calls together hold the thread for one short turn', async () => {
      const items = range(300).map(() => ({ message, publicKey, signature }));
      const action = () => Promise.all(items.map((item) => curve.verifyEachAsync([item], { zip215: true })));
      const longest = await longestTurn(called('ed25519'), 0.5, action);
      expect(longest).toBeGreaterThan(1);
      expect(longest).toBeLessThanOrEqual(10);
    });

    test('cheap items do not lengthen the turn of the dear ones that follow', async () => {
      const subject = called('p521');
      const good = subject.sample();
      const cheap = { ...good, signature: good.signature.map(() => 0) };
      const action = () => subject.curve.verifyEachAsync([...Array(1024).fill(cheap), ...Array(24).fill(good)]);
      const longest = await longestTurn(subject, 1, action);
      expect(longest).toBeGreaterThan(1);
      expect(longest).toBeLessThanOrEqual(10);
    });

    test('nor do valid signatures that are cheap to verify', async () => {
      const subject = called('p521');
      vi.spyOn(performance, 'now').mockReturnValue(0);
      const requests = vi.spyOn(subject.familyModule, 'call');
      await subject.curve.verifyEachAsync(Array(64).fill(subject.sample()));
      expect(Math.max(...requests.mock.calls.map(([{ rows }]) => rows.length))).toBe(4);
    });

    test('many long messages do not starve a short call', async () => {
      const controller = new AbortController();
      const items = Array(100).fill({ ...sample(), message: new Uint8Array(8 << 20) });
      const requests = spyOnRequests(familyModule);
      const long = curve.verifyEachAsync(items, { signal: controller.signal });
      await vi.waitFor(() => expect(requests.mock.calls.length).toBeGreaterThan(300), { timeout: 30_000, interval: 1 });
      requests.mockClear();
      await verify(sample());
      expect(requests.mock.calls.length).toBeLessThan(10);
      controller.abort('enough');
      await expect(long).rejects.toBe('enough');
    });

    test('a long message is hashed in many turns', async () => {
      const long = seeded('long', 1 << 20);
      const item = { message: long, publicKey, signature: reference.sign(long, secretKey) };
      const requests = spyOnRequests(familyModule);
      expect(await Promise.all([verify(item), verify({ ...item, message: flipBit(long, 1 << 22) })])).toEqual([
        true,
        false,
      ]);
      expect(requests.mock.calls.length).toBeGreaterThan(32);
    });
  });

test.each(['verifyEach', 'verifyEachAsync'])('%s copies a message in shared memory once', async (name) => {
  const long = new Uint8Array(new SharedArrayBuffer(2 * REQUEST_BYTES + 1));
  const item = { publicKey, signature: reference.sign(long, secretKey) };
  const items = range(MOST_ITEMS).map(() => ({ ...item, message: new Uint8Array(long.buffer) }));
  const arrays = recordArrays();
  expect(await curve[name](items)).not.toContain(false);
  const copies = arrays().filter(({ buffer }) => buffer.byteLength === long.length && buffer !== long.buffer);
  expect(new Set(copies.map(({ buffer }) => buffer)).size).toBe(1);
});

test('an error names the item whose message is detached', async () => {
  const gone = new Uint8Array(8);
  structuredClone(gone.buffer, { transfer: [gone.buffer] });
  const items = samples(5).with(3, { ...sample(), message: gone });
  for (const name of ['verifyEach', 'signEach']) {
    expectError(() => curve[name](items), 'INVALID_ARGUMENT', 'items[3]');
    await expectRejection(curve[`${name}Async`](items), 'INVALID_ARGUMENT', 'items[3]');
  }
});

test('a method that is called apart from its object says so', () => {
  const { destroy, exportBytes } = curve.prepareSecretKey(secretKey);
  for (const method of [destroy, exportBytes, curve.preparePublicKey(publicKey).toBytes, curve.Point.BASE.double])
    expectError(() => method(), 'INVALID_ARGUMENT', `${method.name} was called apart from its`);
});
