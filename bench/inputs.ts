import type { RistrettoGroup } from '../ts/scheme/ristretto/types.ts';
import type { Contestant } from './ours.ts';
import { BATCH, MESSAGE_BYTES, type Row } from './targets.ts';

export type Answer = Uint8Array | boolean | null;

export const hex = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

export const answerText = (answer: Answer): string => (answer instanceof Uint8Array ? hex(answer) : String(answer));

const randomBytes = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(length));

/** One item, with what every operation needs. `peerKey` is the next item's public key. */
export interface Input {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly peerKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

/** A batch with distinct keys. Weierstrass points are uncompressed, for the peers too. */
export function makeInputs(curve: Contestant, { options }: Pick<Row, 'options'> = {}, count = BATCH): Input[] {
  const pairs = Array.from({ length: count }, () => {
    const pair = curve.keygen();
    return 'recoverPublicKey' in curve ? { ...pair, publicKey: curve.getPublicKey(pair.secretKey, false) } : pair;
  });
  return pairs.map((pair, i) => {
    const message = randomBytes(MESSAGE_BYTES);
    return {
      ...pair,
      peerKey: pairs[(i + 1) % count].publicKey,
      message,
      signature: curve.sign(message, pair.secretKey, options),
    };
  });
}

/** The domain separation tag of every hash to a curve. */
export const DST = 'curvelanes-benchmark';

/** One item for the operations on a group. `element` is encoded, and `uniform` is for `fromUniformBytes`. */
export interface GroupInput {
  readonly message: Uint8Array;
  readonly element: Uint8Array;
  readonly scalar: Uint8Array;
  readonly uniform: Uint8Array;
}

export function makeGroupInputs(group: RistrettoGroup): GroupInput[] {
  const messages = Array.from({ length: BATCH }, () => randomBytes(MESSAGE_BYTES));
  return group.hashToCurveEach(messages, { dst: DST }).map((point, i) => {
    const element = point.toBytes();
    return { message: messages[i], element, scalar: group.Scalar.random(), uniform: randomBytes(2 * element.length) };
  });
}

export const repeated = <Item>(inputs: readonly Item[], count: number): Item[] =>
  Array.from({ length: count }, (_, i) => inputs[i % inputs.length]);
