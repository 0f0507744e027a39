import type { Package } from '../package.ts';
import { elliptic } from './elliptic.ts';
import { curve25519Js, tweetnacl } from './nacl.ts';
import { noble } from './noble.ts';
import { nobleEd25519, nobleSecp256k1 } from './noble-one-curve.ts';

/** Every package that `register` and the bundlers' plugins accelerate. */
export const PACKAGES: readonly Package[] = [noble, tweetnacl, elliptic, curve25519Js, nobleEd25519, nobleSecp256k1];
