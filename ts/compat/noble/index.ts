/** What the entry points of noble's interface use. They share this bundle, and so their classes of points. */
export { nobleEcdsa } from './ecdsa.ts';
export { nobleEddsa } from './eddsa.ts';
export { nobleMontgomery } from './montgomery.ts';
export { nobleHasher, nobleOprf, nobleRistretto, nobleRistrettoHasher } from './protocols.ts';
export { nobleSchnorr } from './schnorr.ts';
