/** Links driver.c with a checker and a subject, and runs requests through it. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Kernels } from '../../scripts/lib/addon.ts';
import { type Compiler, compile } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { type Backend, featureBits } from './backends.ts';
import { execute } from './execute.ts';
import { type Request, STREAM_BYTE, words } from './request.ts';

export function checksFolder(...parts: string[]): string {
  const folder = fromRoot('build', 'checks', ...parts);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export const withFlags = (compiler: Compiler, ...flags: string[]): Compiler => ({
  ...compiler,
  flags: [...compiler.flags, ...flags],
});

/** `sources` are under test/. */
export const compileTests = (compiler: Compiler, generated: string, sources: readonly string[]): Promise<string[]> =>
  compile(
    withFlags(compiler, '-Werror'),
    generated,
    sources.map((source) => ({ path: fromRoot('test', source) })),
  );

/** Objects, and the `family_call` among them that is to be checked. */
export interface Subject extends Kernels {
  readonly entry: string;
}

/** All the families of a build, each request going to the one that it names. */
export async function everyFamily(compiler: Compiler, { generated, objects }: Kernels): Promise<Subject> {
  const router = await compileTests(compiler, generated, ['native/named_call.c']);
  return { generated, objects: [...objects, ...router], entry: 'named_call' };
}

export interface Checker {
  readonly compiler: Compiler;
  readonly sources: readonly string[];
  readonly linkFlags?: readonly string[];
}

export async function linkDriver(name: string, checker: Checker, subject: Subject): Promise<string> {
  const { compiler, sources, linkFlags = [] } = checker;
  const named = withFlags(compiler, `-Dsubject_call=${subject.entry}`);
  const objects = await compileTests(named, subject.generated, ['native/driver.c', ...sources]);
  const path = join(checksFolder(), name.replaceAll(' ', '-'));
  // Bound at once, as the addon is: the dynamic linker would save registers to the stack in the middle of a call.
  const flags = [...compiler.flags, '-Wl,-z,now', '-Wl,--gc-sections', ...linkFlags];
  await execute([compiler.program, ...objects, ...subject.objects, ...flags, '-o', path]);
  return path;
}

/** As in host.h. */
const FAMILY_NAME_BYTES = 32;

const encodeRequests = (backend: Backend, requests: readonly Request[]): Buffer =>
  Buffer.concat(
    requests.flatMap(({ family, bytes, responseLength, secrets, stream }) => [
      Buffer.from(family.padEnd(FAMILY_NAME_BYTES, '\0')),
      words(featureBits(backend), bytes.length, responseLength, secrets.length, stream.bytes, stream.end),
      words(stream.secretByte ?? STREAM_BYTE, Number(stream.secretByte !== undefined)),
      words(...secrets.flat()),
      bytes,
    ]),
  );

export interface Answer {
  readonly outcome: number;
  readonly response: Buffer;
}

export interface Run<Findings> {
  readonly answers: (Answer & Findings)[];
  /** What the tool had to say. */
  readonly log: string;
}

export async function drive<Findings>(
  command: readonly string[],
  backend: Backend,
  requests: readonly Request[],
  env: NodeJS.ProcessEnv = {},
): Promise<Run<Findings>> {
  const folder = mkdtempSync(join(checksFolder(), 'requests-'));
  try {
    const file = join(folder, 'requests');
    writeFileSync(file, encodeRequests(backend, requests));
    const { stdout, stderr } = await execute([...command, file], env);
    const lines = stdout.split('\n').filter(Boolean);
    if (lines.length !== requests.length) throw new Error(`${lines.length} of ${requests.length} answers\n${stderr}`);
    const answers = lines.map((line) => JSON.parse(line));
    return { answers: answers.map((all) => ({ ...all, response: Buffer.from(all.response, 'hex') })), log: stderr };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
