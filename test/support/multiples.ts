/** What test/vectors/scalarmult.json would hold for a row that it lacks, from the BigInt references. */
import type { CurveRow, EdwardsRow, MontgomeryRow, WeierstrassRow } from '../../native/generator/curves.ts';
import { hex, range, seeded, seededBelow, toBytes } from './bytes.ts';
import { birationalGroupOf, groupOf } from './reference/group.ts';
import { keyExchange } from './reference/key-exchange.ts';
import { weierstrassGroup } from './reference/weierstrass.ts';
import { smallPoints } from './weierstrass/points.ts';

/** The calls of a group whose `torsion` starts with the identity. `show` gives a point as the file has it. */
function common({ id, r, h, glv }, { base, add, multiply, torsion, show }) {
  const random = (label: string) => 1n + seededBelow(`${id} ${label}`, r - 1n);
  const multiple = (k: bigint, P) => ({ k, P: show(P), kP: show(multiply(k, P)) });
  const ofBase = [1n, 2n, r - 1n, r - 2n, r / 2n, r / 2n + 1n, random('first'), random('second')];
  const mixed = (i: number) => add(base(random(`mixed ${i}`)), torsion.at(i));
  return {
    cases: [
      ...ofBase.map((k) => multiple(k, base(1n))),
      ...range(4).map((i) => multiple(random(`scalar ${i}`), base(random(`point ${i}`)))),
    ],
    // The product stays outside the subgroup, since its scalar is 1 mod h.
    ...(h > 1n && { mixed_order: [1, -1].map((i) => multiple(h * (random(`odd ${i}`) / h) + 1n, mixed(i))) }),
    // The references do not split scalars, so the tests hold the parts only to their sum and their bounds.
    ...(glv && { eigen_images: glv.eigenvalues.map((k: bigint) => show(base(k))), decompositions: [] }),
  };
}

const onEdwards = ({ base, torsion }, show) => ({
  ...{ base, torsion, show },
  add: (P, Q) => P.add(Q),
  multiply: (k: bigint, P) => P.multiply(k),
});

const orderOf = (isKilledBy: (k: bigint) => boolean) => range(8, 1).find((k) => isKilledBy(BigInt(k)));

const coordinates = (P) => P && [P.x, P.y];

function weierstrass(row: WeierstrassRow) {
  const group = weierstrassGroup(row);
  const { G, add, multiply } = group;
  const torsion = [null, ...smallPoints(group)];
  const multiples = common(row, { ...group, torsion, show: coordinates });
  if (row.h === 1n) return multiples;
  const Q = add(G, torsion.find((T) => T?.y === 0n) ?? torsion[1]);
  return {
    ...multiples,
    small_order: torsion.map((T) => ({ order: orderOf((k) => multiply(k, T) === null), P: coordinates(T) })),
    exceptional_pair: { P: coordinates(G), Q: coordinates(Q), sum: coordinates(add(G, Q)) },
  };
}

function edwards(row: EdwardsRow) {
  const group = groupOf(row);
  const order = (T) => orderOf((k) => T.multiply(k).is0());
  const atInfinity = group.torsion.filter((T) => !T.isAffine());
  const small = group.torsion.filter((T) => T.isAffine()).map((T) => ({ order: order(T), P: coordinates(T) }));
  const multiples = { ...common(row, onEdwards(group, coordinates)), small_order: small };
  if (group.isComplete) return multiples;
  const [P, Q] = [group.base(1n), group.base(1n).add(atInfinity[0])];
  return {
    ...multiples,
    orders_at_infinity: atInfinity.map(order).sort(),
    exceptional_pair: { P: coordinates(P), Q: coordinates(Q), sum: coordinates(P.add(Q)) },
  };
}

function montgomery(row: MontgomeryRow) {
  const { id, p, r, h } = row;
  const group = birationalGroupOf(row);
  const { size, ladder, deriveSecret } = keyExchange(row);
  const multiples = common(row, onEdwards(group, group.uOf));
  const small = new Set<bigint>([...group.torsion.map(group.uOf), 1n, p - 1n]);
  const onTwist = range(32)
    .map((i) => seededBelow(`${id} twist ${i}`, p))
    .filter((u) => ladder(h * r, u) !== 0n);
  const clamped = multiples.cases.slice(-5).map(({ P }, i) => {
    const [scalar, u] = [seeded(`${id} clamped ${i}`, size), toBytes(P, size)];
    return { scalar: hex(scalar), u: hex(u), out: hex(deriveSecret(scalar, u)) };
  });
  return {
    ...multiples,
    // The ladder gives 0 for the identity and for the point of order 2 alike.
    small_order: [...small].map((P) => ({ order: 2 * orderOf((k) => ladder(k, P) === 0n), P })),
    twist: multiples.cases.slice(-2).map(({ k }, i) => ({ k, P: onTwist[i], kP: ladder(k, onTwist[i]) })),
    ...(row.clamp && { clamped }),
  };
}

export const referenceMultiples = (row: CurveRow) => ({ weierstrass, edwards, montgomery })[row.form](row);
