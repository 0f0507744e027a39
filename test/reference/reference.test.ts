/** The BigInt references of the Edwards and Montgomery curves, against answers that owe nothing to them or to the library. */

import { describe, expect, test } from 'vitest';
import { flipBit, fromHex, hex, seeded } from '../support/bytes.ts';
import { inThisSuite } from '../support/depth.ts';
import { expectFrozenAnswers } from '../support/frozen.ts';
import { peersWith } from '../support/peers.ts';
import { table } from '../support/table.ts';
import { affineOf, hasFrozenVector, multiplesOn } from '../support/vectors.ts';

const [edwards, montgomery] = ['edwards', 'montgomery'].map((wanted) =>
  inThisSuite(table).filter(({ form }) => form === wanted),
);

describe.each(edwards)('$id', ({ id, group }) => {
  const known = multiplesOn(id);
  const pointOf = (coordinates) => group.Point.fromAffine(affineOf(coordinates));

  test('known multiples, and their encodings', () => {
    for (const { k, P, kP } of [...known.cases, ...known.mixed_order]) {
      expect(pointOf(P).multiply(BigInt(k)).toAffine()).toEqual(affineOf(kP));
      expect(group.decode(pointOf(kP).toBytes()).toAffine()).toEqual(affineOf(kP));
      if (pointOf(P).equals(group.base(1n))) expect(group.base(BigInt(k)).toAffine()).toEqual(affineOf(kP));
    }
  });

  test('the small points', () => {
    const orderOf = (point) => [1, 2, 4, 8].find((order) => point.multiply(BigInt(order)).is0());
    const affine = group.torsion.filter((point) => point.isAffine());
    const atInfinity = group.torsion.filter((point) => !point.isAffine());
    expect(new Set(affine.map((point) => [orderOf(point), point.toAffine()]))).toEqual(
      new Set(known.small_order.map(({ order, P }) => [order, affineOf(P)])),
    );
    expect(atInfinity.map(orderOf).sort()).toEqual(known.orders_at_infinity ?? []);
  });

  test.each(group.isComplete ? [] : [known.exceptional_pair])(
    'the pair that breaks the unified law',
    ({ P, Q, sum }) => {
      expect(pointOf(P).add(pointOf(Q)).toAffine()).toEqual(affineOf(sum));
    },
  );
});

describe.each(montgomery)('$id', ({ id, row, group, reference }) => {
  const known = multiplesOn(id);

  test('known multiples, by the ladder and on the birational Edwards curve', () => {
    for (const vector of [...known.cases, ...known.mixed_order, ...known.twist]) {
      const [k, u, multiple] = [vector.k, vector.P, vector.kP].map(BigInt);
      expect(reference.ladder(k, u)).toBe(multiple);
      if (u === row.generator.u) expect(group.uOf(group.base(k))).toBe(multiple);
    }
    expect([group.isComplete, group.base(1n).x % 2n]).toEqual([true, 0n]);
  });

  test.each(row.clamp ? known.clamped : [])('clamped scalar %#', ({ scalar, u, out }) => {
    expect(hex(reference.deriveSecret(fromHex(scalar), fromHex(u)))).toBe(BigInt(`0x${out}`) === 0n ? null : out);
  });
});

describe.each([...edwards, ...montgomery])('$id', (known) => {
  const { id, reference, sample } = known;
  const { secretKey, publicKey, peerKey, shared, message, signature } = sample(1);

  test('both sides agree on a secret, and a signature fits its message only', () => {
    const other = sample(2);
    expect(reference.deriveSecret(secretKey, other.publicKey)).toEqual(
      reference.deriveSecret(other.secretKey, publicKey),
    );
    expect([message, flipBit(message, 0)].map((text) => reference.verify(signature, text, publicKey))).toEqual([
      true,
      false,
    ]);
  });

  if (hasFrozenVector(known)) test('the frozen vector', () => expectFrozenAnswers(reference, known));

  const against = (call: string, given: unknown[], answer: () => Uint8Array) =>
    test.each(peersWith(id, call))(`${call} agrees with %s`, (_, peer) => {
      expect(hex(peer[call](...given))).toBe(hex(answer()));
    });
  const variant = { ph: true, context: seeded('context', 9) };

  against('getPublicKey', [secretKey], () => publicKey);
  against('deriveSecret', [secretKey, peerKey], () => shared);
  against('sign', [message, secretKey], () => signature);
  against('signVariant', [message, secretKey, variant], () => reference.sign(message, secretKey, variant));
});
