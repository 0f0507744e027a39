/** Exchanges with node:crypto, on each curve that its OpenSSL knows. */

import { createECDH, getCurves, sign, verify } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { hex, seeded, toBytes, toNumber } from '../../support/bytes.ts';
import { inThisSuite } from '../../support/depth.ts';
import { keyImporter } from '../../support/key-objects.ts';
import { nodeMontgomery } from '../../support/peers.ts';
import { everyNamedSubject, subjectsCalled } from '../../support/weierstrass/subjects.ts';

const known = everyNamedSubject
  .map((subject) => ({
    ...subject,
    name: [subject.id, ...subject.row.aliases].find((name) => getCurves().includes(name)),
  }))
  .filter(({ name }) => name);

test('OpenSSL knows the NIST curves by one of their aliases', () => {
  expect(known.map(({ id }) => id)).toEqual(expect.arrayContaining(['p224', 'p256', 'p384', 'p521']));
});

describe.each(inThisSuite(known))('$id', ({ id, name, curve, reference, sample }) => {
  const { secretKey, message } = sample();

  test('ECDH', () => {
    const theirs = createECDH(name);
    theirs.setPrivateKey(sample(1).secretKey);
    const shared = theirs.computeSecret(curve.getPublicKey(secretKey));
    expect(hex(curve.getPublicKey(sample(1).secretKey, false))).toBe(hex(theirs.getPublicKey()));
    for (const format of ['compressed', 'uncompressed']) {
      expect(hex(curve.deriveSecret(secretKey, theirs.getPublicKey(null, format)))).toBe(hex(shared));
    }
    expect(curve.utils.isValidPublicKey(theirs.getPublicKey(null, 'hybrid'))).toBe(false);
  });

  // OpenSSL signs on SM2 with the national scheme.
  if (id === 'sm2') return;

  test("each verifies the other's signatures", () => {
    const publicKey = reference.getPublicKey(secretKey, false);
    const key = keyImporter(name).secretObject(secretKey, publicKey);
    const ours = curve.sign(message, secretKey, { format: 'der' });
    expect(verify(reference.defaultHash, message, key, ours)).toBe(true);
    const compact = { key, dsaEncoding: 'ieee-p1363' };
    expect(
      verify('sha512', message, compact, curve.sign(message, secretKey, { hash: 'sha512', extraEntropy: true })),
    ).toBe(true);

    for (const [hash, format, signer] of [
      ['sha1', 'der', key],
      ['sha384', 'compact', compact],
    ]) {
      const theirs = sign(hash, message, signer);
      expect(curve.verify(theirs, message, publicKey, { hash, format, lowS: false }), hex(theirs)).toBe(true);
    }
  });
});

test.each([
  { id: 'wei25519', A: 486662n, arc: 110, topBit: 254n },
  { id: 'wei448', A: 156326n, arc: 111, topBit: 447n },
])('$id agrees with RFC 7748 through x = u + A/3, with the clamped scalar reduced', ({ id, A, arc, topBit }) => {
  const [{ curve, group }] = subjectsCalled(id);
  const { h, Fp, Fr } = group;
  const theirs = nodeMontgomery(arc, Fp.size);
  const shift = Fp.divide(A, 3n);
  const toU = (x: Uint8Array) => hex(toBytes(Fp.mod(toNumber(x.toReversed()) - shift), Fp.size));

  for (const label of ['first', 'second', 'third']) {
    const [own, other] = [label, `${label} peer`].map((text) => seeded(text, Fp.size));
    const secretKey = Fr.toBytes(Fr.mod((1n << topBit) + ((toNumber(own) % (1n << topBit)) & -h)));
    expect(toU(curve.getPublicKey(secretKey).subarray(1))).toBe(hex(theirs.getPublicKey(own)));
    const u = theirs.getPublicKey(other);
    for (const y of [0n, 1n]) {
      const publicKey = group.encode({ x: Fp.mod(toNumber(u) + shift), y });
      expect(toU(curve.deriveSecret(secretKey, publicKey))).toBe(hex(theirs.deriveSecret(own, u)));
    }
  }
});
