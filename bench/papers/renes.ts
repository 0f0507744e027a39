/** Renes, Costello and Batina, "Complete Addition Formulas for Prime Order Elliptic Curves", table 2. */
import { COMPARED } from '../../research/methods.ts';
import type { Comparison, Line, Table } from './table.ts';

const ROWS: readonly (readonly [curve: string, complete: number, incomplete: number, slowdown: string])[] = [
  ['p192', 35274, 47431, '1.34'],
  ['p224', 24810, 34313, '1.38'],
  ['p256', 21853, 30158, '1.38'],
  ['p384', 10109, 14252, '1.41'],
  ['p521', 4580, 6634, '1.44'],
];

const SHIPPED = 0;

const line = (curve: string, name: string, method: number, figure: number | null): Line => ({
  label: `${curve} ${name}`,
  published: [figure],
  timings: [{ curve, use: 'variable base', method }],
});

export const renesTable: Table = {
  name: 'renes-2',
  title: 'Renes et al., table 2: the cost of complete formulas in ECDH',
  unit: 'operations in 10 s',
  isRate: true,
  machines: { 'i5-5300': 'Intel Core i5-5300 at 2.3 GHz, in OpenSSL' },
  notes: [
    'Incomplete is here the shipped method, in which the last addition alone is complete.',
    'Remark 3 has complete additions and Jacobian doublings. The paper does not time it.',
    'p192 and p224 run on the generic fields, and so on the formulas for any a; the paper has those for a = -3.',
  ],
  lines: ROWS.flatMap(([curve, complete, incomplete]) => [
    line(curve, 'complete', COMPARED.complete, complete),
    line(curve, 'incomplete', SHIPPED, incomplete),
    line(curve, 'remark 3', COMPARED.complete_with_jacobian_doublings, null),
  ]),
  comparisons: ROWS.flatMap(([curve, , , slowdown]): Comparison[] => [
    { of: [`${curve} complete`, `${curve} incomplete`], printed: [slowdown] },
    { of: [`${curve} remark 3`, `${curve} incomplete`] },
  ]),
};
