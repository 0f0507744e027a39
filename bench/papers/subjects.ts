/** Finds the copy of the package that a timing needs, or the reason why this machine has none. */
import { buildCompared, comparedCurve, WITHOUT_BMI2 } from '../../scripts/lib/compared.ts';
import type { Curve } from '../../ts/types.ts';
import { canRun, loadCurve } from '../ours.ts';
import { AVX2_QUAD, type Table, type Timing } from './table.ts';

export interface Subjects {
  /** Undefined if the timing can run. */
  obstacle(timing: Timing, backend: string): string | undefined;
  curveFor(timing: Timing, backend: string): Curve;
}

const needsBuild = ({ method }: Timing, backend?: string): boolean => method !== undefined || backend === AVX2_QUAD;
const kernelOf = (backend: string): string => (backend === AVX2_QUAD ? 'avx2' : backend);

/** Builds what these tables need beyond dist/. The first time, that takes minutes. */
export async function prepareSubjects(tables: readonly Table[]): Promise<Subjects> {
  const lines = tables.flatMap((table) => table.lines);
  const wanted = lines.flatMap(({ timings, kernel }) => timings.filter((timing) => needsBuild(timing, kernel)));
  const built = wanted.length > 0 ? await buildCompared(wanted.map(({ curve }) => curve)) : [];
  const runnable = new Map<string, boolean>();
  return {
    obstacle(timing, backend) {
      const kernel = kernelOf(backend);
      if (!runnable.has(kernel)) runnable.set(kernel, canRun(kernel));
      if (!runnable.get(kernel)) return `${kernel} cannot run here`;
      if (!needsBuild(timing, backend) || built.includes(backend === 'wasm' ? 'wasm' : 'native')) return undefined;
      return backend === 'wasm' ? 'wasm needs `npm run toolchain`' : `${backend} needs a C compiler`;
    },
    curveFor({ curve, method }, backend) {
      if (backend === AVX2_QUAD) return comparedCurve(curve, kernelOf(backend), method ?? 0, WITHOUT_BMI2);
      return method === undefined ? loadCurve(curve, backend) : comparedCurve(curve, backend, method);
    },
  };
}
