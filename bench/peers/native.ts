/** Builds and loads bench/native-peers/: aws-lc, dalek and libsecp256k1, and Intel's crypto_mb on a CPU with IFMA. */
import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromConda } from '../../scripts/lib/conda.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { probe, run } from '../../scripts/lib/process.ts';
import { fetchedOnce } from '../../scripts/lib/tools.ts';
import type { Input } from '../inputs.ts';

export interface NativePeer {
  /** Answers every input. */
  run(): void;
  /** Padded with zeros. A verdict is the first byte. */
  answer(index: number): Uint8Array;
}

/** Gives `null` if that library lacks the operation. */
export type Prepare = (
  library: string,
  curve: string,
  operation: string,
  inputs: readonly Input[],
) => NativePeer | null;

const CRYPTO_MB = 'ipp-crypto==2026.2.0';

/** The first build takes a few minutes. */
export async function loadNativePeers(): Promise<Prepare> {
  const target = fromRoot('build', 'native-peers');
  const pinned = probe('cargo', '--version') ? [] : [join(await fromConda('rust-native', ['rust=1.96.0']), 'bin')];
  await run(
    'cargo',
    ['build', '--release', '--locked', '--manifest-path', fromRoot('bench', 'native-peers', 'Cargo.toml')],
    {
      CARGO_TARGET_DIR: target,
      PATH: [...pinned, process.env.PATH].join(delimiter),
    },
  );
  const module = { exports: {} as { prepare: Prepare } };
  process.dlopen(module, join(target, 'release', `libnative_peers.${process.platform === 'darwin' ? 'dylib' : 'so'}`));
  return module.exports.prepare;
}

/** The library's path, from Intel's own package. */
export async function fetchCryptoMb(): Promise<string> {
  const folder = await fetchedOnce(CRYPTO_MB.replace('==', '-'), async (empty) => {
    await run('pip', ['install', '--quiet', '--no-deps', '--prefix', empty, CRYPTO_MB]);
    return empty;
  });
  const file = readdirSync(folder, { recursive: true, encoding: 'utf8' }).find((path) => /libcrypto_mb\.so/.test(path));
  if (!file) throw new Error(`${CRYPTO_MB} has no libcrypto_mb.so`);
  return join(folder, file);
}
