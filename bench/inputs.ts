import { randomBytes } from 'node:crypto';
import type { Curve } from '../ts/types.ts';
import { BATCH, MESSAGE_BYTES } from './targets.ts';

/** One item, with what every operation needs. `peerKey` is the next item's public key. */
export interface Input {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly peerKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

/** A batch with distinct keys. */
export function makeInputs(curve: Curve): Input[] {
  const pairs = Array.from({ length: BATCH }, () => curve.keygen());
  return pairs.map((pair, i) => {
    const message = new Uint8Array(randomBytes(MESSAGE_BYTES));
    return {
      ...pair,
      peerKey: pairs[(i + 1) % BATCH].publicKey,
      message,
      signature: curve.sign(message, pair.secretKey),
    };
  });
}
