/** What the adapters' entry points use. */
export { nobleEcdsa } from './noble/ecdsa.ts';
export { nobleEddsa } from './noble/eddsa.ts';
export { nobleMontgomery } from './noble/montgomery.ts';
export { nobleHasher, nobleOprf, nobleRistretto, nobleRistrettoHasher } from './noble/protocols.ts';
export { nobleSchnorr } from './noble/schnorr.ts';
export { tinySecp256k1 } from './tiny-secp256k1.ts';
