/** The other libraries, each called in its fastest ordinary way, with keys imported beforehand. */
import { curve448Peers } from './curve448.ts';
import { curve25519Peers } from './curve25519.ts';
import type { Peers } from './peer.ts';
import { secp256k1Peers } from './secp256k1.ts';
import { weierstrassPeers } from './weierstrass.ts';

export const peers: Peers = { ...curve25519Peers, ...curve448Peers, ...weierstrassPeers, ...secp256k1Peers };
