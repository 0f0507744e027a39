/** Recognises a module of a copy of one of the packages, and splices the hooks into its source. Files stay as they are. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reasonOf } from '../errors.ts';
import type { Package, Splice } from './package.ts';
import { PACKAGES } from './packages/index.ts';
import { knownSplices, matchesOf, sourcesIn, splicesAt } from './recogniser.ts';

export type Mode = 'all' | 'verify';

export interface Copy {
  readonly name: string;
  readonly path: string;
  readonly version: string;
  accelerated: boolean;
  /** Why all or part of it is left alone, if any is. */
  reason?: string;
}

interface Build {
  readonly described: Package;
  readonly copy: Copy;
  readonly splices: readonly Splice[];
}

export interface KnownModule extends Build {
  /** As the package's description names it. */
  readonly file: string;
}

/** Its name in spliced source. */
export const HOOKS = 'curvelanes$';

const changedFiles = ({ splices, primes = [] }: Package): string[] => [
  ...new Set([...splices.map(({ file }) => file), ...primes]),
];

/** Any module that may have a splice or a field's prime. */
export const CANDIDATES = new RegExp(
  `/(?:${PACKAGES.flatMap(changedFiles).join('|')})$`.replaceAll('.', '\\.').replaceAll('/', '[\\\\/]'),
);

export const isCommonJs = (source: string): boolean => /\bmodule\.exports\b|\bexports\.\w+ =|= exports;/.test(source);

export const sentenceOn = ({ name, version, path, accelerated, reason }: Copy): string =>
  `${name} ${version} at ${path} is ${accelerated ? 'only partly' : 'not'} accelerated: ${reason}`;

const ADVICE = 'a later release of curvelanes may know it';

/** By folder. Most candidates belong to other packages, and every program waits for them, so each is read once. */
const manifests = new Map<string, string>();

function versionAt(path: string, name: string): string | undefined {
  try {
    const file = join(path, 'package.json');
    const text = manifests.get(path) ?? (existsSync(file) ? readFileSync(file, 'utf8') : '');
    manifests.set(path, text);
    const manifest = text.includes(`"${name}"`) && JSON.parse(text.trim());
    return manifest.name === name ? String(manifest.version) : undefined;
  } catch {
    return undefined;
  }
}

function readBuild(described: Package, folder: string, mode: Mode): Build | undefined {
  const { name, folders = [], known } = described;
  const inner = folders.find((each) => folder.replaceAll('\\', '/').endsWith(`/${each}`));
  const path = inner ? folder.slice(0, -inner.length - 1) : folder;
  const version = versionAt(path, name);
  if (version === undefined) return undefined;
  const build = (splices: Splice[], reason?: string): Build => ({
    described,
    splices,
    copy: { name, path, version, accelerated: splices.length > 0, ...(reason && { reason }) },
  });
  const inMode = (splices: Splice[]): Splice[] => splices.filter(({ secret }) => !secret || mode === 'all');
  try {
    const all = knownSplices(described, sourcesIn(described, folder));
    const splices = inMode(all);
    const isSame = (others: Splice[]): boolean =>
      others.length === splices.length && others.every((each) => splices.includes(each));
    if (all.length > 0 && Object.values(known).some((lesson) => isSame(inMode(splicesAt(described, lesson.splices)))))
      return build(splices);
    return build(splices, `curvelanes does not know ${splices.length > 0 ? 'some of ' : ''}its code; ${ADVICE}`);
  } catch (error) {
    return build([], `its files could not be read: ${reasonOf(error)}`);
  }
}

const builds = new Map<string, Build | undefined>();

export function recognise(filename: string, mode: Mode): KnownModule | undefined {
  if (!CANDIDATES.test(filename)) return undefined;
  const slashed = filename.replaceAll('\\', '/');
  for (const described of PACKAGES) {
    for (const file of changedFiles(described).filter((each) => slashed.endsWith(`/${each}`))) {
      const folder = filename.slice(0, -file.length - 1);
      const key = `${mode} ${described.name} ${folder}`;
      if (!builds.has(key)) builds.set(key, readBuild(described, folder, mode));
      const build = builds.get(key);
      if (build) return { ...build, file };
    }
  }
  return undefined;
}

const MEMBERS: Record<string, string> = { C: `${HOOKS}.curves.`, G: `${HOOKS}.groups.`, H: `${HOOKS}.` };

/** Gives nothing if there is no splice for this module. */
export function splice({ copy, file, splices }: KnownModule, source: string): string | undefined {
  const own = splices.filter((each) => each.file === file);
  if (!copy.accelerated || own.length === 0) return undefined;
  if (own.some((each) => matchesOf(each, source).length !== 1)) {
    copy.accelerated = false;
    copy.reason = `another tool has changed the source of ${file}; let curvelanes see it first`;
    return undefined;
  }
  return own.reduce(
    (text, { find, put }) =>
      text.replace(
        find,
        put.replaceAll(/\b([CGH])\./g, (_, kind) => MEMBERS[kind]),
      ),
    source,
  );
}

/** On the first line of code, but after the directive that makes CommonJS strict. */
export const withPrologue = (prologue: string, source: string): string =>
  source.replace(
    /^\uFEFF?(?:#!.*\r?\n)?(?:(?:\s|\/\/.*\r?\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(['"])use strict\1)?/,
    (start, quote) => start + (quote ? ';' : '') + prologue,
  );
