import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { ed448, ed25519, p256, p384, schnorr, secp256k1, x448, x25519 } from 'curvelanes';
import { explain } from 'curvelanes/explain';
import { exportPublicKey, exportSecretKey, importKey } from 'curvelanes/keys';
import { sm2, sm2dsa } from 'curvelanes/sm2';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromHex, hex, seeded, toBytes, toNumber } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';

const hello = Buffer.from('hello');
const digestOf = (hash: string) => createHash(hash).update(hello).digest();
const asText = (bytes: Uint8Array, encoding: BufferEncoding) => Buffer.from(Buffer.from(bytes).toString(encoding));

const fix = (...steps: string[]) => `The signature verifies if you ${steps.join(', and ')}.`;
const riskyFix = (risk: string, ...steps: string[]) =>
  `${fix(...steps).slice(0, -1)}; but the signer must really use ${risk}, since forgeries can pass that way.`;

function signed(curve, options?, message: Uint8Array = hello) {
  const secretKey = seeded('explain', curve.lengths.secretKey);
  return { secretKey, publicKey: curve.getPublicKey(secretKey), signature: curve.sign(message, secretKey, options) };
}

describe.each([p256, secp256k1, schnorr, sm2dsa, ed25519, ed448, x25519, x448])('$id', (curve) => {
  const { secretKey, publicKey, signature } = signed(curve);
  const ofKeys = curve === schnorr ? secp256k1 : curve === sm2dsa ? sm2 : curve;

  test('a good signature needs no explanation', () => {
    expect(explain(curve, signature, hello, publicKey)).toBeUndefined();
    expect(explain(curve, signature, hello, curve.preparePublicKey(publicKey))).toBeUndefined();
  });

  test.each(['msp', 'spm', 'pms', 'mps', 'psm'])('the arguments in the order %s', (order) => {
    for (const key of [publicKey, curve.preparePublicKey(publicKey)]) {
      const named = { s: ['signature', signature], m: ['message', hello], p: ['publicKey', key] };
      const [names, values] = [0, 1].map((part) => Array.from(order, (letter) => named[letter][part]));
      expect(explain(curve, ...values)).toBe(
        fix(`pass (signature, message, publicKey) in that order, not (${names.join(', ')})`),
      );
    }
  });

  test.each(['hex', 'base64', 'base64url'] as const)('%s text, as bytes or as a string', (encoding) => {
    const steps = ['signature', 'message', 'publicKey'].map(
      (name) => `decode ${name} from ${encoding.slice(0, 6)} text`,
    );
    const texts = [signature, hello, publicKey].map((bytes) => asText(bytes, encoding));
    expect(explain(curve, texts[0], hello, publicKey)).toBe(fix(steps[0]));
    expect(explain(curve, ...texts)).toBe(fix(...steps));
    expect(explain(curve, ...texts.map(String))).toBe(fix(...steps));
  });

  test('a key file, or the secret key, as the key', () => {
    const full = ofKeys.getPublicKey(secretKey);
    const files = ['pem', 'der'].map((format) => Buffer.from(exportPublicKey(ofKeys, full, format)));
    const more = curve === schnorr ? ['drop the first byte of publicKey (BIP 340 takes x alone)'] : [];
    for (const file of [...files, exportSecretKey(ofKeys, secretKey, 'pem')])
      expect(explain(curve, signature, hello, file)).toBe(fix('read publicKey with importKey', ...more));
    expect(explain(curve, signature, hello, secretKey)).toBe(fix('pass the public key, not the secret key'));
  });

  test('with no fix, it names the first flaw, quotes no bytes and changes no argument', () => {
    const otherFile = Buffer.from(exportPublicKey(p384, signed(p384).publicKey, 'pem'));
    for (const [values, flaw] of [
      [[signature, Buffer.from('hullo'), publicKey], /no usual mistake/],
      [[flipBit(signature, 80), hello, publicKey], /^The signature is well formed/],
      [[signature.subarray(2), hello, publicKey], /^signature must be \d+ bytes/],
      [[signature, hello, publicKey.subarray(2)], /^publicKey must be/],
      [[signature, hello, otherFile], /key file of another curve/],
      [[signature, hello, null], /^publicKey must be a Uint8Array/],
    ]) {
      const before = JSON.stringify(values);
      const sentence = explain(curve, ...values);
      expect(sentence).toMatch(flaw);
      expect(sentence).not.toMatch(/[\da-f]{8}|h[eu]llo/i);
      expect(JSON.stringify(values)).toBe(before);
    }
  });
});

