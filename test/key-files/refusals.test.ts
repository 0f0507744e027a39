/** A file that is refused is told why. */
import { createPrivateKey, generateKeyPairSync } from 'node:crypto';
import { ed25519 as ed25519Curve, p256 as p256Curve } from 'curvelanes';
import { importKey } from 'curvelanes/keys';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, hex, range } from '../support/bytes.ts';
import {
  bitString,
  der,
  EC_PUBLIC_KEY,
  keyOn,
  OIDS,
  pem,
  pkcs8Of,
  read,
  refused,
  sequence,
  sshLineOf,
} from './support.ts';

const [p256, other, ed25519, x25519] = [keyOn('p256'), keyOn('p256', 1), keyOn('ed25519'), keyOn('x25519')];
const MEBIBYTE = 2 ** 20;

const formsOf = (key, types: string[], options = {}) =>
  types.flatMap((type) => ['pem', 'der'].map((format) => key.export({ type, format, ...options })));

test('an encrypted key, and how to decrypt it', () => {
  const [key, options] = [createPrivateKey(p256.pkcs8), { cipher: 'aes-256-cbc', passphrase: 'secret' }];
  const traditional = key.export({ type: 'sec1', format: 'pem', ...options });
  for (const input of [...formsOf(key, ['pkcs8'], options), traditional, traditional.replaceAll('\n', '\\n')])
    refused(input, 'an encrypted key; decrypt it first: openssl pkey');
});

test('RSA and DSA', () => {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const jwks = [privateKey, publicKey].map((key) => key.export({ format: 'jwk' }));
  for (const input of [...formsOf(privateKey, ['pkcs1', 'pkcs8']), ...formsOf(publicKey, ['pkcs1', 'spki']), ...jwks])
    refused(input, 'an RSA key');
  const dsa = generateKeyPairSync('dsa', { modulusLength: 1024 });
  for (const input of formsOf(dsa.privateKey, ['pkcs8'])) refused(input, 'a DSA key');
});

describe('truncation', () => {
  test.each([
    ['DER', p256.pkcs8Der, 1],
    ['PEM', p256.pkcs8, '-----END '.length + 'PRIVATE KEY-----\n'.length],
    ['a JWK', JSON.stringify(p256.jwk), 1],
  ])('of %s, at every length', (_, whole, least) => {
    for (const length of range(whole.length - least + 1)) refused(whole.slice(0, length), 'truncated');
  });

  test("of a PEM block's body", () => {
    refused(p256.pkcs8.replace(/\n.{64}\n(?=[^\n]*\n-----END)/, '\n'), 'truncated');
  });

  test('of a block that another follows', () => {
    refused(p256.pkcs8.slice(0, 100) + p256.spki, 'truncated');
  });
});

test('halves that do not match', () => {
  const negated = flipBit(p256.publicKey, 0);
  for (const input of [
    ...[other.uncompressed, negated].map((half) => pkcs8Of('p256', p256.secretKey, der(0xa1, bitString(half)))),
    sequence('020101', sequence(OIDS.ed25519), der(4, der(4, x25519.secretKey)), der(0x81, '00', ed25519.publicKey)),
    { ...p256.jwk, d: other.jwk.d },
    { ...x25519.jwk, d: ed25519.jwk.d },
    concat(x25519.secretKey, ed25519.publicKey),
  ])
    refused(input, 'halves that do not match');
});

test('several different keys', () => {
  for (const input of [p256.pkcs8 + other.pkcs8, p256.spki + ed25519.spki, { keys: [p256.publicJwk, other.publicJwk] }])
    refused(input, 'several different keys; list them with importKeys');
  refused(concat(p256.spkiDer, other.spkiDer), 'another key');
});

