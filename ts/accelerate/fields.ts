/** The prime of each field that is accelerated, and the ids of its curves. */
export const FIELDS: ReadonlyMap<bigint, readonly string[]> = new Map([
  [2n ** 256n - 2n ** 32n - 977n, ['secp256k1', 'schnorr']],
  [2n ** 255n - 19n, ['ed25519', 'x25519']],
  [2n ** 448n - 2n ** 224n - 1n, ['ed448', 'x448']],
  [2n ** 256n - 2n ** 224n + 2n ** 192n + 2n ** 96n - 1n, ['p256']],
  [2n ** 384n - 2n ** 128n - 2n ** 96n + 2n ** 32n - 1n, ['p384']],
  [2n ** 521n - 1n, ['p521']],
]);

export const entryOf = (id: string): string => (id === 'schnorr' ? 'secp256k1' : id);

/** Those of `curvelanes/group/` that noble has too. */
export const GROUPS = ['p256', 'p384', 'p521', 'secp256k1', 'ed25519', 'ed448', 'ristretto255', 'decaf448'];
