/** The types of `curvelanes/oprf`. */
import type { Bytes } from '../../types.ts';
import type { Hashing } from '../hashing/types.ts';

/** One of `curvelanes/group/` p256, p384, p521, ristretto255 and decaf448. */
export type OprfGroup = { readonly id: string } & Hashing<unknown>;

/** For tests: gives that many bytes in place of fresh randomness. A value that repeats gives away the server's key. */
export type Rng = (length: number) => Uint8Array;

/** What `blind` gives. */
export interface Blinded {
  /** The client keeps this secret. */
  blind: Bytes;
  /** The client sends this. */
  blinded: Bytes;
}

/** An item of `finalizeBatch`. */
export interface FinalizeItem {
  input: Uint8Array;
  blind: Uint8Array;
  blinded: Uint8Array;
  evaluated: Uint8Array;
}

/** What every mode has. */
export interface OprfKeys {
  /** A server's fresh key. */
  generateKeyPair(): { secretKey: Bytes; publicKey: Bytes };
  /** A server's key, from a secret seed of 32 bytes and a public label. */
  deriveKeyPair(seed: Uint8Array, keyInfo: Uint8Array): { secretKey: Bytes; publicKey: Bytes };
  /** The function's output, for a server that knows the input. */
  evaluate(secretKey: Uint8Array, input: Uint8Array): Bytes;
}

/** What `oprf` gives. */
export interface Oprf extends OprfKeys {
  /** The client hides its input. */
  blind(input: Uint8Array, rng?: Rng): Blinded;
  /** The server applies its key. */
  blindEvaluate(secretKey: Uint8Array, blinded: Uint8Array): Bytes;
  /** The same for many, in lanes. Bytes that are no element, or are the identity, give `null`. */
  blindEvaluateEach(secretKey: Uint8Array, blinded: readonly Uint8Array[]): (Bytes | null)[];
  /** The client gets the output. */
  finalize(input: Uint8Array, blind: Uint8Array, evaluated: Uint8Array): Bytes;
}

/** The server's answer, with its proof. */
export interface Proven<Evaluated> {
  evaluated: Evaluated;
  proof: Bytes;
}

/** What `voprf` gives. */
export interface Voprf extends OprfKeys {
  /** The client hides its input. */
  blind(input: Uint8Array, rng?: Rng): Blinded;
  /** The server applies its key, and proves that it is the key of `publicKey`. */
  blindEvaluate(secretKey: Uint8Array, publicKey: Uint8Array, blinded: Uint8Array, rng?: Rng): Proven<Bytes>;
  /** The same for 1 to 65,536 elements, with one proof. */
  blindEvaluateBatch(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    blinded: readonly Uint8Array[],
    rng?: Rng,
  ): Proven<Bytes[]>;
  /** The client checks the proof and gets the output. A proof that fails throws `INVALID_SIGNATURE`. */
  finalize(
    input: Uint8Array,
    blind: Uint8Array,
    evaluated: Uint8Array,
    blinded: Uint8Array,
    publicKey: Uint8Array,
    proof: Uint8Array,
  ): Bytes;
  /** The same for the items of one proof, in their order. */
  finalizeBatch(items: readonly FinalizeItem[], publicKey: Uint8Array, proof: Uint8Array): Bytes[];
}

/** What `poprf` gives. */
export interface Poprf extends OprfKeys {
  /** The client hides its input, and keeps `tweakedKey` for `finalize`. */
  blind(input: Uint8Array, publicKey: Uint8Array, rng?: Rng): Blinded & { tweakedKey: Bytes };
  /** The server applies its key and the info, and proves that it did. */
  blindEvaluate(secretKey: Uint8Array, blinded: Uint8Array, rng?: Rng): Proven<Bytes>;
  /** The same for 1 to 65,536 elements, with one proof. */
  blindEvaluateBatch(secretKey: Uint8Array, blinded: readonly Uint8Array[], rng?: Rng): Proven<Bytes[]>;
  /** The client checks the proof and gets the output. A proof that fails throws `INVALID_SIGNATURE`. */
  finalize(
    input: Uint8Array,
    blind: Uint8Array,
    evaluated: Uint8Array,
    blinded: Uint8Array,
    proof: Uint8Array,
    tweakedKey: Uint8Array,
  ): Bytes;
  /** The same for the items of one proof, in their order. */
  finalizeBatch(items: readonly FinalizeItem[], proof: Uint8Array, tweakedKey: Uint8Array): Bytes[];
}

/** The exports of `curvelanes/oprf`. */
export interface Oprfs {
  /**
   * An oblivious pseudorandom function (RFC 9497): the client learns the output, and the server learns nothing.
   * @example
   * import { ristretto255 } from 'curvelanes/group/ristretto255';
   * import { oprf } from 'curvelanes/oprf';
   * const suite = oprf(ristretto255);
   * const [{ secretKey }, input] = [suite.generateKeyPair(), new TextEncoder().encode('password')];
   * const { blind, blinded } = suite.blind(input);
   * const output = suite.finalize(input, blind, suite.blindEvaluate(secretKey, blinded));
   */
  oprf(group: OprfGroup): Oprf;
  /** The same, with a proof that the server used the key that it published. */
  voprf(group: OprfGroup): Voprf;
  /** The same as `voprf`, but the output also depends on a public `info`. */
  poprf(group: OprfGroup, info: Uint8Array): Poprf;
}
