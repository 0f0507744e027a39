/** Seeded keys and messages, with every answer from the reference. */
import { range, seeded } from './bytes.ts';
import { isDeep } from './depth.ts';
import { BLOCK_EDGE_LENGTHS } from './edge-cases.ts';

/** ECDSA's options for the bytes of RFC 6979. */
export const UNHEDGED = { extraEntropy: false };

export function samplesOf(id: string, reference, form: string) {
  /** A prime, so that a longer batch which repeats the samples puts each in every lane. */
  const distinct = isDeep(id) ? 37 : 5;
  const secretKeyFor = (label: string) => reference.secretKeyFrom(seeded(label, reference.lengths.secretKey));
  const make = (i: number) => {
    const secretKey = secretKeyFor(`${id} secret ${i}`);
    const peerKey = reference.getPublicKey(secretKeyFor(`${id} peer ${i}`));
    const message = seeded(`${id} message ${i}`, BLOCK_EDGE_LENGTHS[(7 * i + 2) % BLOCK_EDGE_LENGTHS.length]);
    /** What makes signing repeatable: options for `sign`, and fields of an item for `signEach`. */
    const fixed = { montgomery: { random: seeded(`${id} random ${i}`, 64) }, weierstrass: UNHEDGED }[form] ?? {};
    return {
      secretKey,
      publicKey: reference.getPublicKey(secretKey),
      peerKey,
      shared: reference.deriveSecret(secretKey, peerKey),
      message,
      fixed,
      signature: reference.sign(message, secretKey, fixed),
    };
  };
  const made: ReturnType<typeof make>[] = [];
  const sample = (i = 0) => {
    made[i % distinct] ??= make(i % distinct);
    return made[i % distinct];
  };
  return { sample, samples: (count: number) => range(count).map((i) => sample(i)) };
}
