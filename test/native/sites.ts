/** Where a request can go: a pair of curves, a named Weierstrass curve, or a custom one on a generic field. */
import { curves, type Family, families, type WeierstrassRow } from '../../native/generator/curves.ts';
import { describeCurve, genericBitsFor } from '../../ts/weierstrass/descriptor.ts';

export interface Site {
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
function customSite(family: Family, bits: number): Site {
  const [row] = curves
    .filter((each) => each.form === 'weierstrass')
    .filter((each) => genericBitsFor(each) === bits)
    .sort((a, b) => Number(b.h - a.h));
  const descriptor = descriptorBytes(describeCurve(row, row.generator, bits));
  return { name: `${row.id} as a custom curve`, family, curve: family.curves.length, row, descriptor };
}

function listSites(family: Family): Site[] {
  if (family.kind === 'pair') return [{ name: family.name, family, curve: 0 }];
  const named = family.curves.map((row, curve) => ({ name: row.id, family, curve, row }));
  return typeof family.field === 'number' ? [...named, customSite(family, family.field)] : named;
}

export const SITES: readonly Site[] = families.flatMap(listSites);

export const sitesOf = (...chosen: readonly Family[]): Site[] => SITES.filter(({ family }) => chosen.includes(family));
