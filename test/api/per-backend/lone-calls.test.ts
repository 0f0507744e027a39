/** Which asynchronous calls run at once, on the calling thread. The clock is the test's, so nothing depends on speed. */
import { setImmediate as nextTask, scheduler } from 'node:timers/promises';
import { createPool } from 'curvelanes/pool';
import { afterEach, beforeEach, expect, type MockInstance, test, vi } from 'vitest';
import { flipBit, hex, range } from '../../support/bytes.ts';
import { expectRejection } from '../../support/errors.ts';
import { ENOUGH_USES } from '../../support/key-tables.ts';
import { subjects } from '../../support/subjects.ts';

const { curve, familyModule, sample } = subjects.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey, message, signature } = sample();
const verify = (options?: object) => curve.verifyAsync(signature, message, publicKey, options);
const sign = (options?: object) => curve.signAsync(message, secretKey, options);

let [now, tick] = [0, 0];
/** The scheduler uses `one` only to build a table, so any other call of this spy is a call that ran at once. */
let atOnce: MockInstance;

beforeEach(async () => {
  tick = 0.01;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += tick));
  await sign();
  await verify();
  await nextTask();
  atOnce = vi.spyOn(familyModule, 'one');
});

afterEach(() => {
  vi.restoreAllMocks();
});

test('a lone call runs at once, and settles as the synchronous call does', async () => {
  expect(await verify()).toBe(true);
  expect(await curve.verifyAsync(flipBit(signature, 9), message, publicKey)).toBe(false);
  expect(hex(await sign({ signal: new AbortController().signal }))).toBe(hex(signature));
  await expectRejection(curve.signAsync(message, secretKey.subarray(1)), 'INVALID_SECRET_KEY', 'secretKey');
  expect(await verify()).toBe(true);
  expect(atOnce).toHaveBeenCalledTimes(5);
});

test('calls that are made together are scheduled, and after the first burst so is the first of them', async () => {
  for (const _ of range(3)) expect(await Promise.all(range(16).map(() => verify()))).not.toContain(false);
  expect(atOnce).toHaveBeenCalledOnce();
  await verify();
  await nextTask();
  await verify();
  expect(atOnce).toHaveBeenCalledTimes(2);
});

test('a long message, a pool or a waiting batch keeps a call from running at once', async () => {
  await curve.verifyAsync(signature, new Uint8Array(9000), publicKey);
  const pool = createPool({ workers: 1 });
  await verify({ pool }).finally(() => pool.close());
  await Promise.all([curve.verifyEachAsync([sample()]), verify()]);
  expect(atOnce).not.toHaveBeenCalled();
});

test("in wasm, the call that earns a key's table is scheduled, so that the build is a step of its own", async () => {
  const key = curve.preparePublicKey(publicKey);
  let scheduled = 0;
  for (const _ of range(ENOUGH_USES)) {
    atOnce.mockClear();
    const pending = curve.verifyAsync(signature, message, key);
    if (!atOnce.mock.calls.some(([name]) => name === 'eddsaVerify')) scheduled++;
    expect(await pending).toBe(true);
    await nextTask();
    await nextTask();
  }
  expect(scheduled).toBe(curve.backend().kind === 'wasm' ? 1 : 0);
});

test.each([
  ['runs', 0.3],
  ['stands still', 0],
])('a loop of awaited calls lets the event loop run, under a clock that %s', async (_, step) => {
  tick = step;
  let hasRun = false;
  setImmediate(() => {
    hasRun = true;
  });
  for (let calls = 0; calls < 1000 && !hasRun; calls++) await verify();
  expect(hasRun).toBe(true);
  expect(atOnce.mock.calls.length).toBeGreaterThan(0);
  expect(atOnce.mock.calls.length).toBeLessThan(5);
});

test('a call that uses up the turn settles in the next, so a loop of awaited calls hands none over', async () => {
  let turns = 0;
  atOnce.mockRestore();
  const { one } = familyModule;
  atOnce = vi.spyOn(familyModule, 'one').mockImplementation((...given) => {
    now += 2;
    setImmediate(() => turns++);
    return one.apply(familyModule, given);
  });
  for (const done of range(5)) expect([await verify(), turns]).toEqual([true, done + 1]);
  expect(atOnce).toHaveBeenCalledTimes(5);
});

test('a clock that stops in the middle of a turn does not keep it going', async () => {
  await verify();
  await verify();
  tick = 0;
  let hasRun = false;
  setImmediate(() => {
    hasRun = true;
  });
  for (let calls = 0; calls < 1000 && !hasRun; calls++) await verify();
  expect(hasRun).toBe(true);
});

test('an abort just after a lone call rejects it and wipes its result, and an earlier one starts no work', async () => {
  const controller = new AbortController();
  const pending = sign({ signal: controller.signal });
  controller.abort('enough');
  await expect(pending).rejects.toBe('enough');
  await expect(sign({ signal: controller.signal })).rejects.toBe('enough');
  expect(atOnce.mock.results.map(({ value }) => hex(value))).toEqual(['00'.repeat(64)]);
});

test('calls run at once again after a mock has swallowed the end of a turn', async () => {
  const mock = vi.spyOn(scheduler, 'yield').mockReturnValue(new Promise(() => {}));
  await verify();
  mock.mockRestore();
  now += 5;
  await verify();
  expect(atOnce).toHaveBeenCalledTimes(2);
});
