/** Each peer is downloaded when a run first wants it. */
import { loadRust } from 'page:build';
import type { GroupInput, Input } from '../../inputs.ts';
import type { AsyncPeer, Library, Peer, Prepare } from '../../peers/peer.ts';
import { dalek, type RustModule, rustCrypto } from '../../peers/rust.ts';
import type { PeerId } from '../plan.ts';
import { Absence } from './absence.ts';

export type PeerEntry<Item> = Prepare<Item> | Peer<Item> | AsyncPeer<Item>;

export type Libraries<Item> = Readonly<Partial<Record<PeerId, () => Promise<Library<PeerEntry<Item>>>>>>;

function rust(): Promise<RustModule> {
  if (!loadRust) throw new Absence('not built', 'This peer was not built, because Rust was missing.');
  return loadRust();
}

export const KEY_LIBRARIES: Libraries<Input> = {
  async webcrypto() {
    if (!crypto.subtle) throw new Absence('unsupported', 'Browsers offer it only over HTTPS and on localhost.');
    return (await import('../../peers/webcrypto.ts')).webCrypto;
  },
  libsodium: async () => (await import('../../peers/libsodium.ts')).libsodium,
  noble: async () => (await import('../../peers/noble.ts')).noble,
  libauth: async () => (await import('../../peers/libauth.ts')).libauth,
  tiny: async () => (await import('../../peers/tiny-secp256k1.ts')).tinySecp256k1,
  dalek: async () => dalek(await rust()),
  rustcrypto: async () => rustCrypto(await rust()),
};

export const GROUP_LIBRARIES: Libraries<GroupInput> = {
  libsodium: async () => (await import('../../peers/libsodium-groups.ts')).libsodiumGroups,
  noble: async () => (await import('../../peers/noble-groups.ts')).nobleGroups,
};