describe('ECDSA', () => {
  test("node:crypto's signature on secp256k1, in DER with a high s", () => {
    const signature = fromHex(
      '30450220246d5b2147892ae63db6dec5debf18d4ee50e9f312c2f6192ea38fea35777a0f022100d3502369aa091efb4fd33d7c334ebc2525d0e1839b58f4cf59308cf8a92b68df',
    );
    const key = fromHex('02b1a18f2403fa61fdb172ff71fb58059e0ff84d8f0ee9e1750fa878b9e59f7a58');
    const lowS = "pass lowS: false (its s is high, as half of OpenSSL's are)";
    expect(explain(secp256k1, signature, hello, key)).toBe(fix("pass format: 'der'", lowS));
    expect(explain(secp256k1, signature, hello, key, { format: 'der' })).toBe(fix(lowS));
    expect(explain(secp256k1, signature, hello, key, { format: 'der', lowS: false })).toBeUndefined();
    expect(explain(secp256k1, signature, Buffer.from('hullo'), key)).toMatch(/^signature is in DER/);
  });

  const FORMATS = ['compact', 'der', 'recovered', 'rsv'];
  test.each(FORMATS)('the format %s under each other', (format) => {
    const { signature, publicKey } = signed(secp256k1, { format });
    for (const other of FORMATS.filter((each) => each !== format))
      expect(explain(secp256k1, signature, hello, publicKey, { format: other })).toBe(fix(`pass format: '${format}'`));
  });

  test.each([
    ['sha1', true],
    ['sha224', true],
    ['sha256', true],
    ['sha512', false],
  ])("node:crypto's signature on p384 with %s, under its KeyObject", (hash, isWeaker) => {
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-384' });
    const signature = sign(hash, hello, privateKey);
    const steps = ['read publicKey with importKey', "pass format: 'der'", `pass hash: '${hash}'`];
    expect(explain(p384, signature, hello, publicKey)).toBe(
      isWeaker ? riskyFix(`hash: '${hash}'`, ...steps) : fix(...steps),
    );
    const key = importKey(publicKey, { curves: [p384] }).publicKey;
    expect(explain(p384, signature, hello, key, { format: 'der', hash })).toBeUndefined();
  });

  test('a digest as the message, and a message as the digest', () => {
    const { signature, publicKey } = signed(p256);
    expect(explain(p256, signature, digestOf('sha256'), publicKey)).toBe(
      riskyFix('prehash: false', 'pass prehash: false'),
    );
    expect(explain(p256, signature, hello, publicKey, { prehash: false })).toBe(fix('leave out prehash'));
    expect(explain(p256, signature, hello.subarray(1), publicKey, { prehash: false })).toMatch(/digest of 20.* is 4/);
  });

  test('a digest of 5 bytes, as elliptic takes', () => {
    const { signature, publicKey } = signed(p256, { prehash: false }, concat(new Uint8Array(27), hello));
    const pad = 'pad message with leading zeros to 32 bytes';
    expect(explain(p256, signature, hello, publicKey, { prehash: false })).toBe(fix(pad));
    expect(explain(p256, signature, hello, publicKey)).toBe(riskyFix('prehash: false', 'pass prehash: false', pad));
  });
});

describe('EdDSA', () => {
  test.each([ed25519, ed448])('ph, prehash and context on $id', (curve) => {
    const [pure, hashed] = [signed(curve), signed(curve, { ph: true })];
    const { publicKey } = pure;
    const digest =
      curve === ed25519 ? digestOf('sha512') : createHash('shake256', { outputLength: 64 }).update(hello).digest();
    expect(explain(curve, hashed.signature, hello, publicKey)).toBe(fix('pass ph: true'));
    expect(explain(curve, pure.signature, hello, publicKey, { ph: true })).toBe(fix('leave out ph'));
    expect(explain(curve, pure.signature, hello, publicKey, { context: hello })).toBe(fix('leave out context'));
    expect(explain(curve, hashed.signature, digest, publicKey)).toBe(
      riskyFix('prehash: false', 'pass ph: true', 'pass prehash: false'),
    );
  });

  test('the identity as the key, which only ZIP 215 accepts', () => {
    const identity = toBytes(1n, 32);
    expect(explain(ed25519, concat(identity, new Uint8Array(32)), hello, identity)).toBe(
      riskyFix('zip215: true', 'pass zip215: true'),
    );
  });

  test('an S with r added', () => {
    const { signature, publicKey } = signed(ed25519);
    signature.set(toBytes(toNumber(signature.subarray(32)) + ed25519.params.r, 32), 32);
    expect(explain(ed25519, signature, hello, publicKey)).toMatch(/S is not below the order/);
  });
});

test("a key of 33 bytes for BIP 340, and Signal's", () => {
  const taproot = signed(schnorr);
  expect(explain(schnorr, taproot.signature, hello, secp256k1.getPublicKey(taproot.secretKey))).toBe(
    fix('drop the first byte of publicKey (BIP 340 takes x alone)'),
  );
  const { signature, publicKey } = signed(x25519);
  expect(explain(x25519, signature, hello, concat(Uint8Array.of(5), publicKey))).toBe(
    fix('drop the first byte of publicKey (Signal puts its type there)'),
  );
});

test('SM2 and BIP 340 against ECDSA', () => {
  const [bySm2, byEcdsa, byBip340] = [signed(sm2dsa, { format: 'der' }), signed(sm2), signed(schnorr)];
  expect(explain(sm2, bySm2.signature, hello, bySm2.publicKey, { hash: 'sha256' })).toBe(
    fix('call sm2dsa.verify without hash (it is signed by SM2)', "pass format: 'der'"),
  );
  expect(explain(sm2dsa, byEcdsa.signature, hello, byEcdsa.publicKey)).toBe(
    fix('call sm2.verify (it is signed by ECDSA)'),
  );
  expect(explain(sm2dsa, bySm2.signature, hello, bySm2.publicKey, { format: 'der', id: hello })).toBe(
    fix('leave out id'),
  );
  expect(explain(secp256k1, byBip340.signature, hello, byBip340.publicKey)).toBe(
    fix('call schnorr.verify (it is signed by BIP 340)'),
  );
});

test('what verify throws is a sentence too, but a curve that is none is an error', () => {
  const { signature, publicKey } = signed(ed25519);
  expect(explain(ed25519, signature, hello, publicKey, { format: 'der' })).toMatch(/unknown key "format"/);
  expect(explain(ed25519, signature, hello, publicKey, 'der')).toMatch(/^options must be a plain object/);
  expect(explain(ed25519, `0x${hex(signature)}`, 'hello', publicKey)).toBe(
    fix('decode signature from hex text', 'encode message with TextEncoder'),
  );
  for (const curve of [undefined, 'ed25519', { verify: () => true }])
    expectError(() => explain(curve, signature, hello, publicKey), 'INVALID_ARGUMENT', 'curve must be');
});
