/** Ed25519 keys with no seed. */
import { createHash } from 'node:crypto';
import { ed25519 } from 'curvelanes';
import { exportSecretKey } from 'curvelanes/keys';
import { signStream } from 'curvelanes/stream';
import { afterEach, expect, test, vi } from 'vitest';
import { concat, hex, seeded, toBytes, toNumber } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';
import { holds, recordArrays } from '../../support/spies.ts';
import { table } from '../../support/table.ts';

const { group, reference, sample } = table.find(({ id }) => id === 'ed25519');
const { secretKey: seed, publicKey, message } = sample();
const sha512 = (...parts: Uint8Array[]) =>
  new Uint8Array(
    createHash('sha512')
      .update(concat(...parts))
      .digest(),
  );
const prepare = (bytes: Uint8Array) => ed25519.prepareSecretKey(bytes, { expanded: true });

/** RFC 8032, section 5.1.5. */
const expanded = sha512(seed);
expanded[0] &= 248;
expanded[31] = (expanded[31] & 127) | 64;
const prefix = expanded.subarray(32);

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test('signs as its seed would, in every variant and every form of the call', async () => {
  const key = prepare(expanded);
  for (const options of [undefined, { ph: true }, { context: Uint8Array.of(1) }]) {
    const signatures = [
      ed25519.sign(message, key, options),
      await ed25519.signAsync(message, key, options),
      ...ed25519.signEach(Array(9).fill({ message, secretKey: key }), options),
      ...(options?.ph ? [await signStream(ed25519, [message], key, options)] : []),
    ];
    expect(new Set(signatures.map(hex))).toEqual(new Set([hex(reference.sign(message, seed, options))]));
  }
  const publicKeys = [
    key.publicKey,
    ed25519.getPublicKey(key),
    ...ed25519.getPublicKeyEach([key, seed]),
    ...(await ed25519.getPublicKeyEachAsync([seed, key])),
  ];
  expect(new Set(publicKeys.map(hex))).toEqual(new Set([hex(publicKey)]));
  expect(key.exportBytes()).toEqual(expanded);
});

test.each([1n, 7n, group.r - 1n, group.r + 1n, 2n ** 255n + 3n, 2n ** 256n - 1n, toNumber(seeded('derived', 32))])(
  'the scalar %s is not clamped',
  (scalar) => {
    const [bytes, a] = [concat(toBytes(scalar, 32), prefix), scalar % group.r];
    const nonce = toNumber(sha512(prefix, message)) % group.r;
    const [R, A] = [nonce, a].map((k) => group.base(k).toBytes());
    const key = prepare(bytes);
    expect(hex(key.publicKey)).toBe(hex(A));
    expect(hex(ed25519.sign(message, key))).toBe(hex(reference.respond(nonce, a, R, A, message)));
    expect(key.exportBytes()).toEqual(bytes);
  },
);

test('bytes that end with their public key are refused, as are a scalar of 0 mod r and a wrong length', () => {
  for (const first of [seed, expanded.subarray(0, 32)])
    expectError(() => prepare(concat(first, publicKey)), 'INVALID_SECRET_KEY', 'importKey');
  for (const scalar of [0n, group.r, 8n * group.r])
    expectError(() => prepare(concat(toBytes(scalar, 32), prefix)), 'INVALID_SECRET_KEY', '0 mod r');
  for (const bytes of [seed, concat(expanded, seed)])
    expectError(() => prepare(bytes), 'INVALID_SECRET_KEY', '64 bytes');
  expectError(() => ed25519.prepareSecretKey(expanded), 'INVALID_SECRET_KEY', '32 bytes');
});

test('is refused wherever a seed is needed', () => {
  const secretKey = prepare(expanded);
  for (const call of [
    () => ed25519.deriveSecret(secretKey, publicKey),
    () => ed25519.deriveSecretEach([{ secretKey, publicKey }]),
    () => ed25519.utils.toMontgomerySecret(secretKey),
    ...['pem', 'der', 'jwk'].map((format) => () => exportSecretKey(ed25519, secretKey, format)),
  ])
    expectError(call, 'INVALID_ARGUMENT', 'expanded');
});

test('a second argument that does not ask for it is ignored, and one that does is checked', () => {
  const keys = [
    ...[seed].map(ed25519.prepareSecretKey),
    ...[null, 'x', {}, { expanded: false }].map((extra) => ed25519.prepareSecretKey(seed, extra)),
  ];
  for (const key of keys) expect(hex(key.publicKey)).toBe(hex(publicKey));
  for (const options of [{ expanded: 1 }, { expanded: true, clamp: true }])
    expectError(() => ed25519.prepareSecretKey(expanded, options), 'INVALID_ARGUMENT', 'options');
});

test('leaves no copy once it is destroyed or refused', () => {
  const first = expanded.slice(0, 32);
  const [secrets, unsafe] = [[first, prefix, toBytes(toNumber(first) % group.r, 32)], concat(first, publicKey)];
  const arrays = recordArrays();
  const key = prepare(expanded);
  expect(secrets.map((secret) => holds(arrays(), secret))).toEqual([true, true, true]);
  key.destroy();
  expectError(() => prepare(unsafe), 'INVALID_SECRET_KEY');
  expect(secrets.map((secret) => holds(arrays(), secret))).toEqual([false, false, false]);
  for (const call of [() => ed25519.sign(message, key), () => ed25519.getPublicKey(key)])
    expectError(call, 'KEY_DESTROYED');
});
