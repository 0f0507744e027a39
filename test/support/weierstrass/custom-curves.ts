/** The curves of test/vectors/custom-curves.json, as arguments for `weierstrass`. */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../../../scripts/lib/paths.ts';

export const generated = JSON.parse(
  readFileSync(fromRoot('test', 'vectors', 'custom-curves.json'), 'utf8'),
  (_, value) => (typeof value === 'string' ? BigInt(value) : value),
);

export const argumentsOf = ({ p, a, b, r, h, generator }) => ({ p, a, b, r, h, Gx: generator.x, Gy: generator.y });
