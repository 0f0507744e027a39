/** Figures as Markdown. */
import { amountOf, type Figure, timeText } from '../figure.ts';
import { byCall, callName, GROUPS, type RowResult } from '../rows.ts';
import type { Mode } from '../targets.ts';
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

/** A figure's name begins with the word for its kind. */
export const kindOf = ({ name }: Figure): string => /^\w+/.exec(name)?.[0] ?? '';
export const labelOf = ({ name }: Figure): string => name.replace(/^(claim|methods|async|lanes) |^[\w ]+: /, '');

export const figureTable = (figures: readonly Figure[]): string =>
  table(
    ['Figure', 'From', 'Measured'],
    figures.map((each) => [labelOf(each), each.beside ?? '', amountOf(each)]),
    2,
  );
