/** What the page offers to measure, from the library's tables. This runs during the build. */
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { bitLength } from '../../native/generator/integers.ts';
import { SUITES, type Suite } from '../../native/generator/suites.ts';
import { entryOf } from '../../scripts/lib/module-text.ts';
import { GROUP_OPERATIONS } from '../calls.ts';
import { OPERATIONS } from '../targets.ts';
import type { Operation } from './plan.ts';

/** A curve, BIP 340, or a group of RFC 9496. */
export interface Listing {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly form: CurveRow['form'] | 'schnorr' | 'group';
  readonly status: CurveRow['status'];
  readonly orderBits: number;
  readonly operations: readonly Operation[];
  /** The entry point that exports it under its id. */
  readonly entry: string;
}

const suiteOf = (id: string): Suite | undefined => SUITES[familyOf(id).name];

function curveListing(row: CurveRow): Listing {
  const { id, aliases, form, status } = row;
  const operations: readonly Operation[] = suiteOf(id) ? [...OPERATIONS, 'hashToCurve'] : OPERATIONS;
  return { id, aliases, form, status, orderBits: bitLength(row.r), operations, entry: entryOf(row) };
}

function builtOn(curve: Listing): Listing[] {
  if (curve.id === 'secp256k1') {
    const operations = OPERATIONS.filter((operation) => operation !== 'deriveSecret');
    return [{ ...curve, id: 'schnorr', aliases: ['BIP 340'], form: 'schnorr', operations }];
  }
  const id = curve.form === 'edwards' && suiteOf(curve.id)?.ristretto;
  if (!id) return [];
  const aliases = [id.replace(/\d+$/, '')];
  return [{ ...curve, id, aliases, form: 'group', operations: GROUP_OPERATIONS, entry: `group/${id}` }];
}

export const listings: readonly Listing[] = curves.map(curveListing).flatMap((curve) => [curve, ...builtOn(curve)]);
