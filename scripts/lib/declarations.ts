/** The package's declaration files, each made from one source. */
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { specifier } from './module-text.ts';
import { fromRoot } from './paths.ts';

const IMPORTED = /(?<= from )'(\..*)'/g;

/** Gives the declarations of `source`, as a flavour needs them at `path`. What they import lies there as it does under ts/. */
export async function declarationsOf(source: string, path = source.replace('ts/', '')): Promise<string> {
  const { default: typescript } = await import('typescript');
  return typescript
    .transpileDeclaration(readFileSync(fromRoot(source), 'utf8'), {})
    .outputText.replace(IMPORTED, (_, name) => {
      const imported = posix.relative('ts', posix.join(source, '..', name));
      return `'${specifier(path, imported.replace(/ts$/, 'js'))}'`;
    });
}

/** Adds all the declarations that these import. Each is under the path of the module that it would describe. */
export async function addImported(found: Map<string, string>): Promise<void> {
  // The loop also visits what it adds.
  for (const [path, text] of found) {
    for (const [, name] of text.matchAll(IMPORTED)) {
      const imported = posix.join(path, '..', name);
      if (!found.has(imported)) found.set(imported, await declarationsOf(`ts/${imported.replace(/js$/, 'ts')}`));
    }
  }
}
