/** EdDSA's variants, and its verdicts on signatures that no honest signer makes. */
import { describe, expect, test } from 'vitest';
import { hex, range, seeded, seededBelow, toNumber } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { aliasesOf, LONG_LENGTHS, nonCanonicalEncodings, offCurveEncodings } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { peersWith } from '../support/peers.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { expectVerdicts } from '../support/verdicts.ts';

describe.each(edwardsSubjects)('$id variants', ({ id, curve, reference, sample, samples, byDepth }) => {
  const { secretKey, publicKey, message } = sample();
  const [short, longest] = [seeded('context', 1), seeded('context', 255)];
  const variants = [{}, { context: short }, { context: longest }, { ph: true }, { ph: true, context: longest }];

  test('a signature verifies under its own variant only', () => {
    for (const signedAs of variants) {
      const signature = reference.sign(message, secretKey, signedAs);
      expect(hex(curve.sign(message, secretKey, signedAs))).toBe(hex(signature));
      const verdicts = variants.map((options) => curve.verify(signature, message, publicKey, options));
      expect(verdicts).toEqual(variants.map((options) => options === signedAs));
    }
  });

  if (!reference.pureHasNoDom) {
    test('an empty context is the same as none, and there is no zip215', () => {
      const [{ signature }, context] = [sample(), new Uint8Array(0)];
      expect(hex(curve.sign(message, secretKey, { context }))).toBe(hex(signature));
      expect(curve.verify(signature, message, publicKey, { context })).toBe(true);
      expectError(() => curve.verify(signature, message, publicKey, { zip215: true }), 'INVALID_ARGUMENT', 'zip215');
      expectError(() => curve.verifyEach([], { zip215: true }), 'INVALID_ARGUMENT', 'zip215');
    });
  }

  if (!isRepresentative({ id })) return;

  test.each(byDepth(variants, variants.slice(-3)))(
    'variant %# applies to every item of a batch, streamed or not',
    (options) => {
      const items = samples(byDepth(16, 9)).map((item, i) => {
        const text = i % 5 === 0 ? seeded('long', LONG_LENGTHS.at(-1 - i / 5)) : item.message;
        return { ...item, message: text, signature: reference.sign(text, item.secretKey, options) };
      });
      expect(curve.signEach(items, options).map(hex)).toEqual(items.map(({ signature }) => hex(signature)));
      expect(curve.verifyEach(items, options)).toEqual(items.map(() => true));
    },
  );

  test('with ph, an empty context is the same as none', () => {
    const signature = curve.sign(message, secretKey, { ph: true, context: new Uint8Array(0) });
    expect(hex(signature)).toBe(hex(reference.sign(message, secretKey, { ph: true })));
  });

  test('options that are false or undefined mean pure EdDSA', () => {
    expect(hex(curve.sign(message, secretKey, { ph: false, context: undefined }))).toBe(hex(sample().signature));
  });

  test.each([
    ...(reference.pureHasNoDom ? [['an empty context without ph', { context: new Uint8Array(0) }, 'context']] : []),
    ['a context of 256 bytes', { context: new Uint8Array(256) }, 'context'],
    ['a context that is a string', { context: 'text' }, 'context'],
    ['a ph that is a number', { ph: 1 }, 'ph'],
    ['a zip215 that is a string', { zip215: 'true' }, 'zip215'],
  ])('%s is an error, not a verdict', (_, options, name) => {
    expectError(() => curve.sign(message, secretKey, options), 'INVALID_ARGUMENT', name);
    expectError(() => curve.verify(sample().signature, message, publicKey, options), 'INVALID_ARGUMENT', name);
    expectError(() => curve.signEach(samples(1), options), 'INVALID_ARGUMENT', name);
    expectError(() => curve.verifyEach([], options), 'INVALID_ARGUMENT', name);
  });

  test('an option on an item is refused, since it would not apply', () => {
    const items = [sample(0), { ...sample(1), context: short }];
    expectError(() => curve.signEach(items), 'INVALID_ARGUMENT', 'items[1].context');
    expectError(() => curve.verifyEach(items), 'INVALID_ARGUMENT', 'items[1].context');
  });
});

