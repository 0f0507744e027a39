/** Hashing to curves (RFC 9380), and the prime-order groups of RFC 9496. The request's context is the tag. */
import {
  BYTE,
  type FamilyShape,
  FLAG,
  MOST_UNIFORM_BYTES,
  SECRET_MESSAGE as message,
  type Operations,
  STATUS,
  secret,
} from '../frame.ts';

const uniform = /* @__PURE__ */ secret(MOST_UNIFORM_BYTES);

export const expandOperations = () =>
  ({ messageExpand: { input: { length: BYTE, message }, output: { uniform } } }) as const satisfies Operations;

/** A message is hashed to two field elements, or with `single` to one. */
export function mapOperations({ size, coordinates }: FamilyShape) {
  const flags = FLAG.single | (coordinates === 4 ? FLAG.montgomery : 0);
  return {
    pointsHash: { input: { message }, output: { point: secret(2 * size) }, flags },
  } as const satisfies Operations;
}

/** An element of ristretto255 or decaf448 is held as any of the Edwards points that stand for it. */
export function ristrettoOperations({ size, coordinates }: FamilyShape) {
  const [point, bytes] = [secret(2 * size), secret(size)];
  /** Projective, or affine and then zeros. Comparisons are sent one at a time: `MOST_ITEMS` may not fit. */
  const sum = secret(coordinates * size);
  return {
    ristrettoHash: { input: { message }, output: { point } },
    ristrettoMap: { input: { uniform }, output: { point: sum }, padded: true },
    ristrettoDecode: { input: { bytes }, output: { point }, declassifies: STATUS.badPublicKey },
    ristrettoEncode: { input: { point: sum }, output: { bytes }, padded: true },
    ristrettoEqual: { input: { left: sum, point: sum }, output: { equal: secret(1) }, padded: true },
  } as const satisfies Operations;
}
