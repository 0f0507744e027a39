/** Finds the copy of the package that a timing needs, or the reason why this machine has none. */
import { buildCompared, comparedCurve } from '../../research/build.ts';
import type { Curve } from '../../ts/types.ts';
import { canRun, loadCurve } from '../ours.ts';
import type { Table, Timing } from './table.ts';

export interface Subjects {
  /** Undefined if the timing can run. */
  obstacle(timing: Timing, backend: string): string | undefined;
  curveFor(timing: Timing, backend: string): Curve;
}

const needsBuild = ({ method }: Timing): boolean => method !== undefined;

/** Builds what these tables need beyond dist/. The first time, that takes minutes. */
export async function prepareSubjects(tables: readonly Table[]): Promise<Subjects> {
  const lines = tables.flatMap((table) => table.lines);
  const wanted = lines.flatMap(({ timings }) => timings.filter(needsBuild));
  const built = wanted.length > 0 ? await buildCompared(wanted.map(({ curve }) => curve)) : [];
  const runnable = new Map<string, boolean>();
  return {
    obstacle(timing, backend) {
      if (!runnable.has(backend)) runnable.set(backend, canRun(backend));
      if (!runnable.get(backend)) return `${backend} cannot run here`;
      if (!needsBuild(timing) || built.includes(backend === 'wasm' ? 'wasm' : 'native')) return undefined;
      return backend === 'wasm' ? 'wasm needs `npm run toolchain`' : `${backend} needs a C compiler`;
    },
    curveFor({ curve, method }, backend) {
      return method === undefined ? loadCurve(curve, backend) : comparedCurve(curve, backend, method);
    },
  };
}
