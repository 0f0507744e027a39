/** Keys as HSMs, Apple, Windows, Signal and passkeys give them. */
import { ed25519, p256, p384, secp256k1, x25519 } from 'curvelanes';
import { importKey } from 'curvelanes/keys';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromHex, hex, seeded } from '../support/bytes.ts';
import { base64 } from './samples.ts';
import { der, keyOn, read, refused } from './support.ts';

const X = '464b4c15d450cfd3de22abbfad3176046f13b2da7a16421e2bf56bdb19770073';
const Y = 'b1deea2c96cb3bc95ddc69d04a96ade29d3a23f92e65d7000a87692609f61d58';
const D = '1ca360f3aafaadc106740e3dc2ea98e38765c5bc34b3256d78ebb355baec3bc6';
const SIGNAL = '055936cb156c4e3e6e3ef54bb5048c0a603015576e9f9ddf95b737e2c3cd93cd35';
const half = { id: 'p256', publicKey: `02${X}` };

const COSE = `a5010203262001215820${X}225820${Y}`;
const authenticatorData = (start = '49', flags = '45'): string =>
  `${start.padEnd(64, '96')}${flags}00000000${'ad'.repeat(16)}0010${'c7'.repeat(16)}${COSE}`;
const text = (word: string): string => (0x60 + word.length).toString(16) + hex(Buffer.from(word));
const attestation = (data: string): string =>
  `a3${text('fmt')}${text('none')}${text('attStmt')}a0${text('authData')}58${(data.length / 2).toString(16)}${data}`;

test.each([
  ['an HSM', `044104${X}${Y}`, half],
  ['Apple', `04${X}${Y}${D}`, { ...half, secretKey: D }],
  ['.NET', `45434b3120000000${X}${Y}`, half],
  ['a passkey', authenticatorData(), half],
  ['a passkey with extensions', `${authenticatorData('49', 'c5')}a1${text('credProtect')}02`, half],
  ['a passkey whose hash begins as DER does', authenticatorData('30820100'), half],
  ['a passkey whose hash begins as COSE does', authenticatorData('a50102'), half],
  ['an attestation object', attestation(authenticatorData()), half],
  ['Signal', SIGNAL, { id: 'x25519', publicKey: SIGNAL.slice(2) }],
])('%s', (_, digits, key) => {
  for (const input of [fromHex(digits), digits, base64(fromHex(digits))]) expect(read(input)).toEqual(key);
  expect(() => read(fromHex(digits), [secp256k1])).toThrow(/options\.curves/);
});

describe.each(['p256', 'p384', 'p521'].map((id, i) => [id, 2 * i + 1]))('on %s', (id, digit) => {
  const { uncompressed, secretKey, half, whole } = keyOn(id);

  test("an HSM's point, and Apple's secret key", () => {
    expect(read(der(4, uncompressed))).toEqual(half);
    expect(read(concat(uncompressed, secretKey))).toEqual(whole);
    expect(read(uncompressed)).toEqual(half);
    refused(concat(uncompressed, keyOn(id, 1).secretKey), 'halves that do not match');
  });

  test.each(['ECK', 'ECS'])("Windows's %s", (magic) => {
    const blob = (last: number) =>
      concat(Buffer.from(magic + last), Uint8Array.of(secretKey.length, 0, 0, 0), uncompressed.subarray(1));
    expect(read(blob(digit))).toEqual(half);
    expect(read(concat(blob(digit + 1), secretKey))).toEqual(whole);
    refused(blob(digit + 1), 'truncated');
    refused(flipBit(blob(digit), 80), 'not valid');
  });
});

test('a form that names no curve must be valid on just one', () => {
  const { publicKey, half } = keyOn('ed25519');
  expect(read(der(4, publicKey), [ed25519, p384])).toEqual(half);
  refused(der(4, publicKey), 'both ed25519 and x25519', 'INVALID_KEY_FILE', [ed25519, x25519]);
});

test('a damaged passkey is told so', () => {
  refused(fromHex(authenticatorData().slice(0, -2)), 'truncated');
  refused(fromHex(`${authenticatorData()}00`), 'bytes follow');
  refused(fromHex(attestation(authenticatorData()).slice(0, -2)), 'truncated');
  refused(fromHex(attestation(authenticatorData('49', '05').slice(0, 74))), 'no credential');
});

test('33 bytes that x25519 refuses are read, or are not sent back to it', () => {
  const { publicKey } = importKey(fromHex(SIGNAL), { curves: [x25519] });
  expect(x25519.deriveSecret(fromHex(D), publicKey)).toHaveLength(32);
  const advice = (bytes: Uint8Array, curve = x25519) => refused(bytes, 'no key', 'INVALID_KEY_FILE', [curve]).message;
  expect(advice(fromHex(`02${X}`))).toContain('compressed point');
  for (const bytes of [seeded('33', 33).with(0, 0x40), new Uint8Array(33).fill(9)])
    expect(advice(bytes)).toMatch(/ask for (it|the key) as PEM/);
  expect(advice(fromHex(`02${X}`), p256)).toContain("the curve's own calls");
});
