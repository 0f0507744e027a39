/** The groups that can be hashed to, each beside noble's. */
import { decaf448_hasher, decaf448_oprf, ed448_hasher } from '@noble/curves/ed448.js';
import { ed25519_hasher, ristretto255_hasher, ristretto255_oprf } from '@noble/curves/ed25519.js';
import { p256_hasher, p256_oprf, p384_hasher, p384_oprf, p521_hasher, p521_oprf } from '@noble/curves/nist.js';
import { secp256k1_hasher } from '@noble/curves/secp256k1.js';
import { everySubject } from './subjects.ts';

const NOBLE = {
  p256: { hasher: p256_hasher, oprfs: p256_oprf },
  p384: { hasher: p384_hasher, oprfs: p384_oprf },
  p521: { hasher: p521_hasher, oprfs: p521_oprf },
  secp256k1: { hasher: secp256k1_hasher },
  ed25519: { hasher: ed25519_hasher },
  ed448: { hasher: ed448_hasher },
  x25519: {},
  x448: {},
  ristretto255: { hasher: ristretto255_hasher, oprfs: ristretto255_oprf, over: 'ed25519' },
  decaf448: { hasher: decaf448_hasher, oprfs: decaf448_oprf, over: 'ed448' },
};

/** `subject` is the curve, or the one that a group of RFC 9496 is `over`. */
export const hashedGroups = await Promise.all(
  Object.entries<{ hasher?; oprfs?; over?: string }>(NOBLE).map(async ([id, noble]) => ({
    id,
    ...noble,
    group: (await import(['curvelanes', 'group', id].join('/')))[id],
    subject: everySubject.find((each) => each.id === (noble.over ?? id)),
  })),
);

export const curveGroups = hashedGroups.filter(({ over }) => !over);
export const ristrettoGroups = hashedGroups.filter(({ over }) => over);
export const oprfGroups = hashedGroups.filter(({ oprfs }) => oprfs);

export const groupCalled = (id: string) => hashedGroups.find((each) => each.id === id);
