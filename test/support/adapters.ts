/** The entry points for key files and for other libraries, and what noble's should export. */

export const NOBLE_EXPORTS = {
  ed25519: ['ed25519', 'ed25519ctx', 'ed25519ph', 'x25519'],
  ed448: ['ed448', 'ed448ph', 'x448'],
  nist: ['p256', 'p384', 'p521'],
  secp256k1: ['schnorr', 'secp256k1'],
  misc: ['brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1'],
};

export const NOBLE_PROTOCOL_EXPORTS = {
  ed25519: ['ed25519_hasher', 'ristretto255', 'ristretto255_hasher', 'ristretto255_oprf'],
  ed448: ['ed448_hasher', 'decaf448', 'decaf448_hasher', 'decaf448_oprf'],
  nist: ['p256', 'p384', 'p521'].flatMap((id) => [`${id}_hasher`, `${id}_oprf`]),
  secp256k1: ['secp256k1_hasher'],
  misc: [],
};

export const nobleEntry = (name: string): string => `curvelanes/compat/noble/${name}.js`;

export const ADAPTER_ENTRIES = [
  'curvelanes/keys',
  'curvelanes/compat/tiny-secp256k1',
  ...Object.keys(NOBLE_EXPORTS).map(nobleEntry),
];
