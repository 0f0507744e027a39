/** Keys as they come from cloud services, variables, passkeys and wallets. */
import { createPrivateKey, createPublicKey, createSecretKey, generateKeyPairSync, webcrypto } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { ed25519 as ed25519Curve, p256 as p256Curve, p384, secp256k1 } from 'curvelanes';
import { getCurve } from 'curvelanes/all';
import { weierstrass } from 'curvelanes/custom';
import { exportPublicKey, importKeys } from 'curvelanes/keys';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { flipBit, fromHex, hex, range, seeded, toBigEndian } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { holds, recordArrays } from '../support/spies.ts';
import { table } from '../support/table.ts';
import { base64, COSE_SECRET, newerForms, puttyFile } from './samples.ts';
import { der, keyOn, list, notListed, OIDS, pem, read, refused, sequence, sshLineOf } from './support.ts';

const [p256, ed25519] = [keyOn('p256'), keyOn('ed25519')];
const referenceOf = (id: string) => table.find((each) => each.id === id).reference;

/** Its secret is 7. */
const K = { id: 'p256', publicKey: '028e533b6fa0bf7b4625bb30667c01fb607ef9f8b8a80fef5b300628703187b2a3' };
const K_BASE64 =
  'MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEjlM7b6C/e0YluzBmfAH7YH75+LioD+9bMAYocDGHsqNz6x294DMYNm0Gn4Om9ZAAU8c2M8sEGyHFXhqGwfQAtA==';
const K_DER = Buffer.from(K_BASE64, 'base64');
const K_PEM = pem('PUBLIC KEY', K_DER);
const K_JWK = {
  kty: 'EC',
  crv: 'P-256',
  x: 'jlM7b6C_e0YluzBmfAH7YH75-LioD-9bMAYocDGHsqM',
  y: 'c-sdveAzGDZtBp-DpvWQAFPHNjPLBBshxV4ahsH0ALQ',
};
const [X, Y] = [K_DER.subarray(-64, -32), K_DER.subarray(-32)].map(hex);
const K_COSE = `a5010203262001215820${X}225820${Y}`;

