/** libsodium's ristretto255, which only its larger "sumo" build has. It has no hash to a curve by RFC 9380. */
import sodium from 'libsodium-wrappers-sumo';
import type { GroupInput } from '../inputs.ts';
import type { Library, Prepare } from './peer.ts';

await sodium.ready;

export const libsodiumGroups: Library<Prepare<GroupInput>> = {
  'ristretto255 multiply': (input) => () => sodium.crypto_scalarmult_ristretto255(input.scalar, input.element),
  'ristretto255 fromUniformBytes': (input) => () => sodium.crypto_core_ristretto255_from_hash(input.uniform),
};
