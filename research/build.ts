/** A copy of the package that also has the compared methods, for some curves. */
import { HEADER, REQUEST_BYTES } from '../native/abi/frame.ts';
import { curves } from '../native/generator/curves.ts';
import { familyOf } from '../native/generator/families.ts';
import type { BuildOptions } from '../scripts/lib/generated.ts';
import { entryOf } from '../scripts/lib/module-text.ts';
import { buildCopy, loadCopy } from '../scripts/lib/package-copy.ts';
import { fromRoot } from '../scripts/lib/paths.ts';
import { HOST_TARGET } from '../scripts/lib/platforms.ts';
import type { FamilyModule } from '../ts/runtime/module.ts';
import type { Curve } from '../ts/types.ts';
import { substitutesOf, withCompared } from './generator/amendment.ts';
import { COMPARED } from './methods.ts';

const DIST = fromRoot('build', 'compared');

/** Returns the backends that it could build. */
export const buildCompared = (ids: readonly string[], options: BuildOptions = { amendment: withCompared }) =>
  buildCopy(DIST, [...new Set(ids.map(familyOf))], options);

/** Counts the requests in which a compared method ran, so that a test can tell it from the shipped one. */
export const comparedRuns = { count: 0 };

/** A curve of that copy, on a value of CURVELANES_BACKEND. Each request asks for `code`, where 0 is what ships. */
export function comparedCurve(id: string, backend: string, code: number): Curve {
  const family = familyOf(id);
  const substitutes = substitutesOf(family, backend === 'wasm' ? 'wasm' : HOST_TARGET);
  if (code !== 0 && !substitutes.some(({ method }) => COMPARED[method] === code))
    throw new Error(`${id} has no compared method ${code}`);
  const require = loadCopy(DIST, backend);
  const { instance }: FamilyModule = require(`./family/${family.name}.js`).familyModule;
  const { call } = instance;
  instance.call = () => {
    instance.buffer[4 * HEADER.flags + 3] = code;
    const outcome = call();
    // COMPARED_BIT is the highest of the response's first word.
    comparedRuns.count += instance.buffer[REQUEST_BYTES + 3] >> 7;
    return outcome;
  };
  const [entry] = curves.filter((row) => row.id === id).map(entryOf);
  return require(`./curve/${entry}.js`)[id];
}