function expectKey(input: unknown, key: object): void {
  expect(read(input)).toEqual(key);
  expect(list(input)).toMatchObject([key]);
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe('a transport encoding', () => {
  test.each([
    ['base64', K_BASE64],
    ['base64 for URLs', K_DER.toString('base64url')],
    ['base64 in quotes, with a literal \\n', `"${K_BASE64.replace(/.{64}/, '$&\\n')}"`],
    ['hex', hex(K_DER)],
    ['hex in capitals, after 0x', `0x${hex(K_DER).toUpperCase()}`],
    ['hex with colons', hex(K_DER).replace(/..(?!$)/g, '$&:')],
    ['percent-encoded PEM', encodeURIComponent(K_PEM)],
    ['PEM with + and / left as they are', encodeURI(K_PEM)],
    ["PEM in Envoy's header", `Hash=00;Cert="${encodeURIComponent(K_PEM)}"`],
    ['percent-encoded base64', encodeURIComponent(K_BASE64)],
    ['percent-encoded DER', hex(K_DER).replace(/../g, '%$&')],
    ['PEM in base64', base64(K_PEM)],
    ['UTF-16 in base64', base64(Buffer.from(`\ufeff${K_PEM}`, 'utf16le'))],
    ['a JWK in hex', hex(Buffer.from(JSON.stringify(K_JWK)))],
    ['COSE in base64', base64(fromHex(K_COSE))],
    ['x and y in hex', X + Y],
    ['four layers', encodeURIComponent(`${base64(hex(Buffer.from(K_BASE64)))}\n`)],
  ])('%s', (_, text) => {
    expect(hex(referenceOf('p256').getPublicKey(toBigEndian(7n, 32)))).toBe(K.publicKey);
    for (const input of [text, Buffer.from(text)]) expectKey(input, K);
  });

  const WRAPPERS = [base64, (file) => hex(Buffer.from(file)), (file) => hex(Buffer.from(file)).replace(/../g, '%$&')];

  test('five layers are too many', () => {
    for (const wrap of WRAPPERS) refused(wrap(base64(base64(base64(K_BASE64)))), '4 layers', 'LIMIT_EXCEEDED');
  });

  test('keeps the limits and the errors of what it holds', () => {
    const nested = (levels: number): Uint8Array => (levels === 1 ? sequence() : sequence(nested(levels - 1)));
    const deepDer = (levels: number) => sequence(ed25519.pkcs8Der.subarray(2), der(0xa0, nested(levels - 2)));
    const deepCose = (levels: number) => fromHex(`a6${K_COSE.slice(2)}09${'81'.repeat(levels - 1)}00`);
    const deepJwk = (levels: number) =>
      JSON.stringify(K_JWK).replace('{', `{"a":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)},`);
    for (const wrap of [(file) => file, ...WRAPPERS]) {
      for (const [deep, key] of [
        [deepDer, ed25519.whole],
        [deepCose, K],
        [deepJwk, K],
      ]) {
        expectKey(wrap(deep(16)), key);
        refused(wrap(deep(17)), '16 levels', 'LIMIT_EXCEEDED');
      }
      refused(wrap(K_PEM.padEnd(2 ** 20 + 1)), '1 MiB', 'LIMIT_EXCEEDED');
      refused(wrap(K_PEM), 'p256', 'UNSUPPORTED_CURVE', [p384]);
      refused(wrap(`@revoked * ${sshLineOf(ed25519.publicKey)}`), 'revoked');
    }
  });

  test('is not seen in a comment', () => {
    for (const start of ['# old', '#old']) refused(`${start}%0A${encodeURIComponent(K_PEM)}`, 'no key');
  });
});

describe('an object', () => {
  test.each(Object.keys(OIDS))('a KeyObject on %s', (id) => {
    const { pkcs8, whole, half } = keyOn(id);
    expectKey(createPrivateKey(pkcs8), whole);
    expectKey(createPublicKey(pkcs8), half);
  });

  test('a KeyObject of another kind', () => {
    refused(createSecretKey(p256.secretKey), 'a symmetric key');
    refused(generateKeyPairSync('rsa', { modulusLength: 512 }).publicKey, 'an RSA key');
  });

  test("WebCrypto's buffers; and a CryptoKey, which is told how to get one", async () => {
    const [{ subtle }, algorithm] = [webcrypto, { name: 'ECDSA', namedCurve: 'P-256' }];
    const secret = await subtle.importKey('jwk', p256.jwk, algorithm, true, ['sign']);
    const open = await subtle.importKey('jwk', p256.publicJwk, algorithm, true, ['verify']);
    const buffer = await subtle.exportKey('pkcs8', secret);
    for (const _ of range(2)) expectKey(buffer, p256.whole);
    for (const format of ['spki', 'raw']) expectKey(await subtle.exportKey(format, open), p256.half);
    refused(secret, "await crypto.subtle.exportKey('pkcs8', key)", 'INVALID_ARGUMENT');
    refused(open, "await crypto.subtle.exportKey('spki', key)", 'INVALID_ARGUMENT');
  });

  test('of another realm', () => {
    expectKey(runInNewContext('new Uint8Array(bytes).buffer', { bytes: K_DER }), K);
    expectKey(runInNewContext('new Map([[1, 1], [-1, 6], [-2, x]])', { x: ed25519.publicKey }), ed25519.half);
  });

  test('that is too long, has been transferred, or only claims its class', () => {
    const long = new Uint8Array(2 ** 20 + 1);
    for (const input of [long.buffer, new Map([[-2, long]])]) refused(input, '1 MiB', 'LIMIT_EXCEEDED');
    const gone = new ArrayBuffer(8);
    structuredClone(gone, { transfer: [gone] });
    const claims = ['ArrayBuffer', 'Map', 'KeyObject'].map((tag) => ({ [Symbol.toStringTag]: tag }));
    for (const input of [gone, ...claims]) refused(input, 'input', 'INVALID_ARGUMENT');
  });
});

test("a JWK's dialects", () => {
  const koblitz = keyOn('secp256k1');
  for (const change of [{ kty: 'EC-HSM' }, { kty: 'ec' }, { crv: 'p-256' }, { crv: 'prime256v1' }])
    for (const input of [{ ...K_JWK, ...change }, JSON.stringify({ ...K_JWK, ...change })]) expectKey(input, K);
  for (const crv of ['P-256K', 'SECP256K1']) expectKey({ ...koblitz.publicJwk, kty: 'EC-HSM', crv }, koblitz.half);
  expectKey({ ...ed25519.jwk, kty: 'OKP-HSM', crv: 'ED25519' }, ed25519.whole);
  expectKey({ key: K_JWK, attributes: { enabled: true } }, K);
  refused({ kty: 'RSA-HSM' }, 'an RSA key');
});

describe('COSE', () => {
  test('a passkey, read and written', () => {
    const bytes = fromHex(
      'a50102032620012158208e533b6fa0bf7b4625bb30667c01fb607ef9f8b8a80fef5b300628703187b2a322582073eb1dbde03318366d069f83a6f5900053c73633cb041b21c55e1a86c1f400b4',
    );
    expectKey(bytes, K);
    expect(exportPublicKey(p256Curve, fromHex(K.publicKey), 'cose')).toEqual(bytes);
  });

  test.each([
    ['p256', 'a5010203262001'],
    ['p384', 'a501020338222002'],
    ['p521', 'a501020338232003'],
    ['secp256k1', 'a5010203382e2008'],
    ['ed25519', 'a4010103272006'],
    ['ed448', 'a4010103272007'],
    ['x25519', 'a301012004'],
    ['x448', 'a301012005'],
  ])('%s begins %s', (id, start) => {
    const { publicKey, jwk, half } = keyOn(id);
    const coordinates = [jwk.x, jwk.y].filter(Boolean).map((text) => Buffer.from(text, 'base64url'));
    const expected =
      start + coordinates.map((bytes, i) => `${21 + i}58${bytes.length.toString(16)}${hex(bytes)}`).join('');
    expect(hex(exportPublicKey(getCurve(id), publicKey, 'cose'))).toBe(expected);
    expectKey(fromHex(expected), half);
  });

  test('is not written on another curve', () => {
    const curve = getCurve('brainpoolP256r1');
    expectError(() => exportPublicKey(curve, curve.Point.BASE.toBytes(), 'cose'), 'UNSUPPORTED_CURVE', 'COSE');
  });

  test.each([
    ['in another order', `a4225820${Y}215820${X}20010102`],
    ['with only the parity of y', `a401022001215820${X}22f4`],
    ['of indefinite length, with long heads', `bf18011900022001215a00000020${X}225820${Y}ff`],
    ['with other members', `a8${K_COSE.slice(2)}048102616ba1c1fb3ff0000000000000f6057f6161ff`],
  ])('%s', (_, digits) => {
    expectKey(fromHex(digits), K);
  });

  test('an odd y, a secret, a kid and a Map', () => {
    expectKey(fromHex(`a401022001215820${X}22f5`), { id: 'p256', publicKey: `03${X}` });
    expectKey(COSE_SECRET, p256.whole);
    expect(list(fromHex(`a6${K_COSE.slice(2)}0243626f62`))).toEqual([{ ...K, name: 'bob' }]);
    const secretKey = ed25519.secretKey.slice();
    expectKey(
      new Map<number, unknown>([
        [1, 1],
        [-1, 6],
        [-4, secretKey],
      ]),
      ed25519.whole,
    );
    expect(secretKey).toEqual(ed25519.secretKey);
  });

  test.each([
    ['a label twice', `a6${K_COSE.slice(2)}215820${Y}`, 'twice'],
    ['bytes after it', `${K_COSE}a0`, 'bytes follow'],
    ['a length past the end', 'a20102215bffffffffffffffff', 'truncated'],
    ['a count past the end', 'a20102099b00ffffffffffffff', 'truncated'],
    ['a reserved head', 'a20102091c', 'not CBOR'],
    ['no y', `a301022001215820${X}`, 'y is missing'],
    ['a point off the curve', `a401022001215820${X}225820${X}`, 'not valid'],
    ['the wrong kty', `a301012001215820${X}`, 'kty 2'],
    ['RSA', 'a40103033901002041002143010001', 'an RSA key'],
    ['tags past the limit', `a2010209${'c1'.repeat(99)}00`, '16 levels', 'LIMIT_EXCEEDED'],
    ['arrays past the limit', `a2010209${'81'.repeat(2 ** 19)}`, '16 levels', 'LIMIT_EXCEEDED'],
    ['an unknown curve', 'a20102201863', 'crv 99', 'UNSUPPORTED_CURVE'],
  ])('with %s is refused', (_, digits, words, code = 'INVALID_KEY_FILE') => {
    refused(fromHex(digits), words, code);
  });
});

describe('wallets and devices', () => {
  const pair = [...ed25519.secretKey, ...ed25519.publicKey];

  test("Solana's keypair file", () => {
    expectKey(JSON.stringify(pair), ed25519.whole);
    refused(JSON.stringify(pair), 'ed25519', 'UNSUPPORTED_CURVE', [p256Curve]);
    refused(JSON.stringify(pair.with(0, pair[0] ^ 1)), 'halves that do not match');
    for (const numbers of [
      pair.slice(1),
      [...pair, 0],
      ...[256, -256, 0.5].map((more) => pair.with(0, pair[0] + more)),
    ])
      refused(JSON.stringify(numbers), '64 numbers');
    refused(pair, 'Uint8Array', 'INVALID_ARGUMENT');
  });

  test.each(['p256', 'secp256k1', 'p384', 'p521'])('x and y on %s', (id) => {
    const { uncompressed, half } = keyOn(id);
    expectKey(uncompressed.subarray(1), half);
  });

  test('x and y that begin as another format does', () => {
    const { group } = table.find(({ id }) => id === 'p256');
    for (const start of ['303e0201', '30820100', 'a5010203', '7b226b74', '5b312c32', 'fffe2d00']) {
      const points = range(20).map((i) => group.lift(BigInt(`0x${start.padEnd(64, '0')}`) + BigInt(i), 0n));
      const point = points.find(Boolean);
      expectKey(group.encode(point, false).subarray(1), { id: 'p256', publicKey: hex(group.encode(point, true)) });
    }
  });

  test('x and y on none of the curves, or on two', () => {
    const bytes = fromHex(X + Y);
    refused(bytes, 'not x and y of a point on any of options.curves', 'UNSUPPORTED_CURVE', [secp256k1]);
    refused(flipBit(bytes, 0), 'not x and y of a point', 'INVALID_KEY_FILE', [p256Curve, ed25519Curve]);
    const { x: Gx, y: Gy } = p256Curve.Point.BASE.toAffine();
    refused(bytes, 'both p256 and custom', 'INVALID_KEY_FILE', [
      p256Curve,
      weierstrass({ ...p256Curve.params, Gx, Gy }),
    ]);
    expect(read(bytes, [p256Curve, p256Curve])).toEqual(K);
  });

  test('a raw key is told that it needs no importing, however it begins', () => {
    for (const first of range(256)) {
      const bytes = seeded(`raw ${first}`, 32).with(0, first);
      if (first !== '{'.charCodeAt(0)) for (const input of [bytes, hex(bytes)]) notListed(input, 'a raw key');
    }
  });
});

test("a security key's line", () => {
  const line =
    'sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9wZW5zc2guY29tAAAAIOpKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIsAAAABHNzaDo=';
  expectKey(line, { id: 'ed25519', publicKey: hex(referenceOf('ed25519').getPublicKey(new Uint8Array(32).fill(7))) });
});

test("a seed in PuTTY's file may lack its last zeros, but must match", () => {
  const seed = ed25519.secretKey.with(31, 0);
  const publicKey = referenceOf('ed25519').getPublicKey(seed);
  expectKey(puttyFile(publicKey, seed.subarray(0, 31)), {
    id: 'ed25519',
    publicKey: hex(publicKey),
    secretKey: hex(seed),
  });
  refused(puttyFile(ed25519.publicKey, seed), 'halves that do not match');
});

test('no copy of a secret outlasts the call', () => {
  const texts = newerForms().filter(([, , key]) => 'secretKey' in key);
  for (const [, input, key] of [
    ...texts,
    ['', COSE_SECRET, p256.whole],
    ['', createPrivateKey(p256.pkcs8), p256.whole],
  ]) {
    const [secret, arrays] = [fromHex(key.secretKey), recordArrays()];
    refused(input, 'not in options.curves', 'UNSUPPORTED_CURVE', [p384]);
    const [{ secretKey }] = importKeys(input, { curves: [p256Curve, ed25519Curve] });
    expect(holds(arrays(), secret)).toBe(true);
    secretKey.fill(0);
    expect(holds(arrays(), secret)).toBe(false);
    vi.restoreAllMocks();
    vi.unstubAllGlobals();
  }
});
