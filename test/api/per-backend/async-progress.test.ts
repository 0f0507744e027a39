/** `signal` and `onProgress`, and that a batch lets other work run. */
import { AsyncLocalStorage } from 'node:async_hooks';
import { getEventListeners } from 'node:events';
import { setImmediate as nextTask } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_ITEMS } from '../../../native/abi/frame.ts';
import { hex, range } from '../../support/bytes.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { mixers } from '../../support/mixed-batches.ts';
import { spyOnRequests } from '../../support/spies.ts';
import { subjects } from '../../support/subjects.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const { curve, familyModule, sample } = subjects.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey } = sample();
const reason = Symbol('reason');

/** More than all the threads take at once. */
const keys = Array(((familyModule.instance.executor?.concurrency ?? 1) + 3) * MOST_ITEMS).fill(secretKey);
const watchRequests = () => spyOnRequests(familyModule);

async function expectToWork(): Promise<void> {
  expect((await curve.getPublicKeyEachAsync([secretKey])).map(hex)).toEqual([hex(publicKey)]);
}

describe.each(mixers)('$id $name', ({ curve, name, draw }) => {
  const later = curve[`${name}Async`];

  test('reports progress, and rejects with the reason of an aborted signal', async () => {
    const onProgress = vi.fn();
    await later(draw('progress', 1), { onProgress, signal: new AbortController().signal });
    for (const count of [0, 3])
      await expect(later(draw('abort', count), { onProgress, signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    expect(onProgress.mock.calls).toEqual([[1, 1]]);
  });

  test('bad options reject, and the synchronous call takes neither option', async () => {
    for (const [options, words] of [
      ...[null, 'text', 1, []].map((options) => [options, 'options']),
      ...[null, true, {}, new AbortController()].map((signal) => [{ signal }, 'options.signal']),
      ...[null, 'text', {}].map((onProgress) => [{ onProgress }, 'options.onProgress']),
      [{ onprogress() {} }, 'onprogress'],
    ])
      await expectRejection(later([], options), 'INVALID_ARGUMENT', words);
    for (const option of ['signal', 'onProgress'])
      expectError(() => curve[name]([], { [option]: undefined }), 'INVALID_ARGUMENT', option);
  });
});

test.each([
  ['good items', keys],
  ['some that never reach the kernel', keys.map((key, i) => (i % 3 ? key : new Uint8Array(1)))],
  ['only such items', Array(5).fill(new Uint8Array(1))],
])('progress rises to the total, with %s', async (_, items) => {
  const onProgress = vi.fn();
  const pending = curve.getPublicKeyEachAsync(items, { onProgress });
  expect(onProgress).not.toHaveBeenCalled();
  await pending;
  const { calls } = onProgress.mock;
  expect(calls.at(-1)).toEqual([items.length, items.length]);
  expect(calls.length).toBeGreaterThanOrEqual(items.length / MOST_ITEMS / 2);
  expect(calls.filter(([done, total], i) => total !== items.length || done <= (calls[i - 1]?.[0] ?? 0))).toEqual([]);
});

test('a signal that is already aborted starts no work', async () => {
  const requests = watchRequests();
  await expect(curve.getPublicKeyEachAsync(keys, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(requests).not.toHaveBeenCalled();
});

test('an abort just after the call rejects it, and spares another batch', async () => {
  const controller = new AbortController();
  const pending = curve.getPublicKeyEachAsync(keys, { signal: controller.signal });
  const other = expectToWork();
  controller.abort(reason);
  await expect(pending).rejects.toBe(reason);
  await other;
});

test.each([
  ['aborts', (controller: AbortController) => controller.abort(reason)],
  [
    'throws',
    () => {
      throw reason;
    },
  ],
])('after onProgress %s, there is no more progress and no new request', async (_, stop) => {
  const [controller, requests] = [new AbortController(), watchRequests()];
  const onProgress = vi.fn(() => {
    requests.mockClear();
    stop(controller);
  });
  await expect(curve.getPublicKeyEachAsync(keys, { signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(requests).not.toHaveBeenCalled();
  await expectToWork();
  expect(onProgress).toHaveBeenCalledOnce();
});

test('the event loop turns before a batch ends', async () => {
  const order = [];
  setImmediate(() => order.push('turn'));
  await curve.getPublicKeyEachAsync(keys).then(() => order.push('end'));
  expect(order).toEqual(['turn', 'end']);
});

test.each([
  ['messages', MessageChannel],
  ['timers', undefined],
])("without Node's scheduler, turns come by %s", async (_, Channel) => {
  vi.stubGlobal('MessageChannel', Channel);
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  expect(await curve.getPublicKeyEachAsync(keys)).toHaveLength(keys.length);
});

test("onProgress runs in its own call's AsyncLocalStorage context", async () => {
  const storage = new AsyncLocalStorage();
  const contextsSeen = async (id: number) => {
    const seen = new Set();
    await curve.getPublicKeyEachAsync(keys.slice(0, id % 2 ? 1 : 300), {
      onProgress: () => seen.add(storage.getStore()),
    });
    return [...seen];
  };
  const seen = await Promise.all(range(6).map((id) => storage.run(id, contextsSeen, id)));
  storage.disable();
  expect(seen).toEqual(range(6).map((id) => [id]));
});

test.each(['first', 'last'])(
  'an asynchronous onProgress that throws at the %s report rejects the call',
  async (when) => {
    let reports = 0;
    const onProgress = async (done: number, total: number) => {
      const isFailing = when === 'first' ? reports++ === 0 : done === total;
      await nextTask();
      if (isFailing) throw reason;
    };
    await expect(curve.getPublicKeyEachAsync(keys, { onProgress })).rejects.toBe(reason);
  },
);

test('the work does not wait for an asynchronous onProgress, and an abort ends a call that does', async () => {
  const controller = new AbortController();
  const onProgress = (done: number, total: number) => {
    if (done === total) setImmediate(() => controller.abort(reason));
    return new Promise(() => {});
  };
  await expect(curve.getPublicKeyEachAsync(keys, { onProgress, signal: controller.signal })).rejects.toBe(reason);
});

test('calls that share a signal add one listener to it, and leave none', async () => {
  const { signal } = new AbortController();
  const pending = range(50).map(() => curve.getPublicKeyEachAsync([secretKey], { signal }));
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await Promise.all(pending);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('a signal that throws when its listener is removed holds up no call', async () => {
  const { signal } = new AbortController();
  signal.removeEventListener = () => {
    throw new Error('broken');
  };
  const pending = [{ signal }, {}].map((options) => curve.getPublicKeyEachAsync([secretKey], options));
  expect((await Promise.all(pending)).flat().map(hex)).toEqual([hex(publicKey), hex(publicKey)]);
  await expectToWork();
}, 5000);

test('a backend failure rejects, and never looks like a verdict', async () => {
  watchRequests().mockImplementationOnce(() => {
    throw new Error('broken');
  });
  await expectRejection(curve.verifyEachAsync([sample()]), 'BACKEND_UNAVAILABLE', 'broken');
  await expectToWork();
});
