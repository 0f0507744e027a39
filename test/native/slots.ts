/** Where a request can go: an Edwards family, a named Weierstrass curve, or a custom one on a generic field. */

import { describeCurve, genericBitsFor } from '../../native/abi/descriptor.ts';
import { curves, type WeierstrassRow } from '../../native/generator/curves.ts';
import { families } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';

export interface Slot {
  readonly name: string;
  readonly family: Family;
  /** The header's word. */
  readonly curve: number;
  readonly row?: WeierstrassRow;
  /** A custom curve's, which goes in each request as its context. */
  readonly descriptor?: Uint8Array;
}

export const descriptorBytes = (words: readonly bigint[]): Uint8Array =>
  new Uint8Array(BigUint64Array.from(words).buffer);

/** A cofactor adds steps, so the row that poses as a custom curve is the one of that size with the largest. */
function customSlot(family: Family, bits: number): Slot {
  const [row] = curves
    .filter((each) => each.form === 'weierstrass')
    .filter((each) => genericBitsFor(each) === bits)
    .sort((a, b) => Number(b.h - a.h));
  const descriptor = descriptorBytes(describeCurve(row, row.generator, bits));
  return { name: `${row.id} as a custom curve`, family, curve: family.curves.length, row, descriptor };
}

function listSlots(family: Family): Slot[] {
  if (family.kind === 'edwards') return [{ name: family.name, family, curve: 0 }];
  const named = family.curves.map((row, curve) => ({ name: row.id, family, curve, row }));
  return typeof family.field === 'number' ? [...named, customSlot(family, family.field)] : named;
}

export const SLOTS: readonly Slot[] = families.flatMap(listSlots);

export const slotsOf = (...chosen: readonly Family[]): Slot[] => SLOTS.filter(({ family }) => chosen.includes(family));
