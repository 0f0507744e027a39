/** What counts as bytes and as options, and what becomes of them. Every call here is detached from its curve. */
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { concat, hex } from '../support/bytes.ts';
import { callsOf, mapValues, shown } from '../support/calls.ts';
import { wrongLengths } from '../support/edge-cases.ts';
import { expectError, namingLength } from '../support/errors.ts';
import { representatives } from '../support/subjects.ts';

const ForeignBytes = runInNewContext('Uint8Array');
const PADDING = new Uint8Array(7).fill(0xa5);

const KINDS_OF_BYTES = {
  'plain arrays': (bytes) => new Uint8Array(bytes),
  Buffers: (bytes) => Buffer.from(bytes),
  'offset views': (bytes) => concat(PADDING, bytes, PADDING).subarray(PADDING.length, -PADDING.length),
  "another realm's arrays": (bytes) => new ForeignBytes(bytes),
};

const impostorsOf = (bytes: Uint8Array) => [
  ...[undefined, null, true, bytes.length, 1n, Symbol('bytes'), () => bytes, hex(bytes), [...bytes]],
  ...[Int8Array, Uint8ClampedArray, Uint16Array].map((Kind) => new Kind(bytes)),
  bytes.slice().buffer,
  new DataView(bytes.slice().buffer),
  { ...bytes, length: bytes.length, [Symbol.toStringTag]: 'Uint8Array' },
  Object.create(Uint8Array.prototype),
];

const KEY_CODES = { secretKey: 'INVALID_SECRET_KEY', publicKey: 'INVALID_PUBLIC_KEY' };

describe.each(representatives)('$id', (subject) => {
  const { curve, size, sample } = subject;

  describe.each(callsOf(subject))('$name', ({ name, given, answer, run }) => {
    test.each(Object.entries(KINDS_OF_BYTES))('takes %s, and leaves them as they were', (_, convert) => {
      const converted = mapValues(given, convert);
      expect(shown(run(converted))).toBe(shown(answer));
      expect(mapValues(converted, hex)).toEqual(mapValues(given, hex));
    });

    test.each(Object.keys(given))('refuses a %s of any other type, by name and without quoting it', (field) => {
      for (const impostor of impostorsOf(given[field])) {
        const { message } = expectError(() => run({ ...given, [field]: impostor }), 'INVALID_ARGUMENT', field);
        expect(message).not.toMatch(/[0-9a-f]{8}|\d+,\s*\d+/);
      }
      expectError(
        () => run({ ...given, [field]: 'text' }),
        'INVALID_ARGUMENT',
        field.endsWith('Key') ? 'importKey' : 'TextEncoder',
      );
      expect(shown(run(given))).toBe(shown(answer));
    });

    if (answer === true) return;

    test.each(Object.keys(given).filter((field) => field in KEY_CODES))('refuses a %s of the wrong length', (field) => {
      const size = given[field].length;
      for (const length of wrongLengths(size)) {
        const call = () => run({ ...given, [field]: new Uint8Array(length).fill(9) });
        if (name.endsWith('Each')) expect(call()).toBeNull();
        else expect(expectError(call, KEY_CODES[field], `${field} must be`).message).toMatch(namingLength(size));
      }
      expect(shown(run(given))).toBe(shown(answer));
    });

    test('returns a plain array with a buffer of its own', () => {
      const result = run(given);
      const other = callsOf(subject, 1).find((call) => call.name === name);
      other.run(other.given).fill(0);
      run(given).fill(0);
      expect(hex(result)).toBe(hex(answer));
      expect(Object.getPrototypeOf(result)).toBe(Uint8Array.prototype);
      expect(result.buffer.byteLength).toBe(result.length);
    });
  });

  const { secretKey, publicKey, message, signature } = sample();

  describe.each([
    ['sign', [message, secretKey]],
    ['verify', [signature, message, publicKey]],
    ['preparePublicKey', [publicKey]],
    ...['getPublicKeyEach', 'deriveSecretEach', 'signEach', 'verifyEach'].map((name) => [name, [[]]]),
  ])('the options of %s', (name, given) => {
    test('may be empty, from any realm', () => {
      for (const options of [undefined, {}, Object.create(null), runInNewContext('({})')]) {
        expect(curve[name](...given, options)).toBeTruthy();
      }
    });

    test('may not have an unknown key, or be anything but a plain object', () => {
      expectError(() => curve[name](...given, { prehashed: true }), 'INVALID_ARGUMENT', 'prehashed');
      for (const options of [null, true, 0, 'ph', [], new Uint8Array(64), new Map(), Object.create({ ph: true })]) {
        expectError(() => curve[name](...given, options), 'INVALID_ARGUMENT', 'options');
      }
    });
  });

  test('options of the wrong type or for another form are refused', () => {
    const foreign = subject.form === 'edwards' ? { random: new Uint8Array(64) } : { ph: true };
    expectError(() => curve.sign(message, secretKey, foreign), 'INVALID_ARGUMENT');
    expectError(() => curve.verify(signature, message, publicKey, foreign), 'INVALID_ARGUMENT');
    expectError(() => curve.sign(message, secretKey, { zip215: true }), 'INVALID_ARGUMENT', 'zip215');
    expectError(() => curve.preparePublicKey(publicKey, { precompute: 1 }), 'INVALID_ARGUMENT', 'precompute');
    if (subject.form === 'weierstrass') return;
    expectError(() => curve.getPublicKeyEach([], { compressed: false }), 'INVALID_ARGUMENT', 'compressed');
  });

  test('the validity checks answer false and never throw', () => {
    const { isValidSecretKey, isValidPublicKey } = curve.utils;
    expect([isValidSecretKey(secretKey), isValidPublicKey(publicKey)]).toEqual([true, true]);
    for (const value of [...impostorsOf(publicKey), ...wrongLengths(size).map((n) => new Uint8Array(n).fill(9))]) {
      expect([isValidSecretKey(value), isValidPublicKey(value)]).toEqual([false, false]);
    }
  });
});
