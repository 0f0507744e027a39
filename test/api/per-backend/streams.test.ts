/** `curvelanes/stream`, and signing a digest, against the references' signatures of the whole message. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { scheduler } from 'node:timers/promises';
import { signStream, verifyStream } from 'curvelanes/stream';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { flipBit, hex, range, seeded } from '../../support/bytes.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { UNHEDGED } from '../../support/samples.ts';
import { holds, recordArrays } from '../../support/spies.ts';
import { everySubject, subjects } from '../../support/subjects.ts';
import { schnorrSubject } from '../../support/weierstrass/schnorr.ts';
import { customSubjects } from '../../support/weierstrass/subjects.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const called = (name: string) => everySubject.find(({ id }) => id === name);
const message = seeded('stream', 150_001);
const context = seeded('context', 255);
/** Around each hash's block, and longer than a piece. */
const CUTS = [0, 0, 1, 64, 127, 128, 136, 273, 70_000, message.length];
const chunks = (bytes = message) => CUTS.slice(1).map((end, i) => bytes.subarray(CUTS[i], end));

const OPTIONS = {
  edwards: [{}, { context }, { ph: true }, { ph: true, context }],
  weierstrass: [UNHEDGED, { hash: 'sha384', format: 'der', extraEntropy: seeded('entropy', 32) }],
};

describe.each([...subjects, ...customSubjects, schnorrSubject])('$id', ({ curve, reference, sample }) => {
  const { secretKey, publicKey, fixed } = sample();

  test.each(range(OPTIONS[curve.form]?.length ?? 1))('with options %i', async (i) => {
    const signing = OPTIONS[curve.form]?.[i] ?? {};
    const { extraEntropy, ...options } = signing;
    const signature = reference.sign(message, secretKey, { ...fixed, ...signing });
    const prepared = curve.preparePublicKey(publicKey, { precompute: true });
    const verdicts = await Promise.all([
      verifyStream(curve, signature, chunks(), publicKey, options),
      verifyStream(curve, signature, chunks(), prepared, options),
      verifyStream(curve, signature, chunks(flipBit(message, 8 * 150_000)), publicKey, options),
      verifyStream(curve, signature, chunks().slice(0, -1), publicKey, options),
      verifyStream(curve, signature.subarray(1), chunks(), publicKey, options),
    ]);
    expect(verdicts).toEqual([true, true, false, false, false]);
    const signed = signStream(curve, chunks(), secretKey, signing);
    if (curve.form === 'weierstrass' || options.ph) expect(hex(await signed)).toBe(hex(signature));
    else await expectRejection(signed, 'INVALID_ARGUMENT', 'twice');
  });

  test('an empty stream', async () => {
    expect(await verifyStream(curve, reference.sign(new Uint8Array(0), secretKey, fixed), [], publicKey)).toBe(true);
  });
});

const { curve, reference, sample } = called('p256');
const { secretKey, publicKey } = sample();
const signature = reference.sign(message, secretKey);
const reason = new Error('stop');

test.each(
  Object.entries({
    'a Blob': () => new Blob(chunks()),
    'a ReadableStream': () => new Blob(chunks()).stream(),
    "one of Node's streams": () => Readable.from(chunks()),
    'a generator that reuses its buffer': async function* () {
      const buffer = new Uint8Array(message.length);
      for (const chunk of chunks()) {
        buffer.set(chunk);
        yield buffer.subarray(0, chunk.length);
      }
    },
  }),
)('the source may be %s', async (_, source) => {
  const onProgress = vi.fn();
  expect(hex(await signStream(curve, source(), secretKey, { ...UNHEDGED, onProgress }))).toBe(hex(signature));
  expect(onProgress.mock.calls.at(-1)).toEqual([message.length]);
});

test('the key is copied at once, and no array keeps it', async () => {
  const [key, arrays] = [curve.prepareSecretKey(secretKey), recordArrays()];
  const pending = signStream(curve, chunks(), key, UNHEDGED);
  key.destroy();
  expect(holds(arrays(), secretKey)).toBe(true);
  expect(hex(await pending)).toBe(hex(signature));
  expect(holds(arrays(), secretKey)).toBe(false);
});

test.each([
  ['is aborted while its source is silent', (controller) => setImmediate(() => controller.abort(reason))],
  ['is aborted from onProgress', (controller) => controller.abort(reason)],
  [
    'fails in onProgress',
    () => {
      throw reason;
    },
  ],
  ['fails in an asynchronous onProgress', () => Promise.reject(reason)],
])('a call that %s cancels and unlocks the source, and keeps nothing', async (_, end) => {
  const [controller, cancel] = [new AbortController(), vi.fn()];
  const text = seeded('text', 40);
  const source = new ReadableStream({ start: (stream) => stream.enqueue(text), cancel });
  const arrays = recordArrays();
  const options = { signal: controller.signal, onProgress: () => end(controller) };
  await expect(signStream(curve, source, secretKey, options)).rejects.toBe(reason);
  expect([cancel.mock.calls.length, source.locked]).toEqual([1, false]);
  const own = arrays().filter(({ buffer }) => buffer !== text.buffer);
  expect([secretKey, text].map((secret) => holds(own, secret))).toEqual([false, false]);
});

