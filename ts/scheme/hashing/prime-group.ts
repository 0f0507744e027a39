/** A group of prime order, as a protocol inside the library sees it: the public object, and what that does not show. */
import type { CurveContext } from '../../call/context.ts';
import type { Bytes } from '../../types.ts';
import type { RistrettoPoint, RistrettoPointClass } from '../ristretto/types.ts';
import type { Target } from './suite.ts';
import type { Hashing } from './types.ts';

/** A Weierstrass point has all of this too. */
export type Element = RistrettoPoint;

export interface PrimeGroup extends Target, Hashing<Element> {
  readonly Point: Omit<RistrettoPointClass, 'fromUniformBytes'>;
  /** This has the operation that makes a scalar from a seed. */
  readonly seeds: CurveContext;
  /** Works in lanes, on bytes that are no longer than an element's short encoding. Any that encode none give `null`. */
  decodeEach(list: readonly Uint8Array[]): (Element | null)[];
  /** Works in lanes. No element may be the identity. */
  encodeEach(elements: readonly Element[]): Bytes[];
}

/** This finds a group from its public object. A curve with a cofactor has `undefined`. */
export const primeGroups = /* @__PURE__ */ new WeakMap<object, PrimeGroup | undefined>();
