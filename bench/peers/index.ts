/** The other libraries under Node, each called in its fastest ordinary way, with keys imported beforehand. */
import type { Row } from '../targets.ts';
import { secp256k1Addon, sodiumNative } from './addons.ts';
import { libauth } from './libauth.ts';
import { libsodium } from './libsodium.ts';
import { noble } from './noble.ts';
import { nodeCrypto } from './node-crypto.ts';
import { asPeer, type Library, type Peer } from './peer.ts';
import { tinySecp256k1 } from './tiny-secp256k1.ts';

const LIBRARIES: Readonly<Record<string, Library>> = {
  'node:crypto': nodeCrypto,
  'sodium-native': sodiumNative,
  secp256k1: secp256k1Addon,
  'libsodium.js': libsodium,
  libauth,
  'tiny-secp256k1': tinySecp256k1,
  noble,
};

export const peersOn = ({ curve, operation }: Row): [name: string, peer: Peer][] =>
  Object.entries(LIBRARIES).flatMap(([name, library]) => {
    const entry = library[`${curve} ${operation}`];
    return entry ? [[name, asPeer(entry)]] : [];
  });
