/** Whatever the input, the readers give a sound key or a coded error. */
import { createPrivateKey } from 'node:crypto';
import { CurveError } from 'curvelanes';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fromBase64, toBase64 } from '../../ts/key-files/encoding/base64.ts';
import { fromHex as decodeHex } from '../../ts/key-files/encoding/hex.ts';
import { Scratch } from '../../ts/key-files/scratch.ts';
import { concat, fromHex, hex, range } from '../support/bytes.ts';
import { forAll } from '../support/properties.ts';
import { COSE_PUBLIC, COSE_SECRET, certificateOf, newerForms, REQUEST, SSH_CERTIFICATE, SSH_TOKEN } from './samples.ts';
import {
  bitString,
  der,
  EC_PUBLIC_KEY,
  keyOn,
  list,
  listRestricted,
  OIDS,
  pem,
  pkcs8Of,
  read,
  sequence,
  sshLineOf,
  strings,
  word,
} from './support.ts';

const RUNS = 1000;
const checked = new Set<string>();
const keys = ['p256', 'ed25519', 'x25519'].map((id) => keyOn(id));
const [p256, ed25519] = keys;

/** What a reader gives, or the code of its error. */
function outcome(reader: (input: unknown) => unknown, input: unknown) {
  try {
    return reader(input);
  } catch (error) {
    if (!(error instanceof CurveError)) throw error;
    expect(['INVALID_KEY_FILE', 'UNSUPPORTED_CURVE', 'LIMIT_EXCEEDED']).toContain(error.code);
    return error.code;
  }
}

/** node:crypto must find the same public half for a secret. */
function expectSound(input: unknown): void {
  for (const key of [read, list].flatMap((reader) => outcome(reader, input))) {
    if (!key.secretKey || !(key.id in OIDS) || checked.has(JSON.stringify(key))) continue;
    const file = Buffer.from(pkcs8Of(key.id, fromHex(key.secretKey)));
    const { x } = createPrivateKey({ key: file, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' });
    expect(key.publicKey.endsWith(hex(Buffer.from(x, 'base64url')))).toBe(true);
    checked.add(JSON.stringify(key));
  }
}

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 })), { minLength: 1, maxLength: 3 });

const edited = (whole: Uint8Array, changes: [number, number, Uint8Array][]): Uint8Array =>
  changes.reduce((bytes, [place, cut, inserted]) => {
    const start = place % (bytes.length + 1);
    return concat(bytes.subarray(0, start), inserted, bytes.subarray(start + cut));
  }, whole);

