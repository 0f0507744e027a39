/** Verification and recovery on every Weierstrass curve, on signatures constructed to meet each rare case. */
import { describe, expect, test } from 'vitest';
import { hex, range, seededBelow } from '../../support/bytes.ts';
import {
  mistaggedEncodings,
  pointFrom,
  rarePoints,
  smallPoints,
  unreducedEncodings,
} from '../../support/weierstrass/points.ts';
import { type Constructed, constructions } from '../../support/weierstrass/signatures.ts';
import { weierstrassSubjects } from '../../support/weierstrass/subjects.ts';

const COMPACT = { prehash: false, lowS: false };
const RECOVERED = { ...COMPACT, format: 'recovered' };

describe.each(weierstrassSubjects)('$id', ({ id, row, group, reference, few, check }) => {
  const { p, r, h, G, Fr, base, add, encode } = group;
  const { e, message, at, summing, canChooseSums } = constructions(group, reference);
  const scalarOf = (digest: Uint8Array) => reference.scalarOfMessage(digest, COMPACT);
  const k = seededBelow('nonce', r);

  const itemOf = ({ parts, message, Q }: Constructed, answer, format = 'compact') => ({
    signature: reference.write(parts, format),
    message,
    publicKey: encode(Q, false),
    answer,
  });

  function expectVerdict(list: Constructed[], verdict: boolean): void {
    for (const { parts, message, Q } of list) expect(reference.verifies(parts, scalarOf(message), Q)).toBe(verdict);
    check(
      'verify',
      list.map((each) => itemOf(each, verdict)),
      COMPACT,
    );
  }

  /** Whatever key the reference recovers, or its refusal. */
  function expectRecovery(list: Constructed[]): void {
    const items = list.map((each) => {
      const Q = reference.recover(each.parts, scalarOf(each.message));
      return itemOf(each, Q ? encode(Q) : 'INVALID_SIGNATURE', 'recovered');
    });
    check('recover', items, { prehash: false });
  }

  const changed = (each: Constructed, parts) => ({ ...each, parts: { ...each.parts, ...parts } });

  test('x(R) just above 0, just above each multiple of r, and just below p', () => {
    const starts = range(Number(p / r) + 1).map((j) => BigInt(j) * r + 1n);
    const points = [...few(starts, 2).map((x) => pointFrom(group, x)), pointFrom(group, p - 1n, -1n)];
    const list = points.map((R) => at(R));
    expectVerdict(list, true);
    expectRecovery(list);
    check(
      'verify',
      few(list, 1).map((each) => itemOf(each, true, 'recovered')),
      RECOVERED,
    );
  });

  test('an r that equals x(R) only modulo p', () => {
    const R = pointFrom(group, 1n);
    const list = [at(R, undefined, R.x + p)];
    expectVerdict(list, false);
    expectRecovery(list);
  });

  test('the recovery id is checked', () => {
    const good = at(base(k));
    const ids = [good.parts.id ^ 1, good.parts.id ^ 2, 2 * Number(p / r) + 2, good.parts.id + 0x80, 0xff];
    const others = few(ids, 1).map((id) => changed(good, { id }));
    const items = [itemOf(good, true, 'recovered'), ...others.map((each) => itemOf(each, false, 'recovered'))];
    check('verify', items, RECOVERED);
    expectRecovery(others);
  });

  test('s at each end of its range and on each side of r/2, where only secp256k1 demands a low s by default', () => {
    const list = [1n, r >> 1n, (r >> 1n) + 1n, r - 1n].map((s) => at(base(k), s));
    expectVerdict([list[0], list[3]], true);
    const judged = (high) => [itemOf(list[1], true), itemOf(list[2], high)];
    check('verify', judged(false), { prehash: false, lowS: true });
    check('verify', judged(id !== 'secp256k1'), { prehash: false });
    expectRecovery(few(list.slice(2), 1));
    const lowOnly = list
      .slice(1, 3)
      .map((each, i) => itemOf(each, i ? 'INVALID_SIGNATURE' : encode(each.Q), 'recovered'));
    check('recover', few(lowOnly, 1), { prehash: false, lowS: true });
  });

  test('r or s out of range, though right modulo the order', () => {
    const good = at(pointFrom(group, 1n), 1n);
    const values = (name: string) => [0n, r, good.parts[name] + r, Fr.limit - 1n];
    const list = [
      ...['r', 's'].flatMap((name) => values(name).map((value) => changed(good, { [name]: value }))),
      // Both make the sum the identity, whose x some formulas leave as 0.
      changed(good, { r: 0n, s: 0n }),
      { ...changed(good, { r: 0n }), message: new Uint8Array(32) },
    ];
    expectVerdict(list, false);
    expectRecovery(few(list, 2));
  });

  test('the two halves of the sum are equal, or opposite', () => {
    const parts = reference.signatureAt(base(k), Fr.divide(2n * e, k));
    expectVerdict([{ parts, message, Q: base(Fr.divide(e, parts.r)) }], true);

    // Some formulas leave an operand, or its double, where the identity should be.
    const cancelling = [k, 2n * k].map((multiple) => {
      const parts = reference.signatureAt(base(multiple), Fr.divide(e, k));
      return { parts, message, Q: base(Fr.divide(-e, parts.r)) };
    });
    expectVerdict(cancelling, false);

    // R = [e/s]G, whose key would be the identity; and its negative, whose key is a doubling.
    const keyless = reference.signatureAt(base(k), Fr.divide(e, k));
    expect(reference.recover(keyless, e)).toBeNull();
    expectRecovery([keyless, { ...keyless, id: keyless.id ^ 1 }].map((parts) => ({ parts, message, Q: G })));
  });

  const powers = [60n, BigInt(Fr.bits - 2)].map((bit) => 1n << bit);
  const lambda = row.glv?.eigenvalues[1];

  // [u1]G + [u2]Q for Q = [d]G. Each has a leading digit of 1 in one place, whatever the width of its window.
  const sums = [
    ...powers.flatMap((top) => [1n, -1n].map((d) => [top + 5n, top + (1n << 20n), d])),
    ...[
      [1n, 1n, 1n],
      [2n, 1n, 2n],
      [3n, 1n, -1n],
      [0n, k, 3n],
      [k, k, 1n],
      [k + 1n, k, -1n],
      [k, r - 1n, 5n],
    ],
    ...(lambda ? [1n, -1n].map((sign) => [Fr.mod(lambda * powers[0] + 5n), powers[0], sign * lambda]) : []),
  ];

  if (!canChooseSums) return;

  test('a doubling or the identity midway through the sum', () => {
    expectVerdict(
      few(sums, 6).map(([u1, u2, d]) => summing(u1, u2, base(d))),
      true,
    );
  });

  test('a signature that is good under a rare key is bad under any other spelling of it', () => {
    const items = few(rarePoints(group).slice(0, 3), 1).flatMap((Q) => {
      const good = summing(k, 3n, Q);
      const others = [...unreducedEncodings(group, Q), ...mistaggedEncodings(group, Q)];
      return [
        { ...itemOf(good, true), publicKey: encode(Q) },
        ...others.map((publicKey) => ({ ...itemOf(good, false), publicKey, name: hex(publicKey) })),
      ];
    });
    check('verify', items, COMPACT);
  });

  if (h === 1n) return;

  test('a key or an R outside the subgroup, though the equation holds', () => {
    const small = few(smallPoints(group), 2);
    const items = [...small, ...small.map((T) => add(T, base(5n)))].flatMap((Q) => {
      const forged = summing(k, h, Q);
      return [itemOf(forged, false), { ...itemOf(forged, false), publicKey: encode(Q) }];
    });
    check('verify', items, COMPACT);

    const outside = [...small, ...small.map((T) => add(T, G))].map((R) => ({
      parts: reference.signatureAt(R, k),
      message,
      Q: G,
    }));
    expect(outside.map(({ parts }) => reference.recover(parts, e))).toEqual(outside.map(() => null));
    expectRecovery(outside);
  });
});
