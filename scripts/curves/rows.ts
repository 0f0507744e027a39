/** The curve table as its file has it, so that no field escapes through the generator's types. */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../lib/paths.ts';

export type Row = Record<string, unknown> & {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly form: 'weierstrass' | 'edwards' | 'montgomery';
  readonly status: 'standard' | 'research' | 'legacy';
  readonly source: string;
  readonly p: string;
  readonly r: string;
  readonly h: number;
  readonly partner?: { readonly id: string } | null;
};

export const rows: readonly Row[] = JSON.parse(readFileSync(fromRoot('native', 'generator', 'curves.json'), 'utf8'));
