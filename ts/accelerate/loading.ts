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
  const module = recognise(filename);
  if (!module) return source;
  const spliced = splice(module, source, mode);
  note(module.copy);
  const hooks = `globalThis[Symbol.for('${REGISTRATION}')].hooksAt(${JSON.stringify(module.copy.path)})`;
  return spliced ? withPrologue(`const ${HOOKS} = ${hooks};`, spliced) : source;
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
