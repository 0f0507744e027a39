/** npm run curves:search: finds a paper's curve again from its prime, with PARI/GP. */
import { parseArgs } from 'node:util';
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { modulo } from '../../native/generator/integers.ts';
import { originOf } from '../../scripts/curves/origin.ts';
import { runGp } from './gp.ts';

interface Search {
  /** A function of search.gp. */
  readonly rule: string;
  readonly name: 'A' | 'b';
  /** The table's value of that coefficient. */
  readonly expected: bigint;
}

/** An Edwards curve has no search of its own: its d follows from its partner's A. */
function searchFor(row: CurveRow): Search | undefined {
  const { paper } = originOf(row.id);
  if (paper === 'nath-sarkar' && 'A' in row) return { rule: 'nath_sarkar', name: 'A', expected: row.A };
  if (paper === 'bos' && 'A' in row) return { rule: 'bos_montgomery', name: 'A', expected: row.A };
  if (paper === 'bos' && 'b' in row) return { rule: 'bos_weierstrass', name: 'b', expected: row.b as bigint };
  return undefined;
}

const USAGE = `npm run curves:search -- <id> [--from n] [--to n]

  id       ${curves
    .filter(searchFor)
    .map(({ id }) => id)
    .join(' ')}
  --from   the first absolute value of A or b to try (default: 1)
  --to     the last (default: go on until a curve is found)

An Edwards curve comes from the search for its Montgomery partner. The package pari-seadata makes point counting faster.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string', default: '1' }, to: { type: 'string' }, help: { type: 'boolean' } },
});
const row = curves.find(({ id }) => id === positionals.join());
const search = row && searchFor(row);
if (values.help || !search || ![values.from, values.to ?? '1'].every((bound) => /^[1-9]\d*$/.test(bound))) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}

const start = performance.now();
const [line] = runGp('search.gp', [`print(search(${search.rule}, ${row.p}, ${values.from}, ${values.to ?? 'oo'}))`]);
const found = BigInt(line);
const time = `${((performance.now() - start) / 1000).toFixed(1)} s`;

if (found === 0n) {
  console.log(`No curve from ${values.from} to ${values.to} (${time}).`);
} else if (modulo(found, row.p) === search.expected) {
  console.log(`${search.name} = ${found}, as in the table (${time}).`);
} else {
  console.log(`${search.name} = ${found}, which is not the table's ${row.id} (${time}).`);
  process.exitCode = 1;
}
