/** A group of prime order, as a protocol inside the library sees it: the public object, and what that does not show. */
import type { CurveContext } from '../../call/context.ts';
import type { Bytes } from '../../types.ts';
import type { RistrettoPoint, RistrettoPointClass } from '../ristretto/types.ts';
import type { Target } from './suite.ts';
import type { Hashing } from './types.ts';

/** A Weierstrass point has all of this too. */
export type Element = RistrettoPoint;

export interface PrimeGroup extends Target<Element>, Hashing<Element> {
  readonly Point: Omit<RistrettoPointClass, 'fromUniformBytes'>;
  /** Has the operation that makes a scalar from a seed. */
  readonly seeds: CurveContext;
  /** In lanes. Bytes that are not an element's one short encoding give `null`. */
  decodeEach(list: readonly Uint8Array[]): (Element | null)[];
  /** In lanes. No element is the identity. */
  encodeEach(elements: readonly Element[]): Bytes[];
}

/** By the public object. A curve with a cofactor has `undefined`. */
export const primeGroups = /* @__PURE__ */ new WeakMap<object, PrimeGroup | undefined>();
