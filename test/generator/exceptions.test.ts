/** The claims on which the curves without a complete law rest, tried on every point of a toy curve of their kind. */
import { describe, expect, test } from 'vitest';
import { dedicatedFormulas, quadDedicatedFormulas } from '../../native/generator/formulas/dedicated.ts';
import { edwardsFormulas } from '../../native/generator/formulas/edwards.ts';
import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import { isogenyFormulas } from '../../native/generator/formulas/isogeny.ts';
import { modularPower, modulo, times } from '../../native/generator/integers.ts';
import { withPartsInLanes } from '../../research/generator/parts-in-lanes.ts';
import { evaluateQuadratic } from './judge.ts';

// As for Bos et al.: p = 3 mod 4, a = −1, d a square, and 4r points, two of them at infinity.
const [p, d, r] = [59n, 5n, 13n];
const A = modulo(-4n * d - 2n, p);

const divide = (a, b) => modulo(a * modularPower(modulo(b, p), p - 2n, p), p);
const residues = times(Number(p), BigInt);
const pointsOf = (a, d) =>
  residues.flatMap((x) =>
    residues.filter((y) => modulo(a * x * x + y * y - 1n - d * x * x * y * y, p) === 0n).map((y) => [x, y]),
  );
const extended = ([x, y], z = 7n) => [x, y, 1n, x * y].map((value) => modulo(value * z, p));
const affine = ([X, Y, Z]) => (Z === 0n ? null : [divide(X, Z), divide(Y, Z)]);

const serial = [...edwardsFormulas(), ...dedicatedFormulas(), ...isogenyFormulas({ a: -1 })];

function call(name, inputs, mask = false, formulas = serial) {
  const read = ({ parameter, field }) => (formulas === serial ? [inputs[parameter][field]] : inputs[parameter]);
  return evaluate(
    formulas.find((formula) => formula.name === name),
    p,
    read,
    mask,
  ).flat();
}

const unified = (P, Q) => call('point_add_cached', { p: P, q: call('point_to_cached', { p: Q, constant: [2n * d] }) });
const timesFour = (P) => call('point_double', { p: call('point_double', { p: P }) });

const points = pointsOf(-1n, d);
const subgroup = [...new Map(points.map((P) => affine(timesFour(extended(P)))).map((P) => [String(P), P])).values()];
const sum = (P, Q) => affine(unified(extended(P), extended(Q, 3n)));

test('two doublings take every affine point into the subgroup', () => {
  expect(points.length).toBe(Number(4n * r - 2n));
  expect(subgroup).not.toContain(null);
  expect(subgroup.length).toBe(Number(r));
});

test('the unified addition has no exception in the subgroup, and has some outside it', () => {
  expect(subgroup.flatMap((P) => subgroup.map((Q) => sum(P, Q)))).not.toContain(null);
  expect(points.flatMap((P) => points.map((Q) => sum(P, Q)))).toContain(null);
});

describe.each([
  ['serial', serial],
  ['quad', quadDedicatedFormulas()],
])('the %s dedicated addition', (_, formulas) => {
  test('fails in the subgroup exactly on equal points', () => {
    for (const Q of subgroup) {
      const q = call('point_to_dedicated', { p: extended(Q, 3n) }, false, formulas);
      const sums = subgroup.map((P) => affine(call('point_add_dedicated', { p: extended(P), q }, false, formulas)));
      expect(sums).toEqual(subgroup.map((P) => (P === Q ? null : sum(P, Q))));
    }
  });
});

test('a dedicated addend can be negated, and made a unified one', () => {
  for (const Q of subgroup) {
    const q = call('point_to_dedicated', { p: extended(Q, 3n) });
    const cached = call('dedicated_to_cached', { q, constant: [d] });
    const negative = [modulo(-Q[0], p), Q[1]];
    for (const P of subgroup) {
      const difference = affine(call('point_add_signed_dedicated_xyz', { p: extended(P), q }, true));
      expect(difference).toEqual(String(P) === String(negative) ? null : sum(P, negative));
      expect(affine(call('point_add_cached', { p: extended(P), q: cached }))).toEqual(sum(P, Q));
    }
  }
});

test("the isogeny after its dual is multiplication by 4 on every point of the signer's curve", () => {
  const c = residues.find((x) => modulo(x * x - A + 2n, p) === 0n);
  const signerD = divide(A + 2n, A - 2n);
  const twice = (P) => call('signer_add', { p: P, q: P, constant: [signerD] });
  const signers = pointsOf(1n, signerD);
  expect(signers.length).toBe(Number(4n * r));
  for (const P of signers) {
    const image = call('point_from_signer', { p: extended(P), constant: [divide(4n, c)] });
    expect(affine(call('point_to_signer', { p: image, constant: [c] }))).toEqual(affine(twice(twice(extended(P)))));
  }
});

test('putting the parts of F_p[i] in lanes keeps the meaning of a formula', () => {
  const read = ({ parameter, field }) => [[BigInt(3 * field + 5 * parameter.length), BigInt(7 * field + 2)]];
  const inLanes = ([parts]) => [...parts, ...parts];
  for (const formula of serial) {
    expect(evaluate(withPartsInLanes(formula), p, (place) => inLanes(read(place)), true)).toEqual(
      evaluateQuadratic(formula, p, read, true).map(inLanes),
    );
  }
});
