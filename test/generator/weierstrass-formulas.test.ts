/** The Weierstrass formulas' meaning, on every point and pair of points of toy curves, against the affine law. */
import { describe, expect, test } from 'vitest';
import { completeFormulas } from '../../native/generator/formulas/complete.ts';
import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import { jacobianFormulas } from '../../native/generator/formulas/jacobian.ts';
import { octetFormulas } from '../../native/generator/formulas/octet.ts';
import { comparedFormulas } from '../../research/generator/weierstrass-formulas.ts';
import { findToyCurve } from '../support/toy-curves.ts';

const toys = [
  ['general', 43, 2, 1],
  ['general', 43, 2, 4],
  ['minusThree', 43, -3, 1],
  ['minusThree', 43, -3, 2],
  ['zero', 43, 0, 1],
  ['zero', 43, 0, 4],
] as const;

describe.each(toys)('%s, mod %i, a = %i, cofactor %i', (shape, p, a, h) => {
  const { b, points, mod, inverses, add, negate } = findToyCurve(p, a, h);
  const formulas = [
    ...completeFormulas(shape),
    ...jacobianFormulas(shape),
    ...comparedFormulas(shape),
    ...octetFormulas(),
  ];
  const call = (name, inputs, mask = false) => {
    const lanesOf = ({ parameter, field }) =>
      name.startsWith('octet') ? inputs[parameter] : [inputs[parameter][field] ?? 0];
    const formula = formulas.find((each) => each.name === name);
    return evaluate(formula, BigInt(p), (place) => lanesOf(place).map((x) => BigInt(mod(x))), mask)
      .flat()
      .map(Number);
  };

  const NOTHING = 'no point';
  const homogeneous = (P, z) => (P ? [P.x * z, P.y * z, z] : [0, z, 0]);
  const jacobian = ({ x, y }, z) => [x * z ** 2, y * z ** 3, z, a * z ** 4];
  const fromHomogeneous = ([X, Y, Z]) =>
    Z ? { x: mod(X * inverses[Z]), y: mod(Y * inverses[Z]) } : X === 0 && Y !== 0 ? null : NOTHING;
  const fromJacobian = ([X, Y, Z]) => (Z ? { x: mod(X * inverses[Z] ** 2), y: mod(Y * inverses[Z] ** 3) } : null);

  /** The pairs and signs for which the two disagree. */
  const disagreements = (left, right, actual, expected) =>
    left.flatMap((P) =>
      right.flatMap((Q) =>
        [false, true]
          .filter((minus) => JSON.stringify(actual(P, Q, minus)) !== JSON.stringify(expected(P, minus ? negate(Q) : Q)))
          .map((minus) => [P, Q, minus]),
      ),
    );

  const all = [null, ...points];
  const k = [a, shape === 'minusThree' ? b : 3 * b];
  const completeSum = (P, Q) => (add(P, negate(Q))?.y === 0 ? NOTHING : add(P, Q));

  test('a complete addition is right, but gives (0 : 0 : 0) exactly where P - Q has order 2', () => {
    const full = (P, Q, minus) =>
      call('point_add_complete', { p: homogeneous(P, 5), q: homogeneous(minus ? negate(Q) : Q, 7), k });
    const mixed = (P, Q, minus) => call('point_add_affine_complete', { p: homogeneous(P, 5), q: [Q.x, Q.y], k }, minus);
    expect(disagreements(all, all, (...given) => fromHomogeneous(full(...given)), completeSum)).toEqual([]);
    expect(disagreements(all, points, (...given) => fromHomogeneous(mixed(...given)), completeSum)).toEqual([]);
    const orderTwo = points.filter(({ y }) => y === 0);
    expect(orderTwo.length > 0).toBe(h > 1);
    for (const T of orderTwo) expect(full(add(points[0], T), points[0], false)).toEqual([0, 0, 0]);
  });

  test('doublings have no exception, nor has the way through Jacobian coordinates', () => {
    for (const P of all) {
      expect(fromHomogeneous(call('point_double_complete', { p: homogeneous(P, 5), k }))).toEqual(add(P, P));
      const [X, Y] = call('point_to_jacobian', { p: homogeneous(P, 5) }, P === null);
      const Z = P ? 5 : 0;
      const twice =
        shape === 'zero'
          ? call('point_double', { p: [X, Y, Z] })
          : call('point_double_ready', { p: call('point_ready', { p: [X, Y, Z], a: [a] }) });
      const p4 = call('point_to_homogeneous', { p: call('point_double', { p: twice }) });
      expect(fromHomogeneous(p4)).toEqual(add(add(P, P), add(P, P)));
    }
  });

  const dedicatedSum = (P, Q) => (!P || P.x === Q.x ? null : add(P, Q));
  const doubleAndAdd = (P, Q) => dedicatedSum(dedicatedSum(P, Q), P);

  test('a dedicated addition is right, or gives Z = 0 at each of its exceptions', () => {
    const run = (name) => (P, Q, minus) => fromJacobian(call(name, { p: jacobian(P, 5), q: [Q.x, Q.y] }, minus));
    const scaled = (P, Q, minus) => {
      const [X, Y, Z] = call('point_add_scaled', { p: jacobian(P, 15).with(2, 5), q: [Q.x, Q.y], z: [3] }, minus);
      return fromJacobian([X, Y, mod(3 * Z)]);
    };
    const running = (P, Q, minus) => {
      const s = call('running_sum_add', { s: [...jacobian(P, 5).slice(0, 2), 25, 125], q: [Q.x, Q.y] }, minus);
      return s[2] ? fromHomogeneous(call('running_sum_end', { s })) : null;
    };
    for (const actual of [run('point_add_affine'), scaled, running])
      expect(disagreements(points, points, actual, dedicatedSum)).toEqual([]);
    expect(disagreements(points, points, run('point_double_add'), doubleAndAdd)).toEqual([]);
  });

  test('an affine addition takes its gap out of a shared inverse', () => {
    for (const P of points) {
      for (const Q of points.filter(({ x }) => x !== P.x)) {
        const constant = { p: [P.x, P.y], q: [Q.x, Q.y] };
        const [gaps] = call('affine_gather_gap', { gaps: [5], ...constant });
        for (const minus of [false, true]) {
          const [x, y, inverse] = call('affine_add', { s: [0, 0, inverses[gaps], 5], ...constant }, minus);
          expect([{ x, y }, inverse]).toEqual([add(P, minus ? negate(Q) : Q), inverses[5]]);
        }
      }
    }
  });

  test('the chain gives the odd multiples, until Z = 0', () => {
    for (const P of points) {
      let c = call('chain_begin', { p: jacobian(P, 5) });
      let [z, expected] = [mod(5 * c[4]), add(P, P) && P];
      for (let i = 0; i < 8; i++, c = call('chain_next', { c }), z = mod(z * c[4])) {
        expect(fromJacobian([c[0], c[1], z])).toEqual(expected);
        expected = expected && dedicatedSum(expected, add(P, P));
      }
    }
  });

  if (shape !== 'minusThree') return;

  test("Bos et al.'s own listings, and their masked additions of any two points", () => {
    const run = (name) => (P, Q, minus) =>
      fromJacobian(call(name, { p: jacobian(P, 5), q: [...jacobian(Q, 7).slice(0, 3), 49, 343] }, minus));
    expect(disagreements(points, points, run('bos_add'), dedicatedSum)).toEqual([]);
    expect(disagreements(points, points, run('bos_double_add'), doubleAndAdd)).toEqual([]);
    for (const P of points) expect(fromJacobian(call('bos_double', { p: jacobian(P, 5) }))).toEqual(add(P, P));
    for (const P of all) {
      const p = call('bos_double_homogeneous', { p: homogeneous(P, 5) }, P === null);
      expect(fromHomogeneous(call('point_to_homogeneous', { p }))).toEqual(add(P, P));
    }
    for (const [suffix, z] of [
      ['_affine', 1],
      ['', 7],
    ]) {
      const masked = (P, Q, minus) => {
        const m = call(`bos_meet${suffix}`, { p: jacobian(P, 5), q: jacobian(minus ? negate(Q) : Q, z) });
        return fromJacobian(call(`bos_finish${suffix}`, { p: jacobian(P, 5), m }, m[2] !== 0 || m[3] !== 0));
      };
      expect(disagreements(points, points, masked, add)).toEqual([]);
    }
  });

  test('the formulas in eight lanes are the complete ones, and keep their extra coordinates', () => {
    const constant = [1, 1, 1, b * inverses[2], 1, 1, 1, b * inverses[2]];
    const lanesOf = ([X, Y, Z]) => call('octet_enter', { a: [X, Y, Z, Z, X, Y, Z, Z], constant });
    const read = (lanes) => (String(lanes) === String(lanesOf(lanes)) ? fromHomogeneous(lanes) : 'inconsistent');
    const sum = (P, Q, minus) =>
      read(call('octet_add', { p: lanesOf(homogeneous(P, 5)), q: lanesOf(homogeneous(Q, 7)), constant }, minus));
    expect(disagreements(all, all, sum, completeSum)).toEqual([]);
    for (const P of all) expect(read(call('octet_double', { p: lanesOf(homogeneous(P, 5)) }))).toEqual(add(P, P));
  });
});
