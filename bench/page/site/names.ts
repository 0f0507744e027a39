/** The other names that people type for the page's words. */
import type { Listing } from '../listings.ts';
import { EFFORTS, MODES, OPERATIONS, type Operation, PEER_IDS, PEERS, type PeerId } from '../plan.ts';

/** Each word, in the page's order, with its other names. */
export type Names = ReadonlyMap<string, readonly string[]>;

/** Without case, spaces or punctuation, so that P-256 is p256. */
export const simplified = (name: string): string => name.toLowerCase().replace(/[\s\-_.]/g, '');

const SIGNATURES = ['ECDSA', 'EdDSA', 'XEdDSA', 'signatures'];

const OF_OPERATIONS: Partial<Record<Operation, readonly string[]>> = {
  getPublicKey: ['keygen', 'publicKey'],
  deriveSecret: ['ECDH', 'DH', 'getSharedSecret', 'deriveBits'],
  sign: SIGNATURES,
  verify: SIGNATURES,
  hashToCurve: ['hash', 'h2c'],
  multiply: ['scalarmult'],
};

const OF_PEERS: Partial<Record<PeerId, readonly string[]>> = {
  webcrypto: ['subtle', 'crypto.subtle'],
  libsodium: ['sodium', 'libsodium-wrappers'],
  noble: ['noble-curves', '@noble/curves'],
};

export const namesOf = (catalogue: readonly Listing[]) =>
  ({
    curves: new Map(catalogue.map(({ id, aliases }) => [id, aliases])),
    operations: new Map(OPERATIONS.map((word) => [word, OF_OPERATIONS[word] ?? []])),
    modes: new Map(MODES.map((word) => [word, []])),
    peers: new Map(PEER_IDS.map((word) => [word, [PEERS[word].name, ...(OF_PEERS[word] ?? [])]])),
    effort: new Map(Object.keys(EFFORTS).map((word) => [word, []])),
  }) satisfies Record<string, Names>;

/** The words that `typed` stands for: none if it is unknown, and both `sign` and `verify` for ECDSA. */
export const wordsFor = (typed: string, names: Names): string[] =>
  [...names].flatMap(([word, others]) => ([word, ...others].map(simplified).includes(simplified(typed)) ? word : []));

/** A whole name gives its curve alone, so that P-256 does not bring brainpoolP256r1. Anything else is a search. */
export function curvesMatching(typed: string, catalogue: readonly Listing[]): string[] {
  const named = wordsFor(typed, namesOf(catalogue).curves);
  if (named.length > 0) return named;
  const matches = (name: string): boolean => simplified(name).includes(simplified(typed));
  return catalogue
    .filter(({ id, aliases, form, status }) => [id, ...aliases, form, status].some(matches))
    .map(({ id }) => id);
}
