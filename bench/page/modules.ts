/** esbuild plugins: the modules that generated.d.ts declares, and wasm files that are imported as modules. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { rows } from '../targets.ts';
import { listings } from './listings.ts';
import type { Operation } from './plan.ts';
import { crateVersions } from './rust.ts';

const PACKAGES = [
  'libsodium-wrappers',
  'libsodium-wrappers-sumo',
  '@noble/curves',
  '@bitauth/libauth',
  'tiny-secp256k1',
  'benchmark',
];

const json = JSON.stringify;

/** Each curve and group is imported by name, as a user would, and only when it is wanted. */
const loader = (id: string, entry: string): string =>
  `${id}: async () => (await import(${json(`curvelanes/${entry}`)})).${id}`;

function otherModule(): string {
  const timed = listings.filter(({ id }) => rows.some(({ curve }) => curve === id));
  return `export const otherLoaders = { ${timed.map(({ id, entry }) => loader(id, entry))} };`;
}

function catalogueModule(): string {
  const having = (operation: Operation) => listings.filter(({ operations }) => operations.includes(operation));
  return `
    export const catalogue = ${json(listings)};
    export const loadPools = () => import('curvelanes/pool');
    export const curveLoaders = { ${having('sign').map(({ id, entry }) => loader(id, entry))} };
    export const groupLoaders = { ${having('hashToCurve').map(({ id }) => loader(id, `group/${id}`))} };`;
}

function buildModule(rustFolder: string | undefined): string {
  const packages = [root, ...PACKAGES.map((name) => fromRoot('node_modules', name))].map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    return [name, version];
  });
  const versions = json({ ...Object.fromEntries(packages), ...(rustFolder && crateVersions()) });
  if (!rustFolder) return `export const versions = ${versions}, loadRust = undefined;`;
  return `
    import path from ${json(`${join(rustFolder, 'rust_peer_bg.wasm')}?file`)};
    export const versions = ${versions};
    export async function loadRust() {
      const glue = await import(${json(join(rustFolder, 'rust_peer.js'))});
      await glue.default({ module_or_path: new URL(path, import.meta.url) });
      return glue;
    }`;
}

export interface Folders {
  /** What `buildRust` gives. Without it, the page says that those peers were not built. */
  readonly rust?: string;
  /** Another built checkout, for `--against`. */
  readonly other?: string;
}

export const generatedModules = ({ rust, other }: Folders): Plugin => ({
  name: 'generated modules',
  setup(build) {
    build.onResolve({ filter: /^page:/ }, ({ path }) => ({ path, namespace: 'page' }));
    const define = (filter: RegExp, text: () => string, resolveDir = root): void =>
      build.onLoad({ filter, namespace: 'page' }, () => ({ contents: text(), resolveDir }));
    define(/catalogue/, catalogueModule);
    define(/build/, () => buildModule(rust));
    // In a checkout's folder, the package's name means that checkout.
    define(/other/, otherModule, other);
  },
});

/** Fetched as bytes, because streaming compilation needs a media type that not every host gives. */
function instantiation(path: string, module: WebAssembly.Module): string {
  const sources = [...new Set(WebAssembly.Module.imports(module).map((each) => each.module))];
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  return `
    import path from ${json(`${path}?file`)};
    ${sources.map((source, i) => `import * as source${i} from ${json(source)};`).join('\n')}
    const bytes = await (await fetch(new URL(path, import.meta.url))).arrayBuffer();
    const imports = { ${sources.map((source, i) => `${json(source)}: source${i}`).join(', ')} };
    export const { ${names.join(', ')} } = (await WebAssembly.instantiate(bytes, imports)).instance.exports;`;
}

/** tiny-secp256k1 imports its wasm as a module, which esbuild leaves to plugins. With ?file, the import is its path. */
export const wasmModules: Plugin = {
  name: 'wasm modules',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path, suffix }) => {
      const bytes = readFileSync(path);
      if (suffix === '?file') return { contents: bytes, loader: 'file' };
      return { contents: instantiation(path, new WebAssembly.Module(bytes)), resolveDir: dirname(path) };
    });
  },
};
