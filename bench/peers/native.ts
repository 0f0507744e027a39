/** Builds and loads the native peers: aws-lc, dalek, libsecp256k1, lib25519 and Intel's crypto_mb. All are kept in .toolchain. */
import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromConda } from '../../scripts/lib/conda.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { probe, run } from '../../scripts/lib/process.ts';
import { fetchedOnce, TOOLCHAIN } from '../../scripts/lib/tools.ts';
import type { Input } from '../inputs.ts';

export interface NativePeer {
  /** Answers every input. */
  run(): void;
  /** Padded with zeros. A verdict is the first byte. */
  answer(index: number): Uint8Array;
}

/** The exports of bench/native-peers/src/lib.rs. `null` means that the peer cannot run that call. */
interface NativePeers {
  prepare(library: string, curve: string, operation: string, inputs: readonly Input[]): NativePeer | null;
  lib25519Implementations(path: string, primitive: string): string[];
  prepareLib25519(
    path: string,
    primitive: string,
    number: number,
    signs: boolean,
    inputs: readonly Input[],
  ): NativePeer | null;
}

const CRATE = fromRoot('bench', 'native-peers');
const INTEL_VERSION = '2026.2.0';
/** The second has the runtime of Intel's compiler, which crypto_mb is linked with. */
const INTEL_PACKAGES = ['ipp-crypto', 'intel-cmplr-lib-rt'].map((name) => `${name}==${INTEL_VERSION}`);

/** The addon's path. It is kept under a hash of its sources, so that checkouts can share a toolchain. */
async function buildCrate(): Promise<string> {
  const sources = ['Cargo.toml', 'Cargo.lock', ...readdirSync(join(CRATE, 'src')).map((name) => join('src', name))];
  const hash = sources.reduce((sum, name) => sum.update(readFileSync(join(CRATE, name))), createHash('sha256'));
  const folder = await fetchedOnce(`native-peers-${hash.digest('hex').slice(0, 12)}`, async (empty) => {
    console.error('Building aws-lc, dalek and libsecp256k1 into .toolchain, which takes a few minutes the first time');
    const target = join(TOOLCHAIN, 'native-peers-build');
    const pinned = probe('cargo', '--version') ? [] : [join(await fromConda('rust-native', ['rust=1.96.0']), 'bin')];
    await run('cargo', ['build', '--release', '--locked', '--manifest-path', join(CRATE, 'Cargo.toml')], {
      CARGO_TARGET_DIR: target,
      PATH: [...pinned, process.env.PATH].join(delimiter),
    });
    const built = `libnative_peers.${process.platform === 'darwin' ? 'dylib' : 'so'}`;
    copyFileSync(join(target, 'release', built), join(empty, 'peers.node'));
    return empty;
  });
  return join(folder, 'peers.node');
}

let loaded: Promise<NativePeers> | undefined;

export function loadNativePeers(): Promise<NativePeers> {
  loaded ??= buildCrate().then((path) => {
    const module = { exports: {} as NativePeers };
    process.dlopen(module, path);
    return module.exports;
  });
  return loaded;
}

/** The library's path. */
export async function buildLib25519(): Promise<string> {
  const folder = await fetchedOnce('lib25519', async (empty) => {
    console.error('Building lib25519 into .toolchain, which takes a minute or two');
    await run('bash', [join(CRATE, 'build-lib25519.sh'), empty]);
    return join(empty, 'built');
  });
  return join(folder, 'lib25519.so');
}

/** The library's path, from Intel's own packages. */
export async function fetchCryptoMb(): Promise<string> {
  const folder = await fetchedOnce(`crypto-mb-${INTEL_VERSION}`, async (empty) => {
    await run('pip', ['install', '--quiet', '--no-deps', '--prefix', empty, ...INTEL_PACKAGES]);
    return empty;
  });
  return join(folder, 'lib', 'libcrypto_mb.so');
}
