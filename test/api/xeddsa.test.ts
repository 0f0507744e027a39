import { describe, expect, test } from 'vitest';
import { flipBit, hex, range, seededBelow, toBytes, toNumber } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { aliasesOf, nonCanonicalEncodings, spellingsOf, wrongLengths } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { peersWith } from '../support/peers.ts';
import { anyMessage, bytesOfLength, forAll } from '../support/properties.ts';
import { primeField } from '../support/reference/field.ts';
import { montgomerySubjects } from '../support/subjects.ts';
import { expectVerdicts } from '../support/verdicts.ts';

describe.each(montgomerySubjects)('$id', (subject) => {
  const { id, curve, size, group, reference, badKeys, sample, samples, some, byDepth } = subject;
  const { p, r, base, torsion } = group;
  const { secretKey, publicKey, message } = sample();
  const TOP_BIT = 16 * group.size - 1;
  const [a, nonce] = ['a', 'nonce'].map((label) => seededBelow(label, r));

  /** As older libsignal signs: with the Edwards key as it is, and that key's sign in the signature's top bit. */
  function signedBy(point, log: bigint, text = message, R = base(nonce).toBytes(), logOfR = nonce) {
    const signature = reference.respond(logOfR, log, R, point.toBytes(), text);
    return {
      signature: point.x & 1n ? flipBit(signature, TOP_BIT) : signature,
      message: text,
      publicKey: toBytes(group.uOf(point), size),
    };
  }

  test('signatures are those of the specification, with the top bit clear', () => {
    forAll(
      [bytesOfLength(size).map(reference.secretKeyFrom), anyMessage, bytesOfLength(64)],
      (key, text, random) => {
        const signature = curve.sign(text, key, { random });
        expect(hex(signature)).toBe(hex(reference.sign(text, key, { random })));
        expect(signature.at(-1)).toBeLessThan(0x80);
      },
      byDepth(30, 2),
    );
  });

  test.each(id === 'x25519' ? peersWith('ed25519', 'verify') : [])(
    'signatures are EdDSA signatures to %s',
    (_, peer) => {
      for (const item of samples(16)) {
        const { A } = reference.keyPair(item.secretKey);
        expect(peer.verify(curve.sign(item.message, item.secretKey), item.message, A)).toBe(true);
      }
    },
  );

  test("the top bit is the key's sign, in the hash too", () => {
    const items = [a, r - a].map((log) => signedBy(base(log), log));
    expect(items.map(({ signature }) => signature.at(-1) >> 7).sort()).toEqual([0, 1]);
    expectVerdicts(subject, items, true);
    const flipped = items.map((item) => ({ ...item, signature: flipBit(item.signature, TOP_BIT) }));
    expectVerdicts(subject, flipped, false);
  });

  test('verification is cofactorless: a mixed-order key passes only where its torsion vanishes', () => {
    const cases = torsion.slice(1).flatMap((small) => {
      const key = base(a).add(small);
      return range(8).map((i) => ({ small, item: signedBy(key, a, Uint8Array.of(i)) }));
    });
    const challengeOf = ({ signature }) =>
      primeField(r).div((toNumber(signature.subarray(group.size)) % group.signBit) - nonce, a);
    const items = cases.map(({ item }) => item);
    const expected = cases.map(({ small, item }) => small.multiply(challengeOf(item) % group.h).is0());
    for (const [i, item] of some([...items.entries()], 1)) {
      expect(reference.verify(item.signature, item.message, item.publicKey)).toBe(expected[i]);
    }
    expect(new Set(expected)).toEqual(new Set([true, false]));
    expectVerdicts(subject, items, expected);
  });

  test('R must be exactly the expected bytes', () => {
    const withR = (R: Uint8Array, log: bigint) => signedBy(base(a), a, message, R, log);
    expectVerdicts(subject, [withR(torsion[0].toBytes(), 0n)], true);
    const items = [
      ...torsion.slice(1).map((small) => withR(base(nonce).add(small).toBytes(), nonce)),
      ...some(nonCanonicalEncodings(group), 4).map((R) => withR(R, 0n)),
      ...aliasesOf(group, base(nonce)).map((R) => withR(R, nonce)),
    ];
    expectVerdicts(subject, items, false);
  });

  test('small-order keys are refused, though the equation holds for some messages', () => {
    const items = torsion.flatMap((small) => range(byDepth(16, 6)).map((i) => signedBy(small, 0n, Uint8Array.of(i))));
    expectVerdicts(subject, items, false);
  });

  test('keys on the twist, unreduced or small are refused, even with a signature that fits the identity', () => {
    const onTwist = range(12, 2)
      .map(BigInt)
      .filter((u) => !group.decode(toBytes(group.yOf(u), group.size)));
    const keys = [...some(badKeys, 6), ...some(onTwist, 2).map((u) => toBytes(u, size))];
    const items = [0n, nonce].flatMap((s) =>
      keys.map((key) => ({ signature: group.signatureOf(base(s).toBytes(), s), message, publicKey: key })),
    );
    expectVerdicts(subject, items, false);
  });

  test('u + p, and u with a spare bit set, are refused where u is accepted', () => {
    const items = spellingsOf(group.uOf(base(1n)), p).map((key) => ({ ...signedBy(base(1n), 1n), publicKey: key }));
    expect(items.length).toBeGreaterThan(1);
    expectVerdicts(
      subject,
      items,
      items.map((_, i) => i === 0),
    );
  });

  if (!isRepresentative(subject)) return;

  test('each signature has fresh randomness, in a batch too', () => {
    const signatures = [
      ...range(3).map(() => curve.sign(message, secretKey)),
      // More randomness than one call of getRandomValues gives.
      ...curve.signEach(Array(byDepth(1100, 9)).fill({ message, secretKey })),
    ];
    expect(new Set(signatures.map(hex)).size).toBe(signatures.length);
    for (const i of some([0, 3, -1], 1)) expect(reference.verify(signatures.at(i), message, publicKey)).toBe(true);
  });

  test('a batch may fix the randomness of some items only', () => {
    const items = samples(9).map((item, i) => ({ ...item, ...(i % 2 ? item.fixed : {}) }));
    for (const [i, signature] of curve.signEach(items).entries()) {
      expect(hex(signature) === hex(items[i].signature)).toBe(i % 2 === 1);
      if (i % 2 === 0) expect(reference.verify(signature, items[i].message, items[i].publicKey)).toBe(true);
    }
  });

  test('random must be 64 bytes', () => {
    for (const random of wrongLengths(64).map((length) => new Uint8Array(length))) {
      expectError(() => curve.sign(message, secretKey, { random }), 'INVALID_ARGUMENT', 'random');
      expect(curve.signEach([{ message, secretKey, random }])).toEqual([null]);
    }
    expectError(() => curve.sign(message, secretKey, { random: null }), 'INVALID_ARGUMENT', 'random');
    expectError(() => curve.signEach([], sample().fixed), 'INVALID_ARGUMENT', 'random');
  });
});
