/** Seeded keys and messages, with every answer from the reference. */
import type { Family } from '../../native/generator/curves.ts';
import { range, seeded } from './bytes.ts';
import { BLOCK_EDGE_LENGTHS } from './edge-cases.ts';

/** A prime, so that a longer batch which repeats the samples puts each in every lane. */
const COUNT = 37;

export function samplesOf(id: string, { size }: Family, reference, needsRandom: boolean) {
  const make = (i: number) => {
    const secretKey = seeded(`${id} secret ${i}`, size);
    const peerKey = reference.getPublicKey(seeded(`${id} peer ${i}`, size));
    const message = seeded(`${id} message ${i}`, BLOCK_EDGE_LENGTHS[(7 * i + 2) % BLOCK_EDGE_LENGTHS.length]);
    /** What makes signing repeatable: options for `sign`, and fields of an item for `signEach`. */
    const fixed = needsRandom ? { random: seeded(`${id} random ${i}`, 64) } : {};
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
    made[i % COUNT] ??= make(i % COUNT);
    return made[i % COUNT];
  };
  return { sample, samples: (count: number) => range(count).map((i) => sample(i)) };
}
