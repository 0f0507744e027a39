/** Packages that only the wider suites and the benchmark need. Each list is installed into .toolchain on first use. */
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { aliasOf } from '../../ts/accelerate/package.ts';
import { PACKAGES } from '../../ts/accelerate/packages/index.ts';
import { run } from './process.ts';
import { fetchedOnce } from './tools.ts';

const NPM_TOOLS = {
  attw: ['@arethetypeswrong/cli@0.18.5'],
  clients: [
    '@noble/ed25519@3.2.0',
    '@noble/hashes@2.5.1',
    '@noble/secp256k1@3.2.0',
    '@scure/bip32@2.4.0',
    '@scure/btc-signer@2.4.1',
    '@solana/web3.js@1.99.0',
    'curve25519-js@0.0.4',
    'eciesjs@0.5.0',
    'elliptic@6.6.1',
    'ethers@6.17.0',
    'ethers5@npm:ethers@5.8.0',
    'jose@6.3.1',
    'jsonwebtoken@9.0.3',
    'nostr-tools@2.26.1',
    'tweetnacl@1.0.3',
    'viem@2.58.14',
  ],
  'edge-runtime': ['edge-runtime@4.0.1'],
  jest: ['jest@30.5.2', 'jest-environment-jsdom@30.5.2'],
  nft: ['@vercel/nft@1.11.23'],
  noble: [{ name: '@noble/curves', releases: ['1.1.0'] }, ...PACKAGES].flatMap(({ name, releases }) =>
    releases.map((version) => `${aliasOf({ name })}-${version}@npm:${name}@${version}`),
  ),
  pnpm: ['pnpm@10.34.10'],
  publint: ['publint@0.3.25'],
  rollup: ['rollup@4.52.5', '@rollup/plugin-commonjs@29.1.2', '@rollup/plugin-node-resolve@16.1.0'],
  tracers: ['@opentelemetry/instrumentation@0.302.0', 'dd-trace@6.24.0'],
  typedoc: ['typedoc@0.28.20', 'typedoc-plugin-markdown@4.14.1', 'typescript@6.0.3'],
  vite: ['vite@8.4.2'],
  webpack: ['webpack@5.113.0'],
  workerd: ['workerd@1.20261117.1'],
};

type Name = keyof typeof NPM_TOOLS;

/** Gives the node_modules that has them. */
export async function modulesOf(name: Name): Promise<string> {
  const packages = NPM_TOOLS[name];
  const digest = createHash('sha256').update(packages.join()).digest('hex').slice(0, 8);
  const folder = await fetchedOnce(`${name}-${digest}`, async (empty) => {
    await run('npm', ['install', '--prefix', empty, '--ignore-scripts', '--no-audit', '--no-fund', ...packages]);
    return empty;
  });
  return join(folder, 'node_modules');
}

export const npmTool = async (name: Name): Promise<string> => join(await modulesOf(name), '.bin', name);

export const loadTool = async (name: Name, id: string = name): Promise<unknown> =>
  createRequire(join(await modulesOf(name), 'any.js'))(id);
