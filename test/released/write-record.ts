/**
 * npm run record -- <folder of a built package> <its commit>
 *
 * Writes test/released/records/<version>+<commit>.json. It never replaces a record.
 */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { curves } from '../../native/generator/curves.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { generated } from '../support/weierstrass/custom-curves.ts';
import { declaredNames } from './declarations.ts';
import { observed, packed } from './record.ts';

if (process.argv.length !== 4) throw new Error('usage: npm run record -- <folder of a built package> <its commit>');

const [folder, commit] = [resolve(process.argv[2]), process.argv[3]];
const { name, version, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The subpaths that one key of `exports` stands for. */
function subpathsOf(key: string, target: string): string[] {
  if (!key.includes('*')) return [key];
  const [before, after] = target.split('*');
  return readdirSync(join(folder, before), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(after))
    .map((path) => key.replace('*', path.slice(0, -after.length).replaceAll('\\', '/')));
}

const subpaths = Object.keys(exports).flatMap((key) =>
  exports[key].node ? subpathsOf(key, exports[key].node.import) : [],
);
const entries = [...new Set(subpaths)].map((subpath) => name + subpath.slice(1)).sort();
const custom = Object.entries<bigint>(generated.good['161 bits, h = 8']);

const inputs = {
  entries: entries.join(' '),
  aliases: curves.flatMap(({ aliases, oid }) => [...aliases, ...(oid ? [oid] : [])]).join(', '),
  custom: Object.fromEntries(custom.map(([parameter, value]) => [parameter, `0x${value.toString(16)}`])),
};
const { names, answers } = observed(folder, 'import', 'wasm', inputs);
// Loading a hook would change the process, so only the declarations of these entries are recorded.
const hooks = ['register', 'register/verify', 'register/crypto', 'bundlers'].map((path) => `${name}/${path}`);
const record = {
  inputs,
  declared: packed(declaredNames(folder, 'import', [...entries, ...hooks])),
  names: packed(names),
  answers,
};

const records = fromRoot('test', 'released', 'records');
mkdirSync(records, { recursive: true });
writeFileSync(join(records, `${version}+${commit}.json`), `${JSON.stringify(record, null, 2)}\n`, { flag: 'wx' });
