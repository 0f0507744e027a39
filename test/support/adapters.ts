/** The entry points for key files and for other libraries, and what noble's should export. */

export const NOBLE_EXPORTS = {
  ed25519: ['ed25519', 'ed25519ctx', 'ed25519ph', 'x25519'],
  ed448: ['ed448', 'ed448ph', 'x448'],
  nist: ['p256', 'p384', 'p521'],
  secp256k1: ['schnorr', 'secp256k1'],
  misc: ['brainpoolP256r1', 'brainpoolP384r1', 'brainpoolP512r1'],
};

export const nobleEntry = (name: string): string => `curvelanes/compat/noble/${name}.js`;

export const ADAPTER_ENTRIES = [
  'curvelanes/keys',
  'curvelanes/compat/tiny-secp256k1',
  ...Object.keys(NOBLE_EXPORTS).map(nobleEntry),
];
