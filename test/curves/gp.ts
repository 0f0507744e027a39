/** Runs PARI/GP on this folder's programs. */
import { spawnSync } from 'node:child_process';
import { fromRoot } from '../../scripts/lib/paths.ts';

export type Json = string | number | boolean | null | readonly Json[] | Fields;
export type Fields = { readonly [key: string]: Json | undefined };

/** An object becomes a Map without its null fields, and a hex string an integer. */
export function toGp(value: Json): string {
  if (typeof value === 'string') return /^-?0x[0-9a-f]+$/.test(value) ? value : JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(Number(value));
  if (Array.isArray(value)) return `[${value.map(toGp).join(',')}]`;
  const entries = Object.entries(value).flatMap(([key, field]) =>
    field === null || field === undefined ? [] : [`"${key}",${toGp(field)}`],
  );
  return `Map(Mat([${entries.join(';')}]))`;
}

/** Reads `program`, evaluates each command, and returns the lines printed. GP's standard error is the user's. */
export function runGp(program: string, commands: readonly string[]): string[] {
  // With `recover` off, an error ends GP with a failure status.
  const defaults = ['recover=0', 'parisizemax=2G', 'parisize=128M', 'debugmem=0', 'nbthreads=1'];
  const { error, status, stdout } = spawnSync('gp', ['-q', '-f', ...defaults.flatMap((setting) => ['-D', setting])], {
    cwd: fromRoot('test', 'curves'),
    input: [`read("${program}");`, ...commands, ''].join('\n'),
    stdio: ['pipe', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (error || status !== 0) {
    console.error(error ? `PARI/GP did not run (${error.message}). On Debian: apt install pari-gp` : 'PARI/GP failed.');
    process.exit(1);
  }
  return stdout.trim().split('\n');
}