describe.each(edwardsSubjects)('$id verdicts', (subject) => {
  const { id, curve, size, group, reference, sample, samples, some, byDepth } = subject;
  const { r, base, torsion } = group;
  const hasZip215 = id === 'ed25519';
  const [a, nonce] = ['a', 'nonce'].map((label) => seededBelow(label, r));

  /** A part of a signature: an encoding, and the logarithm of its point's component of order r. */
  const honest = (log: bigint) => [{ log, bytes: base(log).toBytes() }];
  const mixed = (log: bigint) =>
    torsion
      .map((point) => base(log).add(point))
      .filter((point) => point.isAffine())
      .map((point) => ({ log, bytes: point.toBytes() }));
  const aliases = (log: bigint) => aliasesOf(group, base(log)).map((bytes) => ({ log, bytes }));
  const small = mixed(0n);
  const nonCanonical = nonCanonicalEncodings(group).map((bytes) => ({ log: 0n, bytes }));
  const nonCanonicalSmall = nonCanonical.filter(({ bytes }) => group.decode(bytes, true).isSmallOrder());
  const nonCanonicalLarge = some(
    nonCanonical.filter((part) => !nonCanonicalSmall.includes(part)),
    3,
  );
  const offCurve = offCurveEncodings(group).map((bytes) => ({ log: 0n, bytes }));

  const kinds = [
    ['mixed-order A and R', mixed(a), some(mixed(nonce), 4), true, true],
    ['A and R that are B or -B but for torsion', mixed(1n), [...honest(1n), mixed(-1n).at(-1)], true, true],
    ['small-order R', honest(a), small, true, true],
    ['small-order A', small, honest(nonce), false, true],
    ['small-order A and R, so that S is 0', small, small, false, true],
    ['non-canonical R', honest(a), nonCanonicalSmall, false, true],
    ['non-canonical A', nonCanonicalSmall, honest(nonce), false, true],
    ['non-canonical A and R', nonCanonicalSmall, nonCanonicalSmall, false, true],
    ['non-canonical A of unknown logarithm', nonCanonicalLarge, honest(nonce), false, false],
    ['R off the curve', honest(a), offCurve, false, false],
    ['A off the curve', offCurve, honest(nonce), false, false],
    ['A with padding set, or unreduced', aliases(a), honest(nonce), false, false],
    ['R with padding set, or unreduced', honest(a), aliases(nonce), false, false],
  ];

  // Only the padded kinds can be empty: on ed25519, y fills its bits.
  test.each(kinds.slice(0, aliases(a).length + aliases(nonce).length > 0 ? undefined : -2))(
    '%s',
    (_, keys, commitments, strict, zip215) => {
      const { message } = sample();
      const items = keys.flatMap((A) =>
        commitments.map((R) => ({
          signature: reference.respond(R.log, A.log, R.bytes, A.bytes, message),
          message,
          publicKey: A.bytes,
        })),
      );
      expectVerdicts(subject, items, strict);
      if (hasZip215) expectVerdicts(subject, items, zip215, { zip215: true });
      for (const { signature, publicKey } of some(
        items.filter((_, i) => i % 7 === 0),
        1,
      )) {
        expect(reference.verify(signature, message, publicKey)).toBe(strict);
        for (const [, peer] of peersWith(id, 'verifyZip215')) {
          expect(peer.verifyZip215(signature, message, publicKey)).toBe(zip215);
        }
      }
    },
  );

  if (hasZip215) {
    test('S may be r - 1 but not r, even under zip215', () => {
      const items = [r - 1n, r].map((S) => ({
        signature: group.signatureOf(base(S).toBytes(), S),
        message: sample().message,
        publicKey: torsion[0].toBytes(),
      }));
      expectVerdicts(subject, items, [true, false], { zip215: true });
    });
  }

  test('a batch in which every point has torsion gets the single verdicts', () => {
    const [keys, commitments] = [mixed(a), [...mixed(nonce), ...small]];
    const items = range(40).map((i) => {
      const [A, R, message] = [keys[i % keys.length], commitments[(i >> 1) % commitments.length], Uint8Array.of(i)];
      return { signature: reference.respond(R.log, A.log, R.bytes, A.bytes, message), message, publicKey: A.bytes };
    });
    expect(curve.verifyEach(items)).toEqual(items.map(() => true));
    const spoilt = items.with(21, { ...items[21], message: Uint8Array.of(0) });
    expect(curve.verifyEach(spoilt)).toEqual(items.map((_, i) => i !== 21));
  });

  test.each(byDepth([2, 16, 64, 256], [64], []))(
    'errors that cancel in a plain sum of %i signatures are all found',
    (count) => {
      const shifted = (item, by: bigint) => {
        const S = group.modR(toNumber(item.signature.subarray(size)) + by);
        return { ...item, signature: group.signatureOf(item.signature.subarray(0, size), S) };
      };
      // Pairs at these distances would share a weight if weights repeated with a hash block or a vector.
      for (const distance of byDepth([1, 4, 8, 37, count - 1], [8]).filter((gap) => gap < count)) {
        const items = samples(count);
        items[0] = shifted(items[0], 1n);
        items[distance] = shifted(items[distance], -1n);
        expect(curve.verifyEach(items)).toEqual(range(count).map((i) => i !== 0 && i !== distance));
      }
    },
  );
});
