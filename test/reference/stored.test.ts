/** A new row needs no stored answers, so nothing else would notice if a curve lost its own. */
import { expect, test } from 'vitest';
import { curves } from '../../native/generator/curves.ts';
import { referenceMultiples } from '../support/multiples.ts';
import { elementOf, hasFrozenVector, multiplesOn, STORED_CURVES } from '../support/vectors.ts';

const stored = curves.filter(({ id }) => STORED_CURVES.includes(id));

test("PARI/GP's multiples are for 79 rows of the table", () => {
  expect([STORED_CURVES.length, stored.length]).toEqual([79, 79]);
});

test('each of those with a scheme in docs/schemes.md has its frozen vector', () => {
  const own = stored.filter(
    ({ id, form, status }) => form !== 'weierstrass' && (status === 'research' || id === 'x448'),
  );
  expect(stored.filter(hasFrozenVector)).toEqual(own);
});

const plain = (point) => String(Array.isArray(point) ? point.map(elementOf) : point && BigInt(point));

/** All that does not depend on a choice of random numbers. */
const summaryOf = ({ curve: _, ...known }) => ({
  kinds: Object.keys(known).sort(),
  cases: known.cases.length,
  edges: known.cases.slice(0, 6).map(({ k, P, kP }) => [k, P, kP].map(plain)),
  small: known.small_order?.map(({ order, P }) => `${order} ${plain(P)}`).sort(),
  atInfinity: known.orders_at_infinity,
  images: known.eigen_images?.map(plain),
});

const KINDS = ['p256', 'secp256k1', 'wei25519', 'ed25519', 'ed256mont', 'ted127', 'x25519', 'm256mont'];

test.each(stored.filter(({ id }) => KINDS.includes(id)))('the references could stand in for those of $id', (row) => {
  expect(summaryOf(referenceMultiples(row))).toEqual(summaryOf(multiplesOn(row.id)));
});
