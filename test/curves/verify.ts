/** npm run curves:verify: checks each row of the curve table with PARI/GP, and then that spoilt rows are caught. */
import { hex } from '../../native/generator/integers.ts';
import { originOf } from '../../scripts/curves/origin.ts';
import { type Row, rows } from '../../scripts/curves/rows.ts';
import { type Fields, type Json, runGp, toGp } from './gp.ts';

/** Adds to the number at the end of a path of fields. */
function shifted(value: Json | undefined, [key, ...rest]: readonly (string | number)[], by: bigint): Json {
  if (key === undefined) {
    const number = String(value);
    return hex((number.startsWith('-') ? -BigInt(number.slice(1)) : BigInt(number)) + by);
  }
  if (Array.isArray(value)) return value.map((entry, i) => (i === key ? shifted(entry, rest, by) : entry));
  return { ...(value as Fields), [key]: shifted((value as Fields)[key], rest, by) };
}

/** Each spoils the first row that has the field, and names a fault that must then be found. */
const CONTROLS: readonly (readonly [path: readonly (string | number)[], by: bigint, fault: string])[] = [
  [['p'], 1n, 'p and r are prime'],
  [['r'], 1n, 'p and r are prime'],
  [['h'], 1n, 'the curve has h r points'],
  [['h'], 1n, 'the twist has 4 times a prime points'],
  [['h'], 1n, 'the partner has the same field and order'],
  [['A'], 4n, 'the generator has order r'],
  [['b'], 1n, 'the generator has order r'],
  [['d'], 1n, 'the partner is isomorphic, unless it is 4-isogenous'],
  [['generator', 'u'], 1n, 'the generator has order r'],
  [['clamp', 'clear_low_bits'], -1n, 'clamping clears the cofactor and has the length of p'],
  [['glv', 'eigenvalues', 1], 1n, 'the endomorphisms have their eigenvalues'],
  [['glv', 'basis', 0, 0], 1n, 'the basis spans the decompositions of 0'],
  [['glv', 'shift'], 1n, 'the parts are within their bounds'],
];

const controls = CONTROLS.flatMap(([path, by, fault]) =>
  rows
    .filter((row) => row[path[0]])
    .slice(0, 1)
    .map((row) => ({ row: shifted(row, path, by) as Row, field: path.join('.'), fault })),
);

function command(row: Row): string {
  const partner = rows.find(({ id }) => id === row.partner?.id) ?? 0;
  return `print(faults(${toGp({ ...row, origin: originOf(row.id) })}, ${toGp(partner)}))`;
}

const primes = [256, 384, 512].flatMap((bits) => [
  ...[bits, bits - 2].map((length) => [length, 'mont']),
  ...[bits, bits - 1].map((length) => [length, 'mers']),
]);

const output = runGp('verify.gp', [
  ...primes.map(([bits, shape]) => `print("${bits}${shape}  ", bos_prime(${bits}, "${shape}")[2])`),
  ...[...rows, ...controls.map(({ row }) => row)].map(command),
]);
console.log(['The primes that follow from the rules of Bos et al.:', ...output.splice(0, primes.length)].join('\n'));

const faults = output.map((line): string[] => JSON.parse(line));
const problems = [
  ...rows.flatMap(({ id }, i) => faults[i].map((fault) => `${id}: it is not true that ${fault}`)),
  ...controls
    .filter(({ fault }, i) => !faults[rows.length + i].includes(fault))
    .map(({ row, field, fault }) => `control: with a wrong ${field}, ${row.id} still passes "${fault}"`),
];
if (problems.length > 0) {
  console.error(problems.join('\n'));
  process.exit(1);
}
console.log(`All ${rows.length} rows are sound, and all ${controls.length} spoilt ones were caught.`);
