/** The table's curves as a user imports them, each beside its reference and its family's kernel. */
import { join } from 'node:path';
import { isRepresentative } from './depth.ts';
import { testedDist } from './machine.ts';
import { table } from './table.ts';

export const subjects = await Promise.all(
  table.map(async (known) => ({
    ...known,
    curve: (await import(known.entry))[known.id],
    kernel: (await import(join(testedDist, 'node', 'family', `${known.family.name}.js`))).kernel,
  })),
);

export const edwardsSubjects = subjects.filter(({ form }) => form === 'edwards');
export const montgomerySubjects = subjects.filter(({ form }) => form === 'montgomery');
/** The two forms with RFC 7748's and RFC 8032's little-endian encodings. */
export const littleEndianSubjects = subjects.filter(({ form }) => form !== 'weierstrass');

export const representatives = subjects.filter(isRepresentative);
