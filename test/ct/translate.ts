/** Turns a wasm module into C that does the same, instruction for instruction, for valgrind to watch. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { pinnedTool } from '../../scripts/lib/tools.ts';
import { RELEASE } from '../native/builds.ts';
import { checksFolder, type Subject, withFlags } from '../native/driver.ts';

const RUNTIME = fromRoot('.toolchain', 'checks', 'share', 'wabt', 'wasm2c');

const RUNTIME_FLAGS = [
  `-isystem${fromRoot('.toolchain', 'checks', 'include')}`,
  // valgrind cannot reserve guard pages, and reports an access outside the memory's allocation anyway.
  '-DWASM_RT_USE_MMAP=0',
  '-DWASM_RT_MEMCHECK_BOUNDS_CHECK=1',
];

interface Rewrite {
  /** The instructions, in the text format. */
  readonly instruction: RegExp;
  /** What wasm2c makes of one. */
  readonly statement: RegExp;
  readonly checked: string;
}

const REWRITES: readonly Rewrite[] = [
  { instruction: /^ *select\b/gm, statement: /= (var_i\d+) \? /g, checked: '= MUST_BE_PUBLIC($1) ? ' },
  {
    instruction: /^ *i(32|64)\.(div|rem)_[su]\b/gm,
    statement: /= ((?:I32_|I64_)?(?:DIV|REM)_[SU])\((var_\w+), (var_\w+)\);/g,
    checked: '= $1(MUST_BE_PUBLIC($2), MUST_BE_PUBLIC($3));',
  },
];

/** The counts must agree, so that a change in wasm2c's style cannot switch a check off. */
function instrument(code: string, text: string): string {
  const firstFunction = code.search(/^static \w+ w2c_module_\w+\(/m);
  if (firstFunction < 0) throw new Error("wasm2c's output has no functions");
  let functions = code.slice(firstFunction);
  for (const { instruction, statement, checked } of REWRITES) {
    const [expected, found] = [text.match(instruction)?.length, functions.match(statement)?.length];
    if (expected !== found) throw new Error(`the module has ${expected} of ${instruction}, and its C has ${found}`);
    functions = functions.replace(statement, checked);
  }
  // Without optimisation, only this keeps wasm's operand stack out of memory, where valgrind is slowest.
  functions = functions.replace(/^ {2}(u32|u64|v128) (?=var_[ijo]\d)/gm, '  register $1 ');
  const header = readFileSync(fromRoot('test', 'ct', 'instructions.h'), 'utf8').replace('#pragma once', '');
  return `${code.slice(0, firstFunction)}${header}\n${functions}`;
}

/** The functions that have floating point, without the numbers that a link changes. */
const floatingFunctions = (text: string): string[] =>
  text
    .split(/^(?= {2}\()/m)
    .filter((part) => /^ *\S*f(32|64)/m.test(part))
    .map((body) => body.replace(/\(;\d+;\) \(type \d+\)|(?<=call )\d+|\)+\s*$/g, ''));

/**
 * Floating point takes longer on a subnormal, which valgrind cannot see. So the module may have only the functions
 * of `proved`, the generator's text modules, and must have them instruction for instruction.
 */
async function demandProvedFloats(text: string, proved: readonly string[], folder: string): Promise<void> {
  const allowed: string[] = [];
  for (const module of proved) {
    const [source, assembled] = ['proved.wat', 'proved.wasm'].map((name) => join(folder, name));
    writeFileSync(source, module);
    await run(pinnedTool('checks', 'wat2wasm'), [source, '-o', assembled]);
    allowed.push(...floatingFunctions(await run(pinnedTool('checks', 'wasm2wat'), [assembled])));
  }
  if (floatingFunctions(text).join() !== allowed.join())
    throw new Error('floating point can take secret-dependent time, and this is not what the generator proved');
}

export async function translate(
  name: string,
  wasm: string,
  generated: string,
  proved: readonly string[] = [],
): Promise<Subject> {
  const folder = checksFolder('translated', name);
  const path = join(folder, 'module.c');
  await run(pinnedTool('checks', 'wasm2c'), [wasm, '--module-name=module', '--no-debug-names', '-o', path]);
  const text = await run(pinnedTool('checks', 'wasm2wat'), [wasm]);
  await demandProvedFloats(text, proved, folder);
  writeFileSync(path, instrument(readFileSync(path, 'utf8'), text));

  // Unoptimised, so that each branch stays a branch. This code is wabt's, and so are its warnings.
  const foreign = { program: RELEASE.gcc.program, flags: ['-O0', '-fwrapv', '-msse4.2', '-w', ...RUNTIME_FLAGS] };
  const sources = [path, join(RUNTIME, 'wasm-rt-impl.c'), join(RUNTIME, 'wasm-rt-mem-impl.c')];
  const objects = await compile(
    foreign,
    folder,
    sources.map((source) => ({ path: source })),
  );
  const adapter = await compile(
    withFlags(
      RELEASE.gcc,
      '-Werror',
      ...RUNTIME_FLAGS,
      `-I${folder}`,
      `-DREADS_MESSAGES=${Number(text.includes('(import '))}`,
    ),
    generated,
    [{ path: fromRoot('test', 'ct', 'translated.c') }],
    [join(folder, 'module.h')],
  );
  return { generated, objects: [...objects, ...adapter], entry: 'translated_call' };
}