const sshPublic = strings('ssh-ed25519', ed25519.publicKey);
const sshSecrets = concat(word(7), word(7), sshPublic, strings(concat(ed25519.secretKey, ed25519.publicKey), ''));
const sshSecret = concat(
  Buffer.from('openssh-key-v1\0'),
  strings('none', 'none', ''),
  word(1),
  strings(sshPublic, sshSecrets),
);
const certificate = certificateOf(p256.spkiDer);
const sshLine = (bytes) => `${Buffer.from(bytes.subarray(4, 4 + bytes[3]))} ${Buffer.from(bytes).toString('base64')}`;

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
  ["SSH's certificates and security keys", sshLine, [SSH_CERTIFICATE, SSH_TOKEN]],
  ['COSE', (bytes) => bytes, [COSE_PUBLIC, COSE_SECRET]],
  ['a certificate request', (bytes) => bytes, [REQUEST]],
  ['the newer forms of text', (bytes) => bytes, newerForms().map(([, text]) => Buffer.from(text))],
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
  const { list: lists } = fc.letrec((tie) => ({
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
  forAll([starts, lists], (start, parts) => expectSound(start(parts)), 2 * RUNS);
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

test('a COSE key with any value for any label', () => {
  const values = fc.oneof(
    fc.anything({ withTypedArray: true }),
    fc.integer({ min: -1, max: 9 }),
    fc.constantFrom(p256.secretKey, ed25519.publicKey),
  );
  const whole: [number, unknown][] = [
    [1, 1],
    [-1, 6],
    [-2, ed25519.publicKey],
  ];
  forAll(
    [fc.array(fc.tuple(fc.integer({ min: -4, max: 3 }), values), { maxLength: 3 })],
    (changes) => expectSound(new Map([...whole, ...changes])),
    RUNS,
  );
});

describe('a file of any lines', () => {
  const [mine, theirs] = [0, 1].map((i) => keyOn('ed25519', i));
  const [myLine, theirLine] = [mine, theirs].map(({ publicKey }) => sshLineOf(publicKey));
  const marks = fc.constantFrom('', ' ', '\t', '\ufeff', '\xa0', '\u3000', '\u200b', '\0', '\x1a', 'é');
  const joined = (lines) =>
    fc
      .array(fc.tuple(marks, fc.constantFrom(...lines), fc.constantFrom('\n', '\r\n', '\r')), { maxLength: 4 })
      .map((parts) => parts.flat().join(''));
  const anyLines = joined([
    myLine,
    `${theirLine} zoë 上`,
    `# ${theirLine}`,
    `@cert-authority * ${theirLine}`,
    '0 é',
    '',
    mine.pkcs8,
    p256.spki,
  ]);
  const asBytes = (text: string) => [Buffer.from(text), Buffer.from(`\ufeff${text}`, 'utf16le')];

  test('gives one answer as text and as bytes', () => {
    forAll(
      [anyLines, marks],
      (lines, mark) => {
        for (const reader of [read, list])
          for (const bytes of asBytes(mark + lines))
            expect(outcome(reader, bytes)).toEqual(outcome(reader, mark + lines));
      },
      RUNS / 2,
    );
  });

  test('never gives a key that one of them revokes', () => {
    forAll(
      [anyLines, marks, anyLines],
      (before, mark, after) => {
        const parts = [before, `${mark}@revoked * ${myLine}\n`, after];
        const mixed = [0, 1].map((first) => concat(...parts.map((part, i) => asBytes(part)[(first + i) % 2])));
        for (const input of [parts.join(''), ...asBytes(parts.join('')), ...mixed])
          expect(JSON.stringify([outcome(read, input), outcome(listRestricted, input)])).not.toContain(
            hex(mine.publicKey),
          );
      },
      RUNS / 4,
    );
  });
});

test.each([
  ...newerForms().map(([name, text, key]) => [name, Buffer.from(text), key]),
  ['COSE', COSE_PUBLIC, p256.half],
  ['a secret in COSE', COSE_SECRET, p256.whole],
  ['a request', REQUEST, p256.half],
  ['x and y', p256.uncompressed.subarray(1), p256.half],
])("%s, cut at each byte, gives a coded error or the whole file's key", (_, whole, expected) => {
  const answers = range(whole.length + 1).flatMap((length) =>
    [read, list].flatMap((reader) => outcome(reader, whole.subarray(0, length))),
  );
  const found = answers.filter((answer) => typeof answer !== 'string').map(({ name: _, ...key }) => key);
  expect(found.length).toBeGreaterThan(1);
  expect(found).toEqual(found.map(() => expected));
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
        expect(hex(fromBase64(text, new Scratch()))).toBe(hex(bytes));
      },
      300,
    );
  });

  test('on which characters are digits', () => {
    const scratch = new Scratch();
    const digits = range(0x10000 - 33, 33)
      .map((code) => String.fromCharCode(code))
      .filter((character) => fromBase64(`AA${character}A`, scratch));
    expect(digits.join('')).toBe('+-/0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz');
  });
});

describe("hex agrees with Buffer's", () => {
  test('on any bytes', () => {
    forAll(
      [fc.uint8Array({ maxLength: 80, size: 'max' })],
      (bytes) => {
        for (const text of [hex(bytes), hex(bytes).toUpperCase()])
          expect(hex(decodeHex(text, new Scratch()))).toBe(hex(bytes));
      },
      300,
    );
  });

  test('on which characters are digits', () => {
    const scratch = new Scratch();
    const digits = range(0x10000)
      .map((code) => String.fromCharCode(code))
      .filter((character) => decodeHex(`A${character}`, scratch));
    expect(digits.join('')).toBe('0123456789ABCDEFabcdef');
  });
});
