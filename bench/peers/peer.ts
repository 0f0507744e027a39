import type { Answer, Input } from '../inputs.ts';

/** Does the untimed preparation for one input, and returns the call to time. */
export type Prepare<Item = Input> = (input: Item) => () => Answer;

/** `expected` is our answer, and `verifies` our verdict on a signature of the same input. */
export type Judge = (answer: Uint8Array, expected: Uint8Array, verifies: (signature: Uint8Array) => boolean) => boolean;

export interface Peer<Item = Input> {
  readonly prepare: Prepare<Item>;
  /** Where its answers are right without being our bytes. */
  readonly isRight?: Judge;
  /** Where it has a call of its own for many items. */
  prepareBatch?(inputs: readonly Item[]): () => Answer[];
  /** Where it can keep work on a public key that repeats: does that work, and gives the calls that use it. */
  withKey?(publicKey: Uint8Array): Prepare<Item>;
}

/** A peer that answers with promises. Bytes stay in the buffer that it gives, so that no wrapping is timed. */
export interface AsyncPeer<Item = Input> {
  prepareAsync(input: Item): Promise<() => Promise<ArrayBuffer | boolean>>;
  readonly isRight?: Judge;
}

/** What one library can do, by curve and operation: 'p256 sign'. */
export type Library<Entry = Prepare | Peer> = Readonly<Record<string, Entry>>;

export const asPeer = <Full extends object, Item = Input>(entry: Prepare<Item> | Full): Peer<Item> | Full =>
  typeof entry === 'function' ? { prepare: entry as Prepare<Item> } : entry;

/** For signatures with random nonces, or whose s may be high. */
export const byVerifying: Judge = (signature, _, verifies) => verifies(signature);

/** Whether our own signatures differ each time, so that nobody's can be compared with them byte for byte. */
export const signsRandomly = ({ id, form }: { id: string; form?: string }): boolean =>
  form !== 'edwards' && id !== 'secp256k1';

/** libauth reports a failure as a string, and tiny-secp256k1 as null. */
export function orThrow(result: Uint8Array | string | null): Uint8Array {
  if (result instanceof Uint8Array) return result;
  throw new Error(`a peer refused its input: ${result}`);
}

/** libsodium's secret key is the seed and the public key. */
export const sodiumKey = ({ secretKey, publicKey }: Input): Uint8Array => Uint8Array.of(...secretKey, ...publicKey);
