/** What the releases that we have read teach the recogniser. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { aliasOf, type Lesson, type Package } from '../../ts/accelerate/package.ts';
import { codeDigests, fileDigests, sourcesIn } from '../../ts/accelerate/recogniser.ts';

/** `installed` is the node_modules that has each release. It throws if the code alone cannot tell which splices one gets. */
export function lessonsOf(described: Package, installed: string): Record<string, Lesson> {
  const { name, releases, folders = [], splices } = described;
  const lessons: Record<string, Lesson> = {};
  const verdicts = new Map<string, boolean>();
  for (const [place, version] of releases.entries()) {
    for (const folder of ['', ...folders]) {
      const label = folder ? `${version}/${folder}` : version;
      const path = join(installed, `${aliasOf(described)}-${label}`);
      if (!splices.some(({ file }) => existsSync(join(path, file)))) continue;
      const sources = sourcesIn(described, path);
      const digests = codeDigests(described, sources);
      const [indices, code]: [number[], string[]] = [[], []];
      for (const [i, { file, find, from = version, to = version }] of splices.entries()) {
        const applies = sources.has(file) && releases.indexOf(from) <= place && place <= releases.indexOf(to);
        const [digest, which] = [digests[i], `${find} in ${file} of ${name} ${label}`];
        if (applies && !digest) throw new Error(`${which} does not match exactly once`);
        if (!digest) continue;
        if (verdicts.get(digest) === !applies)
          throw new Error(`${which} needs more: another release has the same code`);
        if (applies) indices.push(i);
        if (applies && !verdicts.has(digest)) code.push(digest);
        verdicts.set(digest, applies);
      }
      lessons[label] = { files: fileDigests(sources).join(' '), splices: indices.join(' '), code: code.join(' ') };
    }
  }
  return lessons;
}
