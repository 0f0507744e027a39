/** Recognises a module of a copy of `@noble/curves`, and splices the hooks into its source. Files stay as they are. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { reasonOf } from '../errors.ts';
import { RELEASES } from './releases.ts';
import { SPLICES } from './splices.ts';

export type Mode = 'all' | 'verify';

export interface Copy {
  readonly path: string;
  readonly version: string;
  /** Why it is left alone, if it is. */
  reason?: string;
}

export interface NobleModule {
  readonly copy: Copy;
  /** As splices.ts names it. */
  readonly file: string;
  readonly isCommonJs: boolean;
}

/** Its name in spliced source. */
export const HOOKS = 'curvelanes$';

/** Any module that may be one of noble's with a splice or a field's prime. */
export const CANDIDATES =
  /[\\/](?:abstract[\\/](?:weierstrass|edwards|montgomery|curve)|secp256k1|ed25519|ed448|nist|p256|p384|p521)\.js$/;

/** All that decides what the spliced code means. No release has every one. */
const CHECKED = ['curve', 'edwards', 'hash-to-curve', 'modular', 'montgomery', 'utils', 'weierstrass']
  .map((name) => `abstract/${name}.js`)
  .concat('ed25519.js', 'ed448.js', 'nist.js', 'secp256k1.js', 'utils.js');

/** Line endings and a byte-order mark do not count, since a checkout may change them. */
export function digestOf(folder: string): string {
  const hash = (createRequire(join(folder, 'any.js'))('node:crypto') as typeof import('node:crypto')).createHash(
    'sha256',
  );
  for (const path of CHECKED.map((file) => join(folder, file)).filter(existsSync))
    hash.update(readFileSync(path, 'utf8').replace(/^\uFEFF|\r/g, ''));
  return hash.digest('hex').slice(0, 16);
}

function readCopy(path: string, folder: string): Copy | undefined {
  let manifest: { name?: unknown; version?: unknown };
  try {
    manifest = JSON.parse(readFileSync(join(path, 'package.json'), 'utf8').trim());
    if (manifest.name !== '@noble/curves') return undefined;
  } catch {
    return undefined;
  }
  const version = String(manifest.version);
  try {
    const digests = RELEASES.get(version);
    if (!digests) return { path, version, reason: 'this release of curvelanes does not know that version' };
    if (digests.includes(digestOf(folder))) return { path, version };
    return { path, version, reason: 'its files differ from those that were published as that version' };
  } catch (error) {
    return { path, version, reason: `its files could not be read: ${reasonOf(error)}` };
  }
}

/** By folder: noble 1 has CommonJS at its root, and ES modules in `esm`. */
const copies = new Map<string, Copy | undefined>();

export function recognise(filename: string): NobleModule | undefined {
  const match = CANDIDATES.exec(filename);
  if (!match) return undefined;
  const folder = filename.slice(0, match.index);
  const path = folder.replace(/[\\/]esm$/, '');
  if (!copies.has(folder)) copies.set(folder, readCopy(path, folder));
  const copy = copies.get(folder);
  const file = match[0].slice(1).replace('\\', '/');
  return copy && { copy, file, isCommonJs: folder === path && copy.version.startsWith('1.') };
}

const ORDER = [...RELEASES.keys()];

/** Gives nothing if there is no splice for this module. */
export function splice({ copy, file }: NobleModule, source: string, mode: Mode): string | undefined {
  const place = ORDER.indexOf(copy.version);
  const splices = SPLICES.filter(
    ({ from = copy.version, to = copy.version, ...each }) =>
      each.file === file &&
      ORDER.indexOf(from) <= place &&
      place <= ORDER.indexOf(to) &&
      !(each.secret && mode === 'verify'),
  );
  if (copy.reason || splices.length === 0) return undefined;
  const found = splices.map(({ find }) => source.match(new RegExp(find, 'g'))?.length);
  if (found.some((count) => count !== 1)) {
    copy.reason = `another tool has changed the source of ${file}; let curvelanes see it first`;
    return undefined;
  }
  return splices.reduce(
    (text, { find, put }) =>
      text.replace(
        find,
        put.replaceAll(/\b([GH])\./g, (_, kind) => (kind === 'G' ? `${HOOKS}.groups.` : `${HOOKS}.`)),
      ),
    source,
  );
}

/** On the first line, but after the directive that makes CommonJS strict. */
export const withPrologue = (prologue: string, source: string): string =>
  source.replace(/^\uFEFF?(?:"use strict";)?/, (start) => start + prologue);
