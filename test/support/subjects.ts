/** The table's curves as a user imports them, each beside its reference and its family's module. */

import { join } from 'node:path';
import { families } from '../../native/generator/families.ts';
import { inThisSuite, isRepresentative } from './depth.ts';
import { testedDist } from './machine.ts';
import { table } from './table.ts';

/** By the family's name. Some families have only custom curves. */
export const familyModules = Object.fromEntries(
  await Promise.all(
    families.map(async ({ name }) => [
      name,
      (await import(join(testedDist, 'node', 'family', `${name}.js`))).familyModule,
    ]),
  ),
);

export const everySubject = await Promise.all(
  table.map(async (known) => ({
    ...known,
    curve: (await import(known.entry))[known.id],
    familyModule: familyModules[known.family.name],
  })),
);

export const subjects = inThisSuite(everySubject);

export const edwardsSubjects = subjects.filter(({ form }) => form === 'edwards');
export const montgomerySubjects = subjects.filter(({ form }) => form === 'montgomery');
/** The two forms with RFC 7748's and RFC 8032's little-endian encodings. */
export const littleEndianSubjects = subjects.filter(({ form }) => form !== 'weierstrass');

export const representatives = subjects.filter(isRepresentative);