test('no second key hides in the text around the first', () => {
  const [first, second] = [0, 1].map((i) => sshLineOf(keyOn('ed25519', i).publicKey));
  const [narrow, wide] = ['utf8', 'utf16le'].map((encoding) => (text) => Buffer.from(`\ufeff${text}\r\n`, encoding));
  refused(`${first}\\n${second}`, 'not base64');
  refused(JSON.stringify([first, second]), 'several different keys');
  refused(p256.spki + JSON.stringify(other.publicJwk), 'a JWK amid other text');
  for (const encode of [narrow, wide]) refused(concat(encode(first), encode(second)), 'several different keys');
  for (const input of [concat(narrow(first), wide(second)), concat(wide(first), narrow(second))])
    refused(input, 'is not UTF-8');
});

test('a curve that is not allowed is named', () => {
  for (const input of [p256.pkcs8, p256.sec1, p256.spkiDer, p256.jwk])
    refused(input, 'p256', 'UNSUPPORTED_CURVE', [ed25519Curve]);
  for (const input of [ed25519.spki, ed25519.jwk, concat(ed25519.secretKey, ed25519.publicKey)])
    refused(input, 'ed25519', 'UNSUPPORTED_CURVE', [p256Curve]);
  refused(p256.spki, 'p256', 'UNSUPPORTED_CURVE', []);
});

test('a curve that the library lacks is named as the file names it', () => {
  refused(
    sequence(sequence(EC_PUBLIC_KEY, '06052b81040008'), bitString(p256.publicKey)),
    '1.3.132.0.8',
    'UNSUPPORTED_CURVE',
  );
  refused({ ...p256.jwk, crv: 'BLS12381G1' }, 'BLS12381G1', 'UNSUPPORTED_CURVE');
  expect(refused({ ...p256.jwk, crv: '\x1b[2J<script>' }, '', 'UNSUPPORTED_CURVE').message).not.toContain('script');
});

test.each([
  [
    'a point off the curve',
    sequence(sequence(EC_PUBLIC_KEY, OIDS.p256), bitString(flipBit(p256.uncompressed, 500))),
    'not valid',
  ],
  ['the identity', sequence(sequence(EC_PUBLIC_KEY, OIDS.p256), '03020000'), 'not valid'],
  ['a key of small order', { ...x25519.publicJwk, x: 'A'.repeat(43) }, 'not valid'],
  ['a secret of zero', pkcs8Of('p256', new Uint8Array(32)), 'out of range'],
  ['a secret above r', pkcs8Of('p256', new Uint8Array(32).fill(255)), 'out of range'],
  ['a secret that is too long', pkcs8Of('p256', concat(Uint8Array.of(1), p256.secretKey)), 'wrong length'],
  ['a short seed', pkcs8Of('ed25519', ed25519.secretKey.subarray(1)), 'wrong length'],
  ['two curves', pkcs8Of('p256', p256.secretKey, der(0xa0, OIDS.secp256k1)), 'both p256 and secp256k1'],
  ['no curve', sequence('020101', der(4, p256.secretKey)), 'its curve is missing'],
  [
    'an Edwards curve as a Weierstrass one',
    sequence(sequence(EC_PUBLIC_KEY, OIDS.ed25519), bitString(ed25519.publicKey)),
    'Weierstrass',
  ],
  ['the wrong kty', { ...ed25519.jwk, kty: 'EC' }, 'kty OKP'],
  ['a symmetric key', { kty: 'oct', k: 'AAAA' }, '"oct"'],
  ['a JWK with no y', { ...p256.publicJwk, y: undefined }, 'y is missing'],
  ['a stray character', p256.pkcs8.replace(/\n./, '\n*'), 'not base64'],
  ['only parameters', pem('EC PARAMETERS', Buffer.from(OIDS.p256, 'hex')), 'EC PARAMETERS'],
  ['a signature', p256Curve.sign(p256.secretKey, p256.secretKey, { format: 'der' }), 'no key'],
  ['a short d with no public half', { kty: 'EC', crv: 'P-256', d: p256.jwk.d.slice(0, 40) }, 'truncated'],
  ['a digit too many', { ...ed25519.publicJwk, x: `${ed25519.jwk.x}AA` }, 'not base64'],
  ['a revoked key', `@revoked example.org ${sshLineOf(ed25519.publicKey)}`, 'revoked'],
  ['nothing', '', 'empty'],
  ['a path', './key.pem', 'not its path'],
  ['a raw key', ed25519.publicKey, 'raw key'],
])('%s', (_, input, words) => {
  refused(input, words);
});

