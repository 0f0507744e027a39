/** Builds the crate in bench/rust with wasm-pack, and installs the pinned tools for it on request. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fromConda } from '../../scripts/lib/conda.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { fetchedOnce, TOOLCHAIN } from '../../scripts/lib/tools.ts';

const CRATE = fromRoot('bench', 'rust');
const OUTPUT = fromRoot('build', 'rust');

const FROM_CONDA = ['rust=1.96.0', 'rust-std-wasm32-unknown-unknown=1.96.0', 'wasm-pack=0.14.0'];

function bindgenVersion(): string {
  const version = /^wasm-bindgen = "=(.+)"$/m.exec(readFileSync(join(CRATE, 'Cargo.toml'), 'utf8'))?.[1];
  if (!version) throw new Error('bench/rust/Cargo.toml must pin wasm-bindgen to one version');
  return version;
}

const bindgenFolder = (): string => `wasm-bindgen-${bindgenVersion()}`;
const programs = (folder: string): string => join(TOOLCHAIN, folder, 'bin');

/** The pinned tools come first, so that a Rust of the user's own changes nothing. */
const searchPath = (): string => [programs('rust'), programs(bindgenFolder()), process.env.PATH].join(delimiter);

export async function installRust(): Promise<void> {
  await fromConda('rust', FROM_CONDA);
  // conda-forge has no build of this program.
  await fetchedOnce(bindgenFolder(), async (empty) => {
    console.log(`Compiling wasm-bindgen ${bindgenVersion()} into .toolchain, which takes a few minutes`);
    const crate = ['wasm-bindgen-cli', '--version', bindgenVersion(), '--bin', 'wasm-bindgen'];
    await run('cargo', ['install', ...crate, '--debug', '--root', empty], { PATH: searchPath() });
    return empty;
  });
}

export const hasRust = (): boolean =>
  existsSync(join(programs('rust'), 'wasm-pack')) && existsSync(programs(bindgenFolder()));

/** Returns the folder of the module and its glue. Cargo compiles only what has changed. */
export async function buildRust(): Promise<string> {
  const folder = join(OUTPUT, 'package');
  const options = ['--release', '--target', 'web', '--mode', 'no-install', '--no-pack', '--no-typescript'];
  await run('wasm-pack', ['build', CRATE, ...options, '--out-dir', folder, '--', '--locked'], {
    PATH: searchPath(),
    CARGO_TARGET_DIR: join(OUTPUT, 'target'),
    // Panic messages hold the paths of the crates' sources, and the page may be published.
    CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${homedir()}=~`,
  });
  return folder;
}

/** Of the peers' crates, as locked. */
export function crateVersions(): Record<string, string> {
  const lock = readFileSync(join(CRATE, 'Cargo.lock'), 'utf8');
  const crates = lock.matchAll(/^name = "((?:x|ed)25519-dalek|[kp]\d{3})"\r?\nversion = "(.+)"/gm);
  return Object.fromEntries(Array.from(crates, ([, name, version]) => [name, version]));
}
