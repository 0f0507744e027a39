/**
 * Which curves a suite takes, and how much of a test each gets. `npm test` takes one curve of each kind. The suite
 * `curves` gives every curve each kind of edge case, and `deep` gives it the whole of each list.
 */
import { seeded } from './bytes.ts';

export const EVERYTHING = process.env.CURVELANES_TEST_DEPTH === 'all';

export const QUICK = process.env.CURVELANES_TEST_DEPTH === 'quick';

/** For a kernel that is modelled, and so far slower. */
const LEAST = process.env.CURVELANES_TEST_DEPTH === 'least';

const FOREMOST = ['x25519', 'ed25519'];

export const isDeep = (id: string): boolean => EVERYTHING || (!LEAST && FOREMOST.includes(id));

/** With the deep curves, these have each rule for keys, each relation between lengths, and the longest records. */
const REPRESENTATIVES = LEAST
  ? FOREMOST
  : ['x448', 'ed448', 'm512mers', 'ed256mont', 'ted127', 'secp224k1', 'secp256k1'];

/** Whether to test on this curve what the curves of its kind share, such as the handling of arguments. */
export const isRepresentative = ({ id }: { id: string }): boolean => isDeep(id) || REPRESENTATIVES.includes(id);

/** With the representatives, these have each shape of Weierstrass equation and field, and a cofactor. */
const OTHER_KINDS = ['p256', 'wei25519', 'brainpoolP256r1', 'custom, 161 bits, h = 8'];

/** All the curves; or in `npm test`, one of each kind. */
export const inThisSuite = <Curve extends { id: string }>(curves: readonly Curve[]): Curve[] =>
  curves.filter((curve) => !QUICK || isRepresentative(curve) || OTHER_KINDS.includes(curve.id));

/** The whole list; or in `npm test`, the items with these names, each of which must be there. */
export function quickly<Item>(list: readonly Item[], names: string[], nameOf = (item): string => item): Item[] {
  const missing = names.filter((name) => !list.some((item) => nameOf(item) === name));
  if (missing.length > 0) throw new Error(`the list has no ${missing.join(', ')}`);
  return list.filter((item) => !QUICK || names.includes(nameOf(item)));
}

export function depthOf(id: string) {
  return {
    /** The whole list on a deep curve, and otherwise `most` evenly spaced items, which differ from curve to curve. */
    some<Item>(list: readonly Item[], most: number): Item[] {
      if (isDeep(id) || list.length <= most) return [...list];
      const offset = seeded(id, 1)[0] / 256;
      return Array.from({ length: most }, (_, i) => list[Math.floor(((i + offset) * list.length) / most)]);
    },
    /** The value for a deep curve, for another representative one, or for the rest. */
    byDepth<Value>(deep: Value, representative: Value, rest: Value = representative): Value {
      if (isDeep(id)) return deep;
      return isRepresentative({ id }) ? representative : rest;
    },
  };
}
