/** The RFCs' and NIST's vectors. */
import { expect, test } from 'vitest';
import { expectAnswers, expectBatchAnswers } from '../../support/answers.ts';
import { fromHex, hex } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';
import { conformanceSuite } from '../../support/suites.ts';
import { subjectsCalled } from '../../support/weierstrass/subjects.ts';

const pointOf = (x: string, y: string) => fromHex(`04${x}${y}`);
const compress = (x: string, y: string) => fromHex(`0${2 + (Number.parseInt(y.at(-1), 16) & 1)}${x}`);
const UNCOMPRESSED = { compressed: false };

/** One test for the vectors of each curve and hash. */
function suite(title: string, file: string, check: (subject, vectors, hash?: string) => void): void {
  const nameOf = ({ curve, hash }) => (hash ? `${curve} with ${hash}` : curve);
  conformanceSuite(title, file, (all) =>
    test.each([...new Set(all.map(nameOf))])('%s', (name) => {
      const vectors = all.filter((vector) => nameOf(vector) === name);
      check(subjectsCalled(vectors[0].curve)[0], vectors, vectors[0].hash?.replace('SHA-', 'sha'));
    }),
  );
}

const keyPair = (d: string, x: string, y: string) => ({ secretKey: fromHex(d), answer: pointOf(x, y) });

const keyPairsOf = (vectors) => vectors.map(({ d, qx, qy }) => keyPair(d, qx, qy));

const signed = ({ msg, r, s, qx, qy, valid = true, reason }) => ({
  name: reason,
  message: fromHex(msg),
  signature: fromHex(r + s),
  publicKey: pointOf(qx, qy),
  answer: valid,
});

suite('RFC 6979', 'rfc6979', ({ curve, reference }, vectors, hash) => {
  expectAnswers(curve, 'getPublicKey', keyPairsOf(vectors), UNCOMPRESSED);
  expectAnswers(curve, 'verify', vectors.map(signed), { hash });
  const options = { hash, lowS: false };
  const items = vectors.map(({ msg, d, r, s }) => ({
    message: fromHex(msg),
    secretKey: fromHex(d),
    answer: fromHex(r + s),
  }));
  for (const { message, secretKey, answer } of items)
    expect(hex(reference.sign(message, secretKey, options))).toBe(hex(answer));
  if (hash !== 'sha1') expectAnswers(curve, 'sign', items, options);
});

suite('CAVP SigVer', 'cavp-ecdsa-sigver', ({ curve }, vectors, hash) => {
  expectAnswers(curve, 'verify', vectors.map(signed), { hash });
});

// No call takes a nonce, so k is checked as a secret key whose public key has x = r.
suite('CAVP SigGen', 'cavp-ecdsa-siggen', ({ curve }, vectors, hash) => {
  expectBatchAnswers(curve, 'verify', vectors.map(signed), { hash });
  expectBatchAnswers(curve, 'getPublicKey', keyPairsOf(vectors), UNCOMPRESSED);
  expect(vectors.map(({ k }) => hex(curve.getPublicKey(fromHex(k)).subarray(1)))).toEqual(vectors.map(({ r }) => r));
});

suite('CAVP KeyPair', 'cavp-keypair', ({ curve }, vectors) => {
  expectAnswers(curve, 'getPublicKey', keyPairsOf(vectors), UNCOMPRESSED);
});

suite('CAVP PKV', 'cavp-pkv', ({ curve, group }, vectors) => {
  for (const { qx, qy, valid } of vectors) {
    expect([curve.utils.isValidPublicKey(pointOf(qx, qy)), group.decode(pointOf(qx, qy)) !== undefined]).toEqual([
      valid,
      valid,
    ]);
    const [x, y] = [qx, qy].map((digits) => BigInt(`0x${digits}`));
    if (valid) expect(hex(curve.Point.fromAffine({ x, y }).toBytes())).toBe(hex(compress(qx, qy)));
    else expectError(() => curve.Point.fromAffine({ x, y }), 'INVALID_PUBLIC_KEY');
  }
});

suite('CAVP ECC CDH', 'cavp-ecc-cdh', ({ curve }, vectors) => {
  expectBatchAnswers(curve, 'getPublicKey', keyPairsOf(vectors), UNCOMPRESSED);
  const items = vectors.map(({ d, peer_x, peer_y, z }, i) => ({
    secretKey: fromHex(d),
    publicKey: (i % 2 ? compress : pointOf)(peer_x, peer_y),
    answer: fromHex(z),
  }));
  expectAnswers(curve, 'deriveSecret', items);
});

suite('RFC 5903, 6932 and 7027', 'rfc-ecdh', ({ curve }, vectors) => {
  for (const { da, qax, qay, db, qbx, qby, zx, zy } of vectors) {
    const [a, b] = [keyPair(da, qax, qay), keyPair(db, qbx, qby)];
    expectAnswers(curve, 'getPublicKey', [a, b], UNCOMPRESSED);
    expect(hex(curve.deriveSecret(a.secretKey, b.answer))).toBe(zx);
    expect(hex(curve.getSharedSecret(b.secretKey, a.answer, false))).toBe(hex(pointOf(zx, zy)));
  }
});

// The signature is GOST's and not ECDSA, so Point verifies it: C = [s/e]G - [r/e]Q.
suite('RFC 5832', 'rfc5832', ({ curve, group: { Fr } }, vectors) => {
  for (const vector of vectors) {
    const { d, qx, qy, k, cx, cy } = vector;
    expectAnswers(curve, 'getPublicKey', [keyPair(d, qx, qy), keyPair(k, cx, cy)], UNCOMPRESSED);
    const [e, r, s] = [vector.e, vector.r, vector.s].map((digits) => BigInt(`0x${digits}`));
    const { BASE, fromBytes, msm } = curve.Point;
    const C = msm([BASE, fromBytes(pointOf(qx, qy))], [Fr.divide(s, e), Fr.divide(-r, e)]);
    expect(hex(C.toBytes(false))).toBe(hex(pointOf(cx, cy)));
  }
});
