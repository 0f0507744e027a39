/** The table's curves as a user imports them, each beside its reference and its family's module. */

import { join } from 'node:path';
import { families, wasmModulesOf } from '../../native/generator/families.ts';
import { inThisSuite, isRepresentative } from './depth.ts';
import { testedDist } from './machine.ts';
import { table } from './table.ts';

/** By the module's name, which for a family's own is the family's. Some families have only custom curves. */
export const familyModules = Object.fromEntries(
  await Promise.all(
    families
      .flatMap(wasmModulesOf)
      .map(async ({ module }) => [
        module,
        (await import(join(testedDist, 'node', 'family', `${module}.js`))).familyModule,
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
