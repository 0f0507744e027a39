/** A file as people really have it gives the same key as a clean one. */
import { createPrivateKey } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { concat, fromHex, hex, range } from '../support/bytes.ts';
import { table } from '../support/table.ts';
import { newerForms } from './samples.ts';
import {
  ANY_TEXT,
  bitString,
  der,
  EC_PUBLIC_KEY,
  ENCODINGS,
  keyOn,
  OIDS,
  pem,
  pkcs8Of,
  read,
  sequence,
  sshLineOf,
} from './support.ts';

const [p256, ed25519] = [keyOn('p256'), keyOn('ed25519')];

const sshLine = `${sshLineOf(ed25519.publicKey)} zoë@home\n`;

const PEM_ONLY = {
  'one line with spaces': (text) => text.replaceAll('\n', ' '),
  'one line': (text) => text.replaceAll('\n', ''),
  'a literal \\n': (text) => text.replaceAll('\n', '\\n'),
  'a literal \\r\\n, in a .env file': (text) => `KEY="${text.replaceAll('\n', '\\r\\n')}"\n`,
  'escaped twice': (text) => text.replaceAll('\n', '\\\\n'),
  'a member of some JSON': (text) => JSON.stringify({ type: 'account', key: text }),
  'JSON as PHP writes it': (text) => JSON.stringify([text]).replaceAll('/', '\\/'),
  'text around it': (text) => `0 Bag Attributes\n    friendlyName: Zoë's - key\n${text}-- \nRegards\n`,
  'other blocks around it': (text) => pem('DH PARAMETERS', sequence('020105')) + text + pem('X509 CRL', sequence()),
  twice: (text) => text + text,
};

describe.each(Object.entries(ENCODINGS))('as %s', (_, encode) => {
  const blocks = [
    [p256.pkcs8, p256.whole],
    [p256.sec1, p256.whole],
    [ed25519.spki, ed25519.half],
  ];
  const others = [
    [`${JSON.stringify(p256.jwk, null, 2)}\n`, p256.whole],
    [sshLine, ed25519.half],
    ...newerForms().map(([, text, expected]) => [text, expected]),
  ];

  test.each(Object.entries({ ...ANY_TEXT, ...PEM_ONLY }))('%s', (name, change) => {
    for (const [text, expected] of name in PEM_ONLY ? blocks : [...blocks, ...others])
      expect(read(encode(change(text)))).toEqual(expected);
  });
});

test('no-break spaces, as from a web page', () => {
  const text = p256.pkcs8.replace(/^/gm, '\xa0\xa0');
  for (const input of [text, Buffer.from(text)]) expect(read(input)).toEqual(p256.whole);
});

