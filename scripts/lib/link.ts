/**
 * Builds the addon as it is released: compiled by the pinned Clang, and linked by the pinned lld with no system's
 * libraries at hand. Each link fails if the code calls anything but Node-API and the functions named here.
 */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { Family } from '../../native/generator/family.ts';
import { buildBinding, buildKernels, crossCompiler, placeAddon } from './addon.ts';
import { PLATFORMS, type Platform, type PlatformName } from './platforms.ts';
import { run } from './process.ts';
import { pinnedTool } from './tools.ts';

const C_LIBRARY = ['calloc', 'free', 'malloc', 'memcmp', 'memcpy', 'memmove', 'memset'];

function nodeApi(): string[] {
  const { symbols }: { symbols: { v8: Record<string, string[]> } } = createRequire(import.meta.url)('node-api-headers');
  return Object.values(symbols.v8).flat();
}

const tool = (program: string, ...args: string[]): Promise<string> => run(pinnedTool('em', program), args);

/** Writes a file beside the output, and returns its path. */
function beside(output: string, name: string, lines: readonly string[]): string {
  const path = join(dirname(output), name);
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

/**
 * Writes a list of the schemes' functions, which has a linker put every family's copy of each side by side. A family's
 * schemes are too long for `alikeTogether` to help, since gzip looks back only 32 KiB.
 */
async function orderOfSchemes(objects: readonly string[], output: string): Promise<string> {
  const schemes = objects.filter((object) => basename(object).includes('_schemes.'));
  const symbols = await tool('llvm-nm', '--defined-only', ...schemes);
  return beside(output, 'order', [...new Set(symbols.match(/(?<= t )\S+/g))]);
}

type Linker = (objects: readonly string[], output: string, platform: Platform) => Promise<unknown>;

/** It names no library and no symbol's version, so it takes the C library that Node has loaded: glibc or musl. */
const linkElf: Linker = async (objects, output) => {
  const script = beside(output, 'script', ['SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;']);
  // Lazy binding would run the dynamic linker, which saves every register to the stack, in the middle of a call.
  const flags = ['-shared', '-z', 'now', '--gc-sections', '--strip-all', '--script', script];
  const order = ['--symbol-ordering-file', await orderOfSchemes(objects, output), '--no-warn-symbol-ordering'];
  await tool('ld.lld', ...flags, ...order, '-z', 'separate-code', ...objects, '-o', output);
  const allowed = [...nodeApi(), ...C_LIBRARY, 'getauxval', 'sched_getaffinity'];
  const needed = await tool('llvm-nm', '--dynamic', '--undefined-only', '--just-symbol-name', output);
  const others = needed.split('\n').filter((name) => name && !allowed.includes(name));
  if (others.length > 0) throw new Error(`${basename(output)} needs ${others.join(', ')}, which Node may not have`);
};

const linkMachO: Linker = async (objects, output, { triple }) => {
  const [cpu, version] = triple.split('-apple-macos');
  const names = [...C_LIBRARY, 'bzero', '__bzero', 'memset_pattern16', 'sysctlbyname'].map((name) => `_${name}`);
  const system = beside(output, 'libSystem.tbd', [
    '--- !tapi-tbd',
    'tbd-version: 4',
    `targets: [${cpu}-macos]`,
    'install-name: /usr/lib/libSystem.B.dylib',
    `exports: [{ targets: [${cpu}-macos], symbols: [dyld_stub_binder, ${names.join(', ')}] }]`,
    '...',
  ]);
  return tool(
    'ld64.lld',
    ...['-bundle', '-arch', cpu, '-platform_version', 'macos', version, version],
    ...['-dead_strip', '-x', '-no_function_starts', '-order_file', await orderOfSchemes(objects, output)],
    // Apple's own CPUs run no unsigned code.
    ...(cpu === 'arm64' ? ['-adhoc_codesign'] : []),
    ...nodeApi().flatMap((name) => ['-U', `_${name}`]),
    ...[...objects, system, '-o', output],
  );
};

const linkPe: Linker = async (objects, output) => {
  const imports = {
    'node.exe': nodeApi(),
    'ucrtbase.dll': C_LIBRARY,
    'kernel32.dll': ['GetActiveProcessorCount', 'GetModuleHandleW', 'GetProcAddress'],
    // A frame larger than a page touches each page in turn through this, since a stack grows one page at a time.
    'ntdll.dll': ['___chkstk_ms == __chkstk'],
  };
  const libraries = Object.entries(imports).map(async ([library, names]) => {
    const list = beside(output, `${library}.def`, [`LIBRARY ${library}`, 'EXPORTS', ...names]);
    await tool('llvm-dlltool', '-m', 'i386:x86-64', '-d', list, '-l', `${list}.lib`);
    return `${list}.lib`;
  });
  const flags = ['-lldmingw', '-dll', '-noentry', '-brepro', '-opt:ref,noicf', '-delayload:node.exe'];
  await tool('lld-link', ...flags, ...objects, ...(await Promise.all(libraries)), `-out:${output}`);
};

const LINKERS: Record<string, Linker> = { linux: linkElf, darwin: linkMachO, win32: linkPe };

/**
 * gzip looks back only 32 KiB, and a unit is most like the same unit of the next family, or of the same family's next
 * assembly engine. With those side by side, an addon compresses to two thirds of what it does in the families' order.
 */
function alikeTogether(objects: readonly string[]): string[] {
  const kindOf = (object: string): string =>
    basename(object)
      .replace(/\.\w+\.o$/, '')
      .replace(/^[^_]*_/, '')
      .replace(/^(mulx|adx_avx2|adx)_/, 'x64_');
  const kinds = [...new Set(objects.map(kindOf))];
  return kinds.flatMap((kind) => objects.filter((object) => kindOf(object) === kind));
}

export async function crossAddon(name: PlatformName, families: readonly Family[], path: string): Promise<void> {
  const compiler = crossCompiler(name);
  const kernels = await buildKernels(compiler, families, [], name === 'darwin-x64' ? { withoutIfma: true } : {});
  const binding = await buildBinding(compiler, kernels, name === 'win32-x64' ? ['addon/windows.c'] : []);
  const link = LINKERS[name.split('-')[0]];
  await placeAddon(path, (output) => link([...binding, ...alikeTogether(kernels.objects)], output, PLATFORMS[name]));
}
