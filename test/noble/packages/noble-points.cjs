/** The cases that `@noble/ed25519` and `@noble/secp256k1` share, in the dialects of every release. */
const { each, record } = require('./record.cjs');

module.exports = async (noble, { n, scalars, encodings }) => {
  const Projective = noble.ExtendedPoint ?? noble.ProjectivePoint ?? noble.utils._JacobianPoint ?? noble.Point;
  const Point = noble.Point ?? Projective;
  const Q = Point.fromHex(encodings[0]);
  const projective = (point) => (point instanceof Projective ? point : Projective.fromAffine(point));
  const unsafe = (point, k) =>
    point.multiplyUnsafe ? point.multiplyUnsafe(k) : (point.mul ?? point.multiply).call(point, k, false);

  for (const [name, point] of Object.entries({ base: Point.BASE, affine: Q, sum: Q.add(Q) })) {
    await each(`secret multiply ${name}`, scalars, (k) => point.multiply(k));
    await each(`multiply ${name}, strangely`, [0n, n, -1n, 5, '5', undefined], (k) => point.multiply(k));
    await each(`multiplyUnsafe ${name}`, [...scalars, 0n, n], (k) => unsafe(projective(point), k));
  }
  await record('public decode', () => Point.fromHex(encodings[0]));
  for (const flag of [true, false]) await each(`decode ${flag}`, encodings, (point) => Point.fromHex(point, flag));
  for (const [i, k] of [scalars[0], scalars.at(-2)].entries()) {
    await each(`multiply ${i}`, encodings, (point) => Point.fromHex(point).multiply(k));
    await each(`multiplyUnsafe ${i}`, encodings, (point) => unsafe(projective(Point.fromHex(point)), k));
  }
  await record('multiply the identity', () => Point.ZERO.multiply(scalars[0]));
  const { x, y } = Q;
  const strange = [
    [x, y, 1n, 1n],
    [x, x, 1n, x * x],
    [x, y, 0n, 0n],
    [0n, 0n, 0n, 0n],
  ];
  await each('multiply a strange point', strange, (values) => new Point(...values).multiply(scalars[0]));
  await each('multiplyUnsafe a strange point', strange, (values) => unsafe(new Projective(...values), scalars[0]));
  await record('a window that is refused', () => noble.utils.precompute(3, Q));
};
