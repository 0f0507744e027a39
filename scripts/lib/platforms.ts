/** The systems that the addon is built for. The pinned Clang builds for all of them, with no header or library of theirs. */
import type { NativeTarget } from '../../native/generator/engines.ts';

export interface Platform {
  readonly target: NativeTarget;
  readonly triple: string;
  readonly flags?: readonly string[];
}

/** Each is under its `${process.platform}-${process.arch}`. */
export const PLATFORMS = {
  'linux-x64': { target: 'x64', triple: 'x86_64-linux-gnu' },
  // Atomic operations would call libgcc.
  'linux-arm64': { target: 'arm64', triple: 'aarch64-linux-gnu', flags: ['-mno-outline-atomics'] },
  // ARMv7 may have no NEON. With GNU's names, copies call the C library's own functions.
  'linux-arm': { target: 'arm', triple: 'armv7a-linux-gnueabihf', flags: ['-mfpu=vfpv3-d16', '-meabi', 'gnu'] },
  'darwin-x64': { target: 'x64', triple: 'x86_64-apple-macos10.15' },
  'darwin-arm64': { target: 'arm64', triple: 'arm64-apple-macos11' },
  'win32-x64': { target: 'x64', triple: 'x86_64-w64-windows-gnu' },
} as const satisfies Record<string, Platform>;

export type PlatformName = keyof typeof PLATFORMS;

/** Node's names for these CPUs are the generator's. */
export const HOST_TARGET = process.arch as NativeTarget;

export const PLATFORM_NAMES = Object.keys(PLATFORMS) as PlatformName[];

export const HOST_PLATFORM = PLATFORM_NAMES.find((name) => name === `${process.platform}-${process.arch}`);

/** Releases are made here, and its addon is the one that the constant-time checks and the benchmarks run. */
export const RELEASE_HOST = 'linux-x64';

/** Windows has its addon from a release only. */
export const HOST_BUILDS_ADDON: boolean =
  process.platform !== 'win32' && ['x64', 'arm64', 'arm'].includes(process.arch);