test("a source's failure is the call's, and never a verdict", async () => {
  const source = new ReadableStream({ pull: (stream) => stream.error(reason) });
  await expect(verifyStream(curve, signature, source, publicKey)).rejects.toBe(reason);
  expect(source.locked).toBe(false);
  const missing = createReadStream(`${import.meta.filename}.missing`);
  await expect(verifyStream(curve, signature, missing, publicKey)).rejects.toMatchObject({ code: 'ENOENT' });
});

test('a refused call closes its file unread, even one that does not exist', async () => {
  for (const path of [import.meta.filename, `${import.meta.filename}.missing`]) {
    const file = createReadStream(path);
    const closed = new Promise((resolve) => file.on('close', resolve));
    await expectRejection(signStream(curve, file, new Uint8Array(32)), 'INVALID_SECRET_KEY');
    await closed;
    expect(file.bytesRead).toBe(0);
  }
});

test.each([
  ['a ReadableStream', () => new Blob(chunks()).stream()],
  ["one of Node's streams", () => Readable.from(chunks())],
  ['an iterator', () => chunks().values()],
])('%s that an earlier call took is refused, not signed as empty', async (_, open) => {
  const [read, refused] = [open(), open()];
  await signStream(curve, read, secretKey);
  await expectRejection(signStream(curve, refused, secretKey, { hash: 'unknown' }), 'INVALID_ARGUMENT', 'hash');
  for (const source of [read, refused])
    await expectRejection(signStream(curve, source, secretKey), 'INVALID_ARGUMENT', 'already');
});

test('an endless source of empty chunks can be aborted', async () => {
  const controller = new AbortController();
  setImmediate(() => controller.abort(reason));
  const source = { [Symbol.iterator]: () => ({ next: () => ({ value: new Uint8Array(0) }) }) };
  await expect(signStream(curve, source, secretKey, { signal: controller.signal })).rejects.toBe(reason);
});

test('an asynchronous onProgress that throws after the last chunk rejects the call', async () => {
  const onProgress = () => new Promise((_, reject) => setTimeout(reject, 20, reason));
  await expect(signStream(curve, [message], secretKey, { onProgress })).rejects.toBe(reason);
});

test('short chunks share their turns of the event loop, even on a clock that stands still', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const turns = vi.spyOn(scheduler, 'yield');
  const short = range(147).map((i) => message.subarray(1024 * i, 1024 * (i + 1)));
  expect(await verifyStream(curve, signature, short, publicKey)).toBe(true);
  expect(turns.mock.calls.length).toBeGreaterThan(1);
  expect(turns.mock.calls.length).toBeLessThan(8);
});

test('bad arguments reject', async () => {
  const locked = new ReadableStream();
  locked.getReader();
  for (const [words, ...given] of [
    ['source', curve, 'text', secretKey],
    ['each chunk', curve, ['text'], secretKey],
    ['locked', curve, locked, secretKey],
    ['curve', {}, [], secretKey],
    ['prehash', curve, [], secretKey, { prehash: false }],
    ['prehash', called('ed25519').curve, [], secretKey, { ph: true, prehash: false }],
    ['unknown', curve, [], secretKey, { unknown: true }],
  ])
    await expectRejection(signStream(...given), 'INVALID_ARGUMENT', words);
});

describe.each([
  ['ed25519', createHash('sha512')],
  ['ed448', createHash('shake256', { outputLength: 64 })],
])('%s on a digest', (id, hash) => {
  const { curve, reference, sample } = called(id);
  const { secretKey, publicKey } = sample();
  const digest = hash.update(message).digest();
  const options = { ph: true, prehash: false, context };
  const signature = reference.sign(message, secretKey, { ph: true, context });

  test('gives the signature of the message, singly and in lanes', () => {
    const items = Array(17).fill({ message: digest, secretKey, publicKey, signature });
    expect(hex(curve.sign(digest, secretKey, options))).toBe(hex(signature));
    expect(curve.signEach(items, options).map(hex)).toEqual(items.map(() => hex(signature)));
    expect(curve.verifyEach(items, options)).not.toContain(false);
    expect(curve.verify(signature, digest, publicKey, { ...options, prehash: true })).toBe(false);
  });

  test.each([0, 63, 65])('refuses one of %i bytes', (length) => {
    const wrong = Buffer.concat([digest], length);
    expectError(() => curve.sign(wrong, secretKey, options), 'INVALID_ARGUMENT', '64 bytes');
    expect(curve.signEach([{ message: wrong, secretKey }], options)).toEqual([null]);
    expect(curve.verify(signature, wrong, publicKey, options)).toBe(false);
  });

  test('needs ph', () => {
    expectError(() => curve.sign(digest, secretKey, { prehash: false }), 'INVALID_ARGUMENT', 'ph: true');
    expectError(() => curve.verify(signature, digest, publicKey, { prehash: false }), 'INVALID_ARGUMENT', 'ph: true');
  });
});
