/**
 * How much of a test each curve gets. Every curve meets its known answers and each kind of edge case on every kernel,
 * but the whole of each list on all of them takes too long for `npm test`: that is `npm run test:deep`.
 */
import { seeded } from './bytes.ts';

export const EVERYTHING = process.env.CURVELANES_TEST_DEPTH === 'all';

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
