/** Calls that reach every method of a curve's engines, for one item and in lanes. Their results are the same everywhere. */
import { createHash } from 'node:crypto';

const ITEMS = 64;

export const digestOf = (results) =>
  createHash('sha256')
    .update(JSON.stringify(results, (_, value) => (value instanceof Uint8Array ? [...value] : value)))
    .digest('hex');

/** Keys with zeros at both ends, which are in range whichever end a curve reads first. */
export const secretKeysOf = (count, length = 32) =>
  Array.from({ length: count }, (_, i) => {
    const key = createHash('shake256', { outputLength: length }).update(`${i}`).digest();
    return key.fill(0, 0, 2).fill(0, key.length - 2);
  });

/** `group` is the curve's entry under curvelanes/group, if it has one. */
export function work(curve, group, secretKeys = secretKeysOf(ITEMS)) {
  const publicKeys = curve.getPublicKeyEach(secretKeys);
  const pairs = secretKeys.map((secretKey, i) => ({ secretKey, publicKey: publicKeys.at(i - 1) }));
  const items = secretKeys.map((secretKey, i) => ({
    message: publicKeys[0],
    publicKey: publicKeys[i],
    signature: curve.sign(publicKeys[0], secretKey),
  }));
  const [{ signature, message, publicKey }] = items;
  const results = [
    publicKeys,
    curve.getPublicKey(secretKeys[0]),
    curve.deriveSecretEach(pairs),
    curve.deriveSecret(secretKeys[1], publicKey),
    curve.verifyEach(items),
    curve.verify(signature, message, publicKey),
    curve.verify(signature, message, curve.preparePublicKey(publicKey, { precompute: true })),
  ];
  // This is enough to earn a wide table.
  const repeated = curve.preparePublicKey(publicKey);
  results.push(secretKeys.map((secretKey) => curve.deriveSecret(secretKey, repeated)));
  results.push(curve.verify(signature, message, repeated));
  const { Point } = curve;
  if (Point.msm) {
    const points = publicKeys.map((bytes) => Point.fromBytes(bytes));
    const scalars = points.map((_, i) => 3n ** 60n + BigInt(i));
    const all = [...Point.multiplyEach(points, scalars), points[0].multiply(scalars[0]), Point.msm(points, scalars)];
    results.push([...all, points[0].add(points[1])].map((point) => point.toBytes()));
  }
  if (group) {
    const points = [...group.hashToCurveEach(publicKeys, { dst: 'a' }), group.hashToCurve(publicKey, { dst: 'b' })];
    results.push(points.map((point) => point.toBytes()));
  }
  return digestOf(results);
}
