/** Builds small programs around generated code. Each reads one block of bytes, works on it, and writes it back. */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crossCompiler, releaseCompiler } from '../../scripts/lib/addon.ts';
import { compile, writeGenerated } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { findCompiler, toolPath } from '../../scripts/lib/tools.ts';
import { linkWasm, wasmCompiler } from '../../scripts/lib/wasm.ts';
import { ARM, crossGcc } from '../emulated/machines.ts';

export const canBuild = {
  native: process.platform !== 'win32' && findCompiler() !== undefined,
  wasm: existsSync(toolPath('em', 'emcc')),
};

export const NO_COMPILER = {
  native: 'There is no C compiler',
  wasm: 'There is no emcc; `npm run toolchain` installs it',
};

export const BLOCK_BYTES = 8192;

const MODEL = fromRoot('test', 'support', 'ifma_model.h');

/** These two return the command that runs the program. */
async function linkHere(folder, sources, path) {
  const { program, flags } = releaseCompiler(findCompiler());
  const model = [`-DIFMA_MODEL="${MODEL}"`, '-Wno-psabi', `-I${fromRoot('test')}`];
  const compiler = { program, flags: [...flags, ...model], featureFlags: { IFMA: [] } };
  await run(program, [...(await compile(compiler, folder, sources, helpers)), '-o', path]);
  return [path];
}

async function linkForArm(target, folder, [main, ...units], path) {
  const { platform, gcc, qemu } = ARM[target];
  const objects = [
    ...(await compile(crossGcc(target), folder, [main])),
    ...(await compile(crossCompiler(platform), folder, units)),
  ];
  await run(gcc, ['-static', ...objects, '-o', path]);
  return [qemu, path];
}

/** `files` define `void serve(uint8_t *block)`. Returns a function from blocks to blocks. */
export async function buildProgram(name, target, files, units) {
  const folder = writeGenerated(fromRoot('build', 'tests', 'generator', name), files);
  const sources = [
    { path: fromRoot('test', 'generator', 'serve.c') },
    ...units.map((unit) => ({ ...unit, path: join(folder, unit.file) })),
  ];
  const path = join(folder, 'program');
  if (target === 'wasm') {
    await linkWasm(await compile(wasmCompiler(`-I${fromRoot('test')}`), folder, sources, helpers), path);
    const { memory, block, serve_block } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path))).exports;
    const bytes = Buffer.from(memory.buffer, block(), BLOCK_BYTES);
    return (blocks) =>
      blocks.map((each) => {
        each.copy(bytes);
        serve_block();
        return Buffer.from(bytes);
      });
  }
  const [program, ...args] =
    target === 'native' ? await linkHere(folder, sources, path) : await linkForArm(target, folder, sources, path);
  return (blocks) => {
    const output = execFileSync(program, args, { input: Buffer.concat(blocks), maxBuffer: 1 << 28 });
    return blocks.map((_, i) => output.subarray(i * BLOCK_BYTES, (i + 1) * BLOCK_BYTES));
  };
}

const helpers = [MODEL, fromRoot('test', 'generator', 'numbers.c')];
