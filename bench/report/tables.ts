/** Figures as Markdown. */
import { amountOf, type Figure, timeText } from '../figure.ts';
import { byCall, callName, GROUPS, type RowResult } from '../rows.ts';
import { MODES, type Mode } from '../targets.ts';
import { leadOf, meanOf } from '../verdicts.ts';
import type { Machine, Results } from './results.ts';

/** The first `left` columns are words, and the others numbers. */
export const table = (heads: readonly string[], rows: readonly (readonly string[])[], left = 1): string =>
  [heads, heads.map((_, i) => (i < left ? '---' : '--:')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

export const machineText = ({ cpu, kernel, cores, node }: Machine): string =>
  `${cpu}, with ${cores} cores and Node ${node}. The addon runs its \`${kernel}\` kernel there.`;

/** The record also names lib25519's implementation. */
export const peerOf = ({ peer }: RowResult): string => peer.replace(/ \(.*/, '');

export const ratioText = (row: RowResult): string => `${leadOf(row).toFixed(2)}×`;

const OPPONENTS = { npm: 'npm', native: 'native code', crypto_mb: 'crypto_mb', wasm: 'wasm and JS' };

/** A column for each kernel and group that has rows, with the machine's own kernel first and wasm last. */
export function speedTable({ speed, machine }: Results, mode: Mode): string {
  const rows = speed.filter((row) => row.mode === mode).sort(byCall);
  const kernels = new Set([
    machine.kernel,
    ...rows.map(({ kernel }) => kernel).filter((each) => each !== 'wasm'),
    'wasm',
  ]);
  const columns = [...kernels]
    .flatMap((kernel) =>
      GROUPS.map((group) => ({
        kernel,
        group,
        own: rows.filter((row) => row.kernel === kernel && row.group === group),
      })),
    )
    .filter(({ own }) => own.length > 0);
  const cell = (row?: RowResult): string =>
    row ? `**${ratioText(row)}** ${peerOf(row)}<br>${timeText(row.theirs)} / ${timeText(row.ours)}` : '';
  const lines = [...new Set(rows.map(callName))].map((name) => [
    name,
    ...columns.map(({ own }) => cell(own.find((row) => callName(row) === name))),
  ]);
  const means = columns
    .map(({ own, kernel }) => meanOf(own, kernel, mode))
    .map((mean) => (mean ? `**${mean.toFixed(2)}×**` : ''));
  return table(
    ['Operation', ...columns.map(({ kernel, group }) => `\`${kernel}\` against ${OPPONENTS[group]}`)],
    means.some(Boolean) ? [...lines, ['Geometric mean', ...means]] : lines,
  );
}

export const HEADLINES = [
  'x25519 deriveSecret',
  'ed25519 sign',
  'ed25519 verify',
  'p256 sign',
  'p256 verify',
  'secp256k1 sign',
  'secp256k1 verify',
];

export const shortRatio = (value: number): string =>
  value < 10 ? value.toPrecision(2) : String(Number(value.toPrecision(2)));

/** The README's table. A cell has the ratios of a single call, a batch and a repeated key. */
export function headlineTable({ speed, machine }: Results): string {
  const cell = (name: string, group: string): string =>
    MODES.flatMap((mode) => speed.filter((row) => row.mode === mode && callName(row) === name))
      .filter((row) => row.group === group && row.kernel === (group === 'wasm' ? 'wasm' : machine.kernel))
      .map((row) => shortRatio(leadOf(row)))
      .join(' / ');
  return table(
    ['Single / batch / repeated key', 'Addon against native code', 'Addon against npm', 'Wasm against wasm and JS'],
    HEADLINES.map((name) => [name, ...['native', 'npm', 'wasm'].map((group) => cell(name, group))]),
    4,
  );
}

/** A figure's name begins with the word for its kind. */
export const kindOf = ({ name }: Figure): string => /^\w+/.exec(name)?.[0] ?? '';
export const labelOf = ({ name }: Figure): string => name.replace(/^(claim|methods|async|lanes) |^[\w ]+: /, '');

export const figureTable = (figures: readonly Figure[]): string =>
  table(
    ['Figure', 'From', 'Measured'],
    figures.map((each) => [labelOf(each), each.beside ?? '', amountOf(each)]),
    2,
  );

/** The sweep has a figure for each curve, so its table has a line for each call: the range on each backend. */
export function sweepTable(figures: readonly Figure[]): string {
  // A label is a curve, a call and a backend. An adapter's label begins with the library that it stands for.
  const callOf = (figure: Figure): string => labelOf(figure).replace(/(?<=^|^noble's )[^' ]+ |, \w+$/g, '');
  const range = (own: readonly Figure[]): string => {
    const values = own.map(({ value }) => value).sort((a, b) => a - b);
    const ends = new Set([...values.slice(0, 1), ...values.slice(-1)].map(shortRatio));
    return [...ends].join(' to ');
  };
  const lines = [...new Set(figures.map(callOf))].sort().map((call) => {
    const own = figures.filter((figure) => callOf(figure) === call);
    const isWasm = ({ name }: Figure): boolean => name.endsWith(', wasm');
    return [`\`${call}\``, range(own.filter((figure) => !isWasm(figure))), range(own.filter(isWasm))];
  });
  return table(['Call', 'Addon', 'Wasm'], lines);
}
