/** Whatever the input, the readers give a sound key or a coded error. */
import { createPrivateKey } from 'node:crypto';
import { CurveError } from 'curvelanes';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromBase64, toBase64 } from '../../ts/key-files/base64.ts';
import { concat, fromHex, hex, range } from '../support/bytes.ts';
import { forAll } from '../support/properties.ts';
import { bitString, der, EC_PUBLIC_KEY, keyOn, OIDS, pem, pkcs8Of, read, sequence } from './support.ts';

const RUNS = 1500;
const keys = ['p256', 'ed25519', 'x25519'].map((id) => keyOn(id));
const [p256, ed25519] = keys;

/** node:crypto must find the same public half for a secret. */
function expectSound(input: unknown): void {
  let key: ReturnType<typeof read>;
  try {
    key = read(input);
  } catch (error) {
    if (!(error instanceof CurveError)) throw error;
    expect(['INVALID_KEY_FILE', 'UNSUPPORTED_CURVE', 'LIMIT_EXCEEDED']).toContain(error.code);
    return;
  }
  if (!key.secretKey || !(key.id in OIDS)) return;
  const file = Buffer.from(pkcs8Of(key.id, fromHex(key.secretKey)));
  const { x } = createPrivateKey({ key: file, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' });
  expect(key.publicKey.endsWith(hex(Buffer.from(x, 'base64url')))).toBe(true);
}

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), { minLength: 1, maxLength: 3 });

const edited = (whole: Uint8Array, changes: [number, number, Uint8Array][]): Uint8Array =>
  changes.reduce((bytes, [place, cut, inserted]) => {
    const start = place % (bytes.length + 1);
    return concat(bytes.subarray(0, start), inserted, bytes.subarray(start + cut));
  }, whole);

const word = (value: number) => Uint8Array.of(0, 0, value >> 8, value);
const strings = (...parts) => concat(...parts.flatMap((part) => [word(part.length), Buffer.from(part)]));
const sshPublic = strings('ssh-ed25519', ed25519.publicKey);
const sshSecrets = concat(word(7), word(7), sshPublic, strings(concat(ed25519.secretKey, ed25519.publicKey), ''));
const sshSecret = concat(
  Buffer.from('openssh-key-v1\0'),
  strings('none', 'none', ''),
  word(1),
  strings(sshPublic, sshSecrets),
);
const certificate = sequence(
  sequence(der(0xa0, '020102'), '020101', '3000300030003000', p256.spkiDer),
  '3000',
  '030100',
);

describe.each([
  ['DER', (bytes) => bytes, [certificate, ...keys.flatMap(({ pkcs8Der, spkiDer }) => [pkcs8Der, spkiDer])]],
  ['DER in PEM', (bytes) => pem('PRIVATE KEY', bytes), keys.map(({ pkcs8Der }) => pkcs8Der)],
  [
    'text',
    (bytes) => bytes,
    [p256.sec1, ed25519.spki, ...keys.map(({ jwk }) => JSON.stringify(jwk))].map((text) => Buffer.from(text)),
  ],
  ["OpenSSH's private format", (bytes) => pem('OPENSSH PRIVATE KEY', bytes), [sshSecret]],
  ["OpenSSH's public format", (bytes) => `ssh-ed25519 ${Buffer.from(bytes).toString('base64')}`, [sshPublic]],
])('%s', (_, wrap, files) => {
  test('with a few bytes changed, added or removed', () => {
    for (const whole of files) expect(read(wrap(whole)).publicKey).toBeTruthy();
    forAll([fc.constantFrom(...files), edits], (whole, changes) => expectSound(wrap(edited(whole, changes))), RUNS);
  });
});

test('well-formed DER of any shape, from the parts of keys', () => {
  const leaves = [
    ...[
      '020100',
      '020101',
      '020103',
      '0200',
      '0500',
      '0600',
      '0300',
      '0400',
      '06072a8648ce3d0101',
      EC_PUBLIC_KEY,
      OIDS.p256,
      OIDS.ed25519,
    ].map(fromHex),
    ...keys.flatMap(({ secretKey, publicKey }) => [
      der(4, secretKey),
      bitString(publicKey),
      der(0x81, '00', publicKey),
    ]),
    sequence(EC_PUBLIC_KEY, OIDS.p256),
    sequence(OIDS.ed25519),
  ];
  const { list } = fc.letrec((tie) => ({
    list: fc.array(fc.oneof({ maxDepth: 4 }, fc.constantFrom(...leaves), fc.constantFrom(...leaves), tie('node')), {
      maxLength: 5,
    }),
    node: fc.tuple(fc.constantFrom(0x30, 0x30, 0xa0, 0xa1, 4), tie('list')).map(([tag, parts]) => der(tag, ...parts)),
  }));
  const starts = fc.constantFrom(
    (parts) => sequence(...parts),
    (parts) => sequence(sequence(EC_PUBLIC_KEY, sequence('020101', ...parts)), bitString(p256.publicKey)),
    (parts) => sequence('020101', der(4, p256.secretKey), ...parts),
    (parts) => sequence('020100', sequence(EC_PUBLIC_KEY, OIDS.p256), der(4, sequence(...parts))),
    (parts) => sequence(sequence(...parts), '3000', '030100'),
  );
  forAll([starts, list], (start, parts) => expectSound(start(parts)), 2 * RUNS);
});

test('a JWK with any value for any member', () => {
  const names = fc.constantFrom('kty', 'crv', 'x', 'y', 'd', 'keys');
  const values = fc.oneof(
    fc.anything({ withBigInt: true }),
    fc.constantFrom(...keys.flatMap(({ jwk }) => Object.values(jwk))),
  );
  forAll(
    [fc.constantFrom(...keys), fc.dictionary(names, values)],
    ({ jwk }, changes) => expectSound({ ...jwk, ...changes }),
    RUNS,
  );
});

test('any bytes and any string', () => {
  forAll([fc.oneof(fc.uint8Array({ maxLength: 70, size: 'max' }), fc.string({ unit: 'binary' }))], expectSound, RUNS);
});

describe("base64 agrees with Buffer's", () => {
  test('on any bytes', () => {
    forAll(
      [fc.uint8Array({ maxLength: 80, size: 'max' }), fc.boolean()],
      (bytes, forUrls) => {
        const text = Buffer.from(bytes).toString(forUrls ? 'base64url' : 'base64');
        expect(toBase64(bytes, forUrls)).toBe(text);
        expect(hex(fromBase64(text))).toBe(hex(bytes));
      },
      300,
    );
  });

  test('on which characters are digits', () => {
    const digits = range(0x10000 - 33, 33)
      .map((code) => String.fromCharCode(code))
      .filter((character) => fromBase64(`AA${character}A`));
    expect(digits.join('')).toBe('+-/0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz');
  });
});
