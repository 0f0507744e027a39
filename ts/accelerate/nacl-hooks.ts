/**
 * What the spliced source of TweetNaCl's ports calls. They hold points and scalars as bytes. A hook writes what the
 * package's own code would and gives true, or writes nothing: then that code runs. No secret's value decides which.
 */
import { isBytes, lengthOf, plainView } from '../bytes.ts';
import type { EdwardsCurve, EdwardsPoint, MontgomeryCurve } from '../types.ts';
import { attempting, type Tell, wiping } from './attempt.ts';

const SIZE = 32;

/** The low-level functions take any array, of any length. This throws for all but enough bytes. */
function view(bytes: unknown, start = 0, end = start + SIZE): Uint8Array {
  if (!isBytes(bytes) || lengthOf(bytes) < end) throw new TypeError();
  return plainView(bytes).subarray(start, end);
}

function write(output: unknown, bytes: Uint8Array): true {
  view(output).set(bytes);
  return true;
}

export function hooksFor(tell: Tell = () => {}) {
  const attempt = attempting(tell);
  return {
    /** The kernel refuses an all-zero result, which comes from a `u` of small order whatever the key. */
    ladder: (x25519: () => MontgomeryCurve, output: unknown, key: unknown, u: unknown, isBase: boolean) =>
      attempt(x25519, (curve) =>
        wiping(isBase ? curve.getPublicKey(view(key)) : curve.deriveSecret(view(key), view(u)), (product) =>
          write(output, product),
        ),
      ),

    /** Writes the encoding of [k]B, for any 32 bytes k. */
    baseMultiple: (ed25519: () => EdwardsCurve, output: unknown, k: unknown) =>
      attempt(ed25519, ({ Point, Scalar }) =>
        wiping(Scalar.reduce(view(k)), (scalar) => write(output, Point.BASE.multiply(scalar).toBytes())),
      ),

    /** It takes canonical encodings only. */
    decode: (ed25519: () => EdwardsCurve, key: unknown) => attempt(ed25519, ({ Point }) => Point.fromBytes(view(key))),

    /** Writes the encoding of [S]B − [h]A, which the package compares with R. S may be any 32 bytes, and h is below r. */
    commitment: (ed25519: () => EdwardsCurve, output: unknown, A: EdwardsPoint, h: unknown, signed: unknown) =>
      attempt(ed25519, ({ Point, Scalar }) => {
        const S = Scalar.reduce(view(signed, SIZE));
        return write(output, Point.msm([Point.BASE, A.negate()], [S, view(h)]).toBytes());
      }),

    /** `signed` is a signature and then its message. The kernel's rules are the stricter, so only true is an answer. */
    xeddsaVerifies: (x25519: () => MontgomeryCurve, signed: unknown, length: number, key: unknown) =>
      attempt(x25519, (curve) => curve.verify(view(signed, 0, 2 * SIZE), view(signed, 2 * SIZE, length), view(key))),
  };
}
