/** What Node's three ways to change a module as it loads have in common. */
import type { LoadFnOutput } from 'node:module';
import { fileURLToPath } from 'node:url';
import { CANDIDATES, type Copy, HOOKS, type Mode, recognise, splice, withPrologue } from './transform.ts';

/** Of the global symbol under which a thread keeps its registration. */
export const REGISTRATION = 'curvelanes.register';

export interface Setting {
  readonly mode: Mode;
  note(copy: Copy): void;
}

export function accelerated(filename: string, source: string, { mode, note }: Setting): string {
  // A module may pass through two of them.
  if (source.includes(HOOKS)) return source;
  const module = recognise(filename, mode);
  if (!module) return source;
  const spliced = splice(module, source);
  const { copy, described } = module;
  note(copy);
  if (!spliced && !copy.reason) return source;
  // The module itself warns, since this may be the loaders' thread, where the program would not hear it.
  const call = (name: string, ...values: unknown[]): string =>
    `globalThis[Symbol.for('${REGISTRATION}')].${name}(...${JSON.stringify(values)})`;
  const warning = copy.reason ? `${call('complain', copy)};` : '';
  const hooks = spliced ? call('hooksAt', copy.path, described.hooks) : 'undefined';
  return withPrologue(`${warning}const ${HOOKS} = ${hooks};`, spliced ?? source);
}

/** CommonJS may have no source yet. It then reaches `_compile`. */
export function loaded(url: string, result: LoadFnOutput, setting: Setting): LoadFnOutput {
  const { source } = result;
  if (!source || !url.startsWith('file:')) return result;
  const filename = fileURLToPath(url);
  if (!CANDIDATES.test(filename)) return result;
  // Tracers use import-in-the-middle, which puts a wrapper at this URL. The wrapper then imports the module itself.
  if (new URL(url).searchParams.has('iitm')) return result;
  const text = typeof source === 'string' ? source : new TextDecoder().decode(source);
  return { ...result, source: accelerated(filename, text, setting) };
}
