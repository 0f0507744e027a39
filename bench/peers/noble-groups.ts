/** noble's hashes to curves, and its ristretto255 and decaf448. */
import { decaf448, decaf448_hasher, ed448_hasher } from '@noble/curves/ed448.js';
import { ed25519_hasher, ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { p256_hasher, p384_hasher, p521_hasher } from '@noble/curves/nist.js';
import { secp256k1_hasher } from '@noble/curves/secp256k1.js';
import { DST, type GroupInput } from '../inputs.ts';
import type { Library, Prepare } from './peer.ts';

type Groups = Library<Prepare<GroupInput>>;

interface Element {
  multiply(scalar: bigint): Element;
  toBytes(): Uint8Array;
}

interface ElementClass {
  readonly Fn: { fromBytes(bytes: Uint8Array): bigint };
  fromBytes(bytes: Uint8Array): Element;
}

interface Hasher {
  hashToCurve(message: Uint8Array, options: { DST: string }): Element;
  deriveToCurve?(bytes: Uint8Array): Element;
}

const hashing = (id: string, hasher: Hasher): Groups => ({
  [`${id} hashToCurve`]: (input) => () => hasher.hashToCurve(input.message, { DST }).toBytes(),
});

function primeOrder(id: string, Point: ElementClass, hasher: Hasher): Groups {
  const derive = hasher.deriveToCurve;
  if (!derive) throw new Error(`noble's ${id} has no deriveToCurve`);
  return {
    ...hashing(id, hasher),
    [`${id} multiply`]: (input) => {
      const scalar = Point.Fn.fromBytes(input.scalar);
      return () => Point.fromBytes(input.element).multiply(scalar).toBytes();
    },
    [`${id} fromUniformBytes`]: (input) => () => derive(input.uniform).toBytes(),
  };
}

export const nobleGroups: Groups = {
  ...hashing('p256', p256_hasher),
  ...hashing('p384', p384_hasher),
  ...hashing('p521', p521_hasher),
  ...hashing('secp256k1', secp256k1_hasher),
  ...hashing('ed25519', ed25519_hasher),
  ...hashing('ed448', ed448_hasher),
  ...primeOrder('ristretto255', ristretto255.Point, ristretto255_hasher),
  ...primeOrder('decaf448', decaf448.Point, decaf448_hasher),
};
