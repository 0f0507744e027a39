/** Signatures that honest signing would never meet, built backwards from the point or the scalars wanted. */
import { seeded, seededBelow, toBigEndian } from '../bytes.ts';
import type { EcdsaReference } from '../reference/ecdsa.ts';
import type { Signature } from '../reference/signature-formats.ts';
import type { Affine, WeierstrassGroup } from '../reference/weierstrass.ts';

/** `parts` signs the digest `message`, or claims to, under the key Q. */
export interface Constructed {
  readonly parts: Signature;
  readonly message: Uint8Array;
  readonly Q: Affine;
}

const LONGEST_DIGEST = 64;

/** Beyond this many spare bits in r, too few scalars are digests for a search to find one. */
const MOST_SPARE_BITS = 9;

export function constructions(group: WeierstrassGroup, reference: EcdsaReference) {
  const { r, G, Fr, base, add, multiply, remember } = group;
  const spareBits = Fr.bits - 8 * LONGEST_DIGEST;

  /** The longest digest that reads as e. */
  const digestOf = (e: bigint) => toBigEndian(e << BigInt(Math.max(0, -spareBits)), LONGEST_DIGEST);
  const isDigest = (e: bigint) => e >> BigInt(8 * LONGEST_DIGEST) === 0n;

  const message = seeded('digest', 32);
  const e = reference.scalarOfMessage(message, { prehash: false });

  /** With this R and s, under the one key that fits. The signature may claim another x than R's. */
  function at(R: Affine, s = seededBelow('s', r), x = R.x): Constructed {
    const parts = reference.signatureAt({ ...R, x }, s);
    return { parts, message, Q: reference.keyFor(R, parts, e) };
  }

  /** Raises u1, if r is longer than any digest, until the message that [u1]G + [u2]Q signs is one. */
  const search = remember('signed sum', (start, u2, x, y) => {
    const inverse = Fr.invert(u2);
    let [u1, R] = [start, add(base(start), multiply(u2, { x, y }))];
    while (!R || R.x % r === 0n || !isDigest(Fr.mod(u1 * R.x * inverse))) [u1, R] = [u1 + 1n, add(R, G)];
    return [u1, R.x, R.y];
  });

  /** One whose verification computes [u1]G + [u2]Q, for any Q. */
  function summing(start: bigint, u2: bigint, Q: Affine): Constructed {
    const [u1, x, y] = search(start, u2, Q.x, Q.y);
    const s = Fr.divide(x, u2);
    return { parts: reference.signatureAt({ x, y }, s), message: digestOf(Fr.mod(u1 * s)), Q };
  }

  return { e, message, digestOf, isDigest, at, summing, canChooseSums: spareBits <= MOST_SPARE_BITS };
}