describe('limits', () => {
  const nested = (levels: number): Uint8Array => (levels === 1 ? sequence() : sequence(nested(levels - 1)));
  const withAttribute = (attribute: Uint8Array) =>
    sequence('020100', sequence(OIDS.ed25519), der(4, der(4, ed25519.secretKey)), der(0xa0, attribute));
  const withMember = (levels: number) =>
    `{"a":${'['.repeat(levels)}${']'.repeat(levels)},${JSON.stringify(p256.jwk).slice(1)}`;

  test('1 MiB is read, and a byte more is not', () => {
    for (const encode of [String, Buffer.from]) {
      expect(read(encode(p256.pkcs8.padEnd(MEBIBYTE)))).toEqual(p256.whole);
      refused(encode(p256.pkcs8.padEnd(MEBIBYTE + 1)), '1 MiB', 'LIMIT_EXCEEDED');
    }
    refused({ ...p256.jwk, x: 'A'.repeat(MEBIBYTE + 1) }, '1 MiB', 'LIMIT_EXCEEDED');
  });

  test('16 levels are read, and 17 are not', () => {
    expect(read(withAttribute(nested(14)))).toEqual(ed25519.whole);
    expect(read(withMember(15))).toEqual(p256.whole);
    for (const input of [withAttribute(nested(15)), nested(2000), withMember(16), withMember(400_000)])
      refused(input, '16 levels', 'LIMIT_EXCEEDED');
  });

  // Quadratic work on a mebibyte would outlast the test's time limit many times over.
  test.each([
    '-',
    '-----BEGIN ',
    '-----END ',
    '-----BEGIN KEY-----',
    '\\',
    ' ',
    '\n',
    '\0',
    'é',
    'ssh-',
    'ssh- ',
    '"kty"',
    '"',
    '{"',
    '%25',
    'AAAA ',
    '@revoked ',
    '="',
    'a-a AAAA\n',
  ])('a mebibyte of %j is refused', (unit) => {
    const flood = ''.padEnd(MEBIBYTE - 200, unit);
    for (const text of [flood, `x${flood}x`, `-----BEGIN ${flood}KEY----- -----END `])
      expect(() => read(text)).toThrow(/^input /);
  });

  test('long numbers and long lists in DER', () => {
    const long = new Uint8Array(MEBIBYTE - 200).fill(0xff);
    const field = sequence('06072a8648ce3d0101', der(2, long));
    const parameters = sequence('020101', field, sequence('040101', '040101'), '040102', '020101');
    refused(sequence(sequence(EC_PUBLIC_KEY, parameters), bitString(p256.publicKey)), 'explicit', 'UNSUPPORTED_CURVE');
    refused(sequence(sequence(der(6, long, '01')), bitString(p256.publicKey)), 'not an OID');
    expect(read(withAttribute(sequence('0500'.repeat(500_000))))).toEqual(ed25519.whole);
  });
});

test('no message holds the secret', () => {
  const text = JSON.stringify(p256.jwk);
  for (const [input, code] of [
    [text.replace('"d":"', '"d":'), 'INVALID_KEY_FILE'],
    [`${text}x`, 'INVALID_KEY_FILE'],
    [{ ...p256.jwk, d: `${p256.jwk.d}!` }, 'INVALID_KEY_FILE'],
    [{ ...p256.jwk, crv: p256.jwk.d }, 'UNSUPPORTED_CURVE'],
  ]) {
    const { message, cause } = refused(input, '', code);
    expect(cause).toBeUndefined();
    for (const secret of [p256.jwk.d, hex(p256.secretKey)]) expect(message).not.toContain(secret.slice(0, 6));
  }
});

test('no secret is left in RegExp.input', () => {
  for (const text of [JSON.stringify(p256.jwk), p256.pkcs8]) {
    importKey(`\ufeff ${text}`, { curves: [p256Curve] });
    expect(RegExp.input).not.toContain(text.slice(30, 60));
  }
});
