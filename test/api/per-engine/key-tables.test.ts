/** On each kernel, a key earns its tables, and with either one gives the answers of its bytes. */
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { KEYS_IN_LANES } from '../../../native/generator/built-engines.ts';
import { expectAnswers, outcomeOf } from '../../support/answers.ts';
import { flipBit, hex, range, seeded, seededBelow, toBytes } from '../../support/bytes.ts';
import { spellingsOf } from '../../support/edge-cases.ts';
import { earnsWide, tablesReadBy } from '../../support/engines.ts';
import { ENOUGH_USES, withTables } from '../../support/key-tables.ts';
import { edwardsSubjects, montgomerySubjects, subjects } from '../../support/subjects.ts';

const sizesOn = (family) => (earnsWide(family) ? (['small', 'wide'] as const) : (['small'] as const));

/** Each item gets a key of its own, so that none is used enough to outgrow its table. */
function expectAnswersOfBytes({ curve, family }, call: 'verify' | 'deriveSecret', items, hasTables = true): void {
  const single = (item) =>
    call === 'verify'
      ? curve.verify(item.signature, item.message, item.publicKey)
      : curve.deriveSecret(item.secretKey, item.publicKey);
  const expected = items.map((item) => outcomeOf(() => single(item)));
  for (const size of sizesOn(family)) {
    const tabled =
      size === 'wide' ? withTables(curve, items, size) : items.flatMap((item) => withTables(curve, [item]));
    const read = tablesReadBy(() => expect(tabled.map((item) => outcomeOf(() => single(item)))).toEqual(expected));
    expect(read).toEqual(hasTables ? [size] : []);
  }
}

describe.each(subjects)('$id', (subject) => {
  const { curve, family, sample, samples } = subject;
  const { secretKey, peerKey, shared } = sample();

  test.each([undefined, true, false])('with precompute: %s, the tables come in order', (precompute) => {
    const key = curve.preparePublicKey(peerKey, { precompute });
    const read = range(ENOUGH_USES).map(() =>
      tablesReadBy(() => expect(hex(curve.deriveSecret(secretKey, key))).toBe(hex(shared))).join(),
    );
    // A wide table in lanes costs little more than a small one, so a key earns that at once.
    const earned = KEYS_IN_LANES.includes(family.name) ? sizesOn(family).slice(-1) : sizesOn(family);
    const expected = precompute === false ? [''] : precompute ? sizesOn(family) : ['', ...earned];
    expect(read.filter((size, i) => size !== read[i - 1])).toEqual(expected);
  });

  test('secret keys at and past the ends', () => {
    const { length } = secretKey;
    const { r } = curve.params;
    const ends = [0n, 1n, 2n, r - 2n, r - 1n, r, 4n * r, 256n ** BigInt(length) - 1n];
    const keys = ends.filter((k) => k < 256n ** BigInt(length)).map((k) => toBytes(k, length));
    const items = keys.map((key) => ({
      secretKey: curve.form === 'weierstrass' ? key.reverse() : key,
      publicKey: peerKey,
    }));
    expectAnswersOfBytes(subject, 'deriveSecret', items);
  });

  test('a batch that mixes raw keys with both tables keeps its order, and its long messages', () => {
    const mixed = (items) =>
      items.map((item, i) => (i % 2 ? withTables(curve, [item], i % 4 === 1 ? 'small' : 'wide')[0] : item));
    const message = seeded('long', REQUEST_BYTES + 1);
    const signed = samples(5).map((item, i) =>
      i === 0 || i === 3 ? { ...item, message, signature: curve.sign(message, item.secretKey) } : item,
    );
    const verdicts = signed.map(({ signature, message, publicKey }, i) => ({
      ...{ signature, message: i === 1 ? Uint8Array.of(1) : message, publicKey, answer: i !== 1 },
    }));
    expectAnswers(curve, 'verify', mixed(verdicts));
    const secrets = samples(5).map((item) => ({
      secretKey: item.secretKey,
      publicKey: item.peerKey,
      answer: item.shared,
    }));
    expectAnswers(curve, 'deriveSecret', mixed(secrets));
  });
});

const [a, nonce] = [(r) => seededBelow('a', r), (r) => seededBelow('nonce', r)];

describe.each(edwardsSubjects)('$id', (subject) => {
  const { group, reference, sample } = subject;
  const { r, base, torsion } = group;

  test('a key with each part of small order', () => {
    const { secretKey, message } = sample();
    const points = torsion.map((small) => base(a(r)).add(small)).filter((point) => point.isAffine());
    const items = points.map((point) => {
      const publicKey = point.toBytes();
      const signature = reference.respond(nonce(r), a(r), base(nonce(r)).toBytes(), publicKey, message);
      return { secretKey, publicKey, signature, message };
    });
    expectAnswersOfBytes(subject, 'deriveSecret', items);
    expectAnswersOfBytes(subject, 'verify', items);
  });
});

describe.each(montgomerySubjects)('$id', (subject) => {
  const { curve, size, group, reference, sample } = subject;
  const { p, r, base, torsion } = group;
  const { secretKey } = sample();

  // XEdDSA does not multiply by the cofactor, so these verdicts show whether the sum is exact.
  test('a key with each part of small order', () => {
    const R = base(nonce(r)).toBytes();
    const items = torsion.flatMap((small) => {
      const point = base(a(r)).add(small);
      return range(6).map((i) => {
        const message = Uint8Array.of(i);
        const signature = reference.respond(nonce(r), a(r), R, point.toBytes(), message);
        const publicKey = toBytes(group.uOf(point), size);
        return {
          secretKey,
          publicKey,
          message,
          signature: point.x & 1n ? flipBit(signature, 16 * group.size - 1) : signature,
        };
      });
    });
    expect(new Set(curve.verifyEach(items.slice(6)))).toEqual(new Set([true, false]));
    expectAnswersOfBytes(
      subject,
      'deriveSecret',
      items.filter((_, i) => i % 6 === 0),
    );
    expectAnswersOfBytes(subject, 'verify', items);
  });

  test('a key that is on the twist, or unreduced, keeps the ladder', () => {
    const onTwist = range(12, 2)
      .map(BigInt)
      .find((u) => !group.decode(toBytes(group.yOf(u), group.size)));
    const keys = [toBytes(onTwist, size), ...spellingsOf(group.uOf(base(1n)), p).slice(1, 3)];
    expectAnswersOfBytes(
      subject,
      'deriveSecret',
      keys.map((publicKey) => ({ secretKey, publicKey })),
      false,
    );
  });
});