test('a JWK in UTF-16, with a character that has a quote among its bytes', () => {
  const text = JSON.stringify({ kid: '\u4e22', ...p256.jwk });
  expect(read(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual(p256.whole);
});

test.each([
  `no-pty,command="echo ssh-rsa" ${sshLine}`,
  `example.org,192.0.2.1 ${sshLine}`,
  `# CORP\\robert: ssh-rsa AAAAB3NzaC1yc2E= retired\n${sshLine}`,
])('an OpenSSH key among other words: %s', (text) => {
  expect(read(text)).toEqual(ed25519.half);
});

describe('structures', () => {
  const secret = der(4, p256.secretKey);
  const attributes = der(0xa0, sequence('0603551d0f', der(0x31, '03020780')));
  const edSecret = [sequence(OIDS.ed25519), der(4, der(4, ed25519.secretKey))];
  const algorithm = sequence(EC_PUBLIC_KEY, OIDS.p256);
  const inner = der(4, sequence('020101', secret));

  test.each([
    ['no public half', pkcs8Of('p256', p256.secretKey), p256.whole],
    ['a compressed public half', pkcs8Of('p256', p256.secretKey, der(0xa1, bitString(p256.publicKey))), p256.whole],
    ['the curve named twice', pkcs8Of('p256', p256.secretKey, der(0xa0, OIDS.p256)), p256.whole],
    ['attributes', sequence('020100', algorithm, inner, attributes), p256.whole],
    ['version 2', sequence('020101', algorithm, inner, der(0x81, '00', p256.uncompressed)), p256.whole],
    [
      'version 2 with attributes',
      sequence('020101', ...edSecret, attributes, der(0x81, '00', ed25519.publicKey)),
      ed25519.whole,
    ],
    [
      'version 2, tagged explicitly',
      sequence('020101', ...edSecret, der(0xa1, bitString(ed25519.publicKey))),
      ed25519.whole,
    ],
    ['a sign byte before the secret', pkcs8Of('p256', concat(Uint8Array.of(0), p256.secretKey)), p256.whole],
    ['SEC 1 with no public half', sequence('020101', secret, der(0xa0, OIDS.p256)), p256.whole],
    ['SPKI, compressed', sequence(algorithm, bitString(p256.publicKey)), p256.half],
    ['SPKI with NULL parameters', sequence(sequence(OIDS.ed25519, '0500'), bitString(ed25519.publicKey)), ed25519.half],
  ])('%s', (_, bytes, expected) => {
    for (const input of [bytes, concat(bytes, Buffer.from('\r\n')), pem('PRIVATE KEY', bytes)])
      expect(read(input)).toEqual(expected);
  });

  test('an EC PARAMETERS block comes first, and may alone name the curve', () => {
    for (const block of [p256.sec1, pem('EC PRIVATE KEY', sequence('020101', secret))])
      expect(read(pem('EC PARAMETERS', fromHex(OIDS.p256)) + block)).toEqual(p256.whole);
  });

  test('a secret key and its public key, in either order, are one key', () => {
    for (const text of [p256.spki + p256.pkcs8, p256.pkcs8 + p256.spki]) expect(read(text)).toEqual(p256.whole);
    expect(read(ed25519.pkcs8 + sshLine)).toEqual(ed25519.whole);
  });

  test.each(['p256', 'p521'])('a secret on %s that lacks its leading zeros', (id) => {
    const { reference, sample } = table.find((each) => each.id === id);
    for (const zeros of [1, 2, 31]) {
      const secretKey = sample().secretKey.slice().fill(0, 0, zeros);
      const expected = { id, publicKey: hex(reference.getPublicKey(secretKey)), secretKey: hex(secretKey) };
      const short = Buffer.from(secretKey.subarray(zeros));
      expect(read(pkcs8Of(id, short))).toEqual(expected);
      const jwk = createPrivateKey({ key: Buffer.from(pkcs8Of(id, secretKey)), format: 'der', type: 'pkcs8' }).export({
        format: 'jwk',
      });
      expect(read({ ...jwk, d: short.toString('base64url') })).toEqual(expected);
    }
  });
});

describe('a JWK', () => {
  const rewritten = (jwk, change) => ({
    ...jwk,
    ...Object.fromEntries(['x', 'y', 'd'].map((name) => [name, change(Buffer.from(jwk[name], 'base64url'))])),
  });

  test.each([
    ['padded', rewritten(p256.jwk, (bytes) => `${bytes.toString('base64url')}=`)],
    ['in the other alphabet', rewritten(p256.jwk, (bytes) => bytes.toString('base64'))],
    ['with sign bytes', rewritten(p256.jwk, (bytes) => Buffer.concat([Buffer.of(0), bytes]).toString('base64url'))],
    ['with more members', { ...p256.jwk, kid: '[{"', key_ops: ['sign'], ext: true, note: ed25519.spki }],
    ['with no public half', { ...p256.jwk, x: undefined, y: undefined }],
    ['alone in a set', { keys: [p256.jwk] }],
  ])('%s', (_, jwk) => {
    for (const input of [jwk, JSON.stringify(jwk)]) expect(read(input)).toEqual(p256.whole);
  });

  test('whose d is null', () => {
    expect(read({ ...p256.jwk, d: null })).toEqual(p256.half);
  });

  test('whose coordinate lacks its leading zero', () => {
    const key = range(5)
      .map((i) => keyOn('p521', i))
      .find(({ uncompressed }) => uncompressed[1] === 0);
    const x = Buffer.from(key.uncompressed.subarray(2, 67)).toString('base64url');
    expect(read({ ...key.publicJwk, x })).toEqual(key.half);
  });
});
