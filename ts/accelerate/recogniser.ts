/** Decides which of a package's splices a build gets: those whose code is code that we have read. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { outline, type Part } from './outline.ts';
import type { Lesson, Package, Splice } from './package.ts';
import { partAt, reacher } from './reach.ts';
import { tokensOf } from './tokens.ts';

/** By file. */
export type Sources = ReadonlyMap<string, string>;

/** Line endings and a byte-order mark do not count, since a checkout may change them. */
export const sourcesIn = ({ files }: Package, folder: string): Sources =>
  new Map(
    files
      .filter((file) => existsSync(join(folder, file)))
      .map((file) => [file, readFileSync(join(folder, file), 'utf8').replace(/^\uFEFF|\r/g, '')]),
  );

function digestOf(texts: readonly string[]): string {
  // Only a program that has one of the packages pays for loading this.
  const crypto: typeof import('node:crypto') = createRequire(process.execPath)('node:crypto');
  const hash = crypto.createHash('sha256');
  for (const text of texts) hash.update(`${text.length} `).update(text);
  return hash.digest('hex').slice(0, 16);
}

export const fileDigests = (sources: Sources): string[] => [...sources].map(digestOf);

export const matchesOf = ({ find }: Splice, source = ''): RegExpExecArray[] => [
  ...source.matchAll(new RegExp(find, `${find.flags}g`)),
];

/** For each splice that has exactly one place, the code that it needs. */
export function neededCode({ splices }: Package, sources: Sources): (string | undefined)[] {
  const places = new Map(splices.map((splice) => [splice, matchesOf(splice, sources.get(splice.file))]));
  const placeOf = (splice: Splice): number | undefined => {
    const [match, other] = places.get(splice) ?? [];
    // A match may start in the blank before its function.
    return match && !other ? match.index + match[0].search(/\S|$/) : undefined;
  };
  let modules: Map<string, Part> | undefined;
  let reach: ReturnType<typeof reacher> | undefined;
  let whole: string | undefined;

  function codeOf(group: readonly Splice[]): string {
    if (group.some(({ needs }) => !needs)) {
      whole ??= JSON.stringify([...sources].map(([file, source]) => [file, tokensOf(source).map(({ text }) => text)]));
      return whole;
    }
    modules ??= new Map([...sources].map(([file, source]) => [file, outline(file, source)]));
    reach ??= reacher(modules);
    const roots = group.map((splice) => partAt(modules?.get(splice.file) as Part, placeOf(splice) as number));
    const needs = group.flatMap((splice) => splice.needs ?? []);
    return roots.map(({ name }) => name) + reach(roots, needs);
  }

  const placed = splices.filter((splice) => placeOf(splice) !== undefined);
  const codes = new Map<Splice | string, string>();
  return splices.map((splice) => {
    if (!placed.includes(splice)) return undefined;
    const key = splice.together ?? splice;
    const group = placed.filter((each) => (each.together ?? each) === key);
    if (!codes.has(key)) codes.set(key, group.map(({ find }) => find) + codeOf(group));
    return codes.get(key);
  });
}

/** Each covers the splice too, so that no other can claim its code. */
export const codeDigests = (described: Package, sources: Sources): (string | undefined)[] =>
  neededCode(described, sources).map((code, i) => {
    const { file, put, from, to } = described.splices[i];
    return code && digestOf([file, put, `${from} ${to}`, code]);
  });

export const splicesAt = ({ splices }: Package, indices: string): Splice[] =>
  splices.filter((_, i) => ` ${indices} `.includes(` ${i} `));

/** This reads the code, which takes far longer than a digest of the files. */
export function splicesByCode(described: Package, sources: Sources): Splice[] {
  const known = new Set<unknown>(Object.values(described.known).flatMap(({ code }) => code.split(' ')));
  const digests = codeDigests(described, sources);
  return described.splices.filter((_, i) => known.has(digests[i]));
}

/** The build that has these very files. It may have more, since a traced deploy keeps only those that are imported. */
export function lessonFor({ known }: Package, sources: Sources): Lesson | undefined {
  const digests = fileDigests(sources);
  return Object.values(known).find(({ files }) => digests.every((digest) => files.includes(digest)));
}

export function knownSplices(described: Package, sources: Sources): Splice[] {
  const lesson = lessonFor(described, sources);
  return lesson ? splicesAt(described, lesson.splices) : splicesByCode(described, sources);
}
