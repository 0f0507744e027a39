/** Asynchronous calls under a test runner's mocks. test/platforms/runtimes.test.ts has Jest. */
import { scheduler } from 'node:timers/promises';
import { verifyStream } from 'curvelanes/stream';
import { afterEach, expect, test, vi } from 'vitest';
import { seeded } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { subjects } from '../../support/subjects.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const { curve, reference, sample } = subjects.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey } = sample();
const message = seeded('long', 300_000);
const signature = reference.sign(message, secretKey);

const callEachWay = (options?: object) => [
  curve.verifyAsync(signature, message, publicKey, options),
  verifyStream(curve, signature, [message], publicKey, options),
  curve.verifyEachAsync(Array(50).fill(sample()), options).then((verdicts) => verdicts.every(Boolean)),
  curve.verifyEachAsync([], options).then(({ length }) => length === 0),
];
const ALL_TRUE = [true, true, true, true];

test.each([
  ["Vitest's", []],
  ["Jest's", ['queueMicrotask']],
])('calls settle under %s set of fake timers, and leave none', async (_, more) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'performance', ...more] });
  expect(await Promise.all(callEachWay())).toEqual(ALL_TRUE);
  expect(vi.getTimerCount()).toBe(0);
});

test("calls settle under node:test's, which were there before the library was imported", () => {
  const script = `
    import { mock } from 'node:test';
    mock.timers.enable();
    const { p256 } = await import('curvelanes/p256');
    const { signStream } = await import('curvelanes/stream');
    const [{ secretKey, publicKey }, message] = [p256.keygen(), new Uint8Array(300_000)];
    console.log(await p256.verifyAsync(await signStream(p256, [message], secretKey), message, publicKey));`;
  expect(inNode(script, { timeout: 50_000 })).toBe(true);
});

/** Starts calls, and returns once their next turn has been asked of a mock that never answers. */
async function loseTurn(options?: object): Promise<Promise<boolean>[]> {
  vi.useFakeTimers({ toFake: ['setImmediate', 'performance'] });
  const asked = vi.spyOn(scheduler, 'yield').mockReturnValue(new Promise(() => {}));
  const pending = callEachWay(options);
  await new Promise((resolve) => setTimeout(resolve));
  expect(asked).toHaveBeenCalledOnce();
  return pending;
}

test('a turn that a mock has swallowed holds up no later call', async () => {
  const stuck = await loseTurn();
  vi.useRealTimers();
  vi.restoreAllMocks();
  expect(await curve.verifyEachAsync([sample()])).toEqual([true]);
  expect(await Promise.all([...callEachWay(), ...stuck])).toEqual([...ALL_TRUE, ...ALL_TRUE]);
});

test('an abort ends a call whose turn never comes', async () => {
  const controller = new AbortController();
  const stuck = await loseTurn({ signal: controller.signal });
  controller.abort('enough');
  const [single, stream, batch] = await Promise.all(stuck.map((pending) => pending.catch((reason) => reason)));
  expect(stream).toBe('enough');
  // The addon's threads need no turn, so they may have finished.
  if (curve.backend().kind === 'wasm') expect([single, batch]).toEqual(['enough', 'enough']);
});
