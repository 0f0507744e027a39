/** Faz-Hernández, Longa and Sánchez, "Efficient and Secure Algorithms for GLV-Based Scalar Multiplication", tables 4, 5. */
import type { Use } from '../uses.ts';
import { type Table, type Timing, unmatched } from './table.ts';

const unit = 'thousands of cycles';
const ARM = { A9: 'ARM Cortex-A9', A15: 'ARM Cortex-A15' };

const ted127 = (use: Use): Timing[] => [{ curve: 'ted127', use }];

const ONE_SIZE = 'a build has one size of table';

const table4: Table = {
  name: 'faz-hernandez-4',
  title: 'Faz-Hernández et al., table 4: scalar multiplications on ted127',
  unit,
  machines: {
    ...ARM,
    SB: 'Intel Sandy Bridge, Linux',
    'SB Win': 'the same, Windows 8',
    IB: 'Intel Ivy Bridge, Linux',
    'IB Win': 'the same, Windows 8',
  },
  notes: ['The figure for variable time is from the text of section 6.1.'],
  lines: [
    { label: 'variable base', published: [417, 244, 92, 96, 89, 92], timings: ted127('variable base') },
    { label: 'variable time', published: [null, null, null, 87, null, null], timings: ted127('variable time') },
    unmatched('fixed base, 64 points', [204, 116, 51, 54, 49, 52], ONE_SIZE),
    unmatched('fixed base, 128 points', [181, 106, 47, 50, 45, 49], ONE_SIZE),
    {
      label: 'fixed base, 256 points',
      published: [172, 100, 45, 48, 43, 46],
      timings: ted127('fixed base'),
      note: 'here w = 5 and v = 13: 208 points',
    },
    {
      label: 'double scalar, 8 points',
      published: [560, 321, 131, 136, 126, 130],
      timings: ted127('double scalar'),
      note: 'here Point.msm, which stores no points',
    },
    unmatched('double scalar, 32 points', [495, 285, 119, 123, 115, 118], ONE_SIZE),
    {
      label: 'double scalar, 128 points',
      published: [463, 266, 112, 116, 108, 111],
      timings: ted127('verify'),
      note: 'here verify: 256 points, and it hashes and decodes R',
    },
  ],
  comparisons: [
    { of: ['variable base', 'variable time'], printed: [null, null, null, '9%', null, null] },
    { of: ['variable base', 'fixed base, 256 points'] },
    { of: ['double scalar, 8 points', 'variable base'] },
    { of: ['double scalar, 128 points', 'variable base'] },
  ],
};

const NO_SUCH_CURVE = 'not a curve of this library';

const table5: Table = {
  name: 'faz-hernandez-5',
  title: 'Faz-Hernández et al., table 5: variable-base multiplication in constant time',
  unit,
  machines: { ...ARM, SB: 'Intel Sandy Bridge', IB: 'Intel Ivy Bridge' },
  notes: [
    "The paper's x25519 is Bernstein et al.'s code. Its figures are on Linux, but Longa and Sica's on Windows 7.",
  ],
  lines: [
    { label: 'ted127', published: [417, 244, 92, 89], timings: ted127('variable base') },
    unmatched('ted127, Longa and Sica', [null, null, 137, null], 'their recoding is not implemented'),
    unmatched('Montgomery curve, Hamburg', [616, null, 153, null], NO_SUCH_CURVE),
    { label: 'x25519', published: [568, null, 194, 183], timings: [{ curve: 'x25519', use: 'variable base' }] },
    unmatched('binary GLS, Oliveira et al.', [null, null, 115, 113], NO_SUCH_CURVE),
    unmatched('Kummer surface, Bos et al.', [null, null, 126, 117], NO_SUCH_CURVE),
    unmatched('Kummer surface, Bernstein et al.', [null, null, 92, 91], NO_SUCH_CURVE),
  ],
  comparisons: [{ of: ['x25519', 'ted127'], printed: ['27%', null, 'above 2', 'above 2'] }],
};

export const fazHernandezTables: readonly Table[] = [table4, table5];
