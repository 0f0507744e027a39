/** EdDSA's variants, and its verdicts on signatures that no honest signer makes. */
import { describe, expect, test } from 'vitest';
import { hex, range, seeded, seededBelow, toNumber } from '../support/bytes.ts';
import { LONG_LENGTHS, nonCanonicalEncodings, offCurveEncodings } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { peersWith } from '../support/peers.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { expectVerdicts } from '../support/verdicts.ts';

describe.each(edwardsSubjects)('$id variants', ({ curve, reference, sample, samples }) => {
  const { secretKey, publicKey, message } = sample();
  const [short, longest] = [seeded('context', 1), seeded('context', 255)];
  const variants = [{}, { context: short }, { context: longest }, { ph: true }, { ph: true, context: longest }];

  test('a signature verifies under its own variant only', () => {
    for (const signedAs of variants) {
      const signature = reference.sign(message, secretKey, signedAs);
      const verdicts = variants.map((options) => curve.verify(signature, message, publicKey, options));
      expect(verdicts).toEqual(variants.map((options) => options === signedAs));
    }
  });

  test.each(variants)('variant %# applies to every item of a batch, streamed or not', (options) => {
    const items = samples(16).map((item, i) => {
      const text = i % 5 === 0 ? seeded('long', LONG_LENGTHS.at(-1 - i / 5)) : item.message;
      return { ...item, message: text, signature: reference.sign(text, item.secretKey, options) };
    });
    expect(curve.signEach(items, options).map(hex)).toEqual(items.map(({ signature }) => hex(signature)));
    expect(curve.verifyEach(items, options)).toEqual(items.map(() => true));
  });

  test('with ph, an empty context is the same as none', () => {
    const signature = curve.sign(message, secretKey, { ph: true, context: new Uint8Array(0) });
    expect(hex(signature)).toBe(hex(reference.sign(message, secretKey, { ph: true })));
  });

  test('options that are false or undefined mean pure EdDSA', () => {
    expect(hex(curve.sign(message, secretKey, { ph: false, context: undefined }))).toBe(hex(sample().signature));
  });

  test.each([
    ['an empty context without ph', { context: new Uint8Array(0) }, 'context'],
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
  const { id, curve, size, group, reference, sample, samples } = subject;
  const { r, base, torsion } = group;
  const [a, nonce] = ['a', 'nonce'].map((label) => seededBelow(label, r));

  /** A part of a signature: an encoding, and the logarithm of its point's component of order r. */
  const honest = (log: bigint) => [{ log, bytes: base(log).toBytes() }];
  const mixed = (log: bigint) => torsion.map((point) => ({ log, bytes: base(log).add(point).toBytes() }));
  const small = mixed(0n);
  const nonCanonical = nonCanonicalEncodings(group).map((bytes) => ({ log: 0n, bytes }));
  const nonCanonicalSmall = nonCanonical.filter(({ bytes }) => group.decode(bytes, true).isSmallOrder());
  const nonCanonicalLarge = nonCanonical.filter((part) => !nonCanonicalSmall.includes(part));
  const offCurve = offCurveEncodings(group).map((bytes) => ({ log: 0n, bytes }));

  test.each([
    ['mixed-order A and R', mixed(a), mixed(nonce), true, true],
    ['small-order R', honest(a), small, true, true],
    ['small-order A', small, honest(nonce), false, true],
    ['small-order A and R, so that S is 0', small, small, false, true],
    ['non-canonical R', honest(a), nonCanonicalSmall, false, true],
    ['non-canonical A', nonCanonicalSmall, honest(nonce), false, true],
    ['non-canonical A and R', nonCanonicalSmall, nonCanonicalSmall, false, true],
    ['non-canonical A of unknown logarithm', nonCanonicalLarge, honest(nonce), false, false],
    ['R off the curve', honest(a), offCurve, false, false],
    ['A off the curve', offCurve, honest(nonce), false, false],
  ])('%s', (_, keys, commitments, strict, zip215) => {
    const { message } = sample();
    const items = keys.flatMap((A) =>
      commitments.map((R) => ({
        signature: reference.respond(R.log, A.log, R.bytes, A.bytes, message),
        message,
        publicKey: A.bytes,
      })),
    );
    expectVerdicts(subject, items, strict);
    expectVerdicts(subject, items, zip215, { zip215: true });
    for (const { signature, publicKey } of items.filter((_, i) => i % 7 === 0)) {
      expect(reference.verify(signature, message, publicKey)).toBe(strict);
      for (const [, peer] of peersWith(id, 'verifyZip215')) {
        expect(peer.verifyZip215(signature, message, publicKey)).toBe(zip215);
      }
    }
  });

  test('S may be r - 1 but not r, even under zip215', () => {
    const items = [r - 1n, r].map((S) => ({
      signature: group.signatureOf(base(S).toBytes(), S),
      message: sample().message,
      publicKey: torsion[0].toBytes(),
    }));
    expectVerdicts(subject, items, [true, false], { zip215: true });
  });

  test.each([2, 16, 64, 256])('errors that cancel in a plain sum of %i signatures are all found', (count) => {
    const shifted = (item, by: bigint) => {
      const S = group.modR(toNumber(item.signature.subarray(size)) + by);
      return { ...item, signature: group.signatureOf(item.signature.subarray(0, size), S) };
    };
    // Pairs at these distances would share a weight if weights repeated with a hash block or a vector.
    for (const distance of [1, 4, 8, 37, count - 1].filter((gap) => gap < count)) {
      const items = samples(count);
      items[0] = shifted(items[0], 1n);
      items[distance] = shifted(items[distance], -1n);
      expect(curve.verifyEach(items)).toEqual(range(count).map((i) => i !== 0 && i !== distance));
    }
  });
});
