/** The builds of the kernels that checks run on. */
import type { Family } from '../../native/generator/family.ts';
import { buildKernels, type Kernels, releaseCompiler } from '../../scripts/lib/addon.ts';
import type { Compiler } from '../../scripts/lib/compile.ts';
import { pinnedTool } from '../../scripts/lib/tools.ts';
import { lazy } from './lazy.ts';
import { CHECKED, REBUILT } from './scope.ts';

/** Users build with either, and each has its own ways to turn a mask into a branch. */
export const RELEASE = { clang: releaseCompiler(pinnedTool('em', 'clang')), gcc: releaseCompiler('gcc') } as const;

export interface Build {
  readonly name: string;
  readonly compiler: Compiler;
  readonly families: readonly Family[];
  kernels(): Promise<Kernels>;
}

function releaseBuild(name: keyof typeof RELEASE, families: readonly Family[]): Build {
  return { name, compiler: RELEASE[name], families, kernels: lazy(() => buildKernels(RELEASE[name], families)) };
}

/** The objects that the addon links, so they are in the cache already. */
export const SHIPPED = releaseBuild('clang', CHECKED);

export const BY_GCC = releaseBuild('gcc', REBUILT);

/** The pinned Clang has no sanitizer runtimes. `model` is a header that takes the place of the IFMA instructions. */
export function sanitizing(model: string | undefined, ...flags: string[]): Compiler {
  const program = process.env.CURVELANES_SANITIZER_CC ?? 'clang-19';
  const modelFlags = model ? [`-DIFMA_MODEL="${model}"`, '-Wno-psabi'] : [];
  return {
    program,
    flags: [...releaseCompiler(program).flags, '-gline-tables-only', '-Werror', ...modelFlags, ...flags],
    featureFlags: model ? { IFMA: [] } : {},
  };
}
