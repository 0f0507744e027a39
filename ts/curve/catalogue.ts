/** Finds a curve by any of its names. */
import { CurveError, wrongType } from '../errors.ts';
import type { AnyCurve } from '../types.ts';

/** `names` has each curve's id, aliases and OID, in lower case. */
export function finder(curves: readonly AnyCurve[], names: readonly (readonly string[])[]): (name: string) => AnyCurve {
  return function getCurve(name) {
    if (typeof name !== 'string') throw wrongType('name', 'a string', name);
    // Not toLowerCase on the whole: it turns the Kelvin sign into k.
    const wanted = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    const curve = curves[names.findIndex((each) => each.includes(wanted))];
    if (curve) return curve;
    const shown = JSON.stringify(name.slice(0, 24));
    throw new CurveError(
      'UNSUPPORTED_CURVE',
      `name must be a curve's id, alias or OID, but is ${shown}; see the ids in curves`,
    );
  };
}
