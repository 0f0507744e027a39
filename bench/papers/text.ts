/** A measured table, as text for a terminal. */
import type { LineResult, TableResult } from './results.ts';

type Row = readonly string[];

/** A label, figures, and then a remark. */
function aligned(rows: readonly Row[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    column === 0 || column === widths.length - 1 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

const remarkOn = ({ timings, note, skipped }: LineResult): string =>
  timings.length === 0
    ? `no counterpart: ${note}`
    : [...(note ? [note] : []), ...skipped.map((reason) => `skipped: ${reason}`)].join('; ');

export function tableText({ name, title, unit, machines, notes, lines, comparisons }: TableResult): string {
  const headings = Object.keys(machines);
  const backends = [...new Set(lines.flatMap(({ microseconds }) => Object.keys(microseconds)))];
  const times = lines.map((line) => [
    line.label,
    ...headings.map((_, i) => String(line.published?.[i] ?? '-')),
    ...backends.map((backend) => line.microseconds[backend]?.toFixed(1) ?? '-'),
    remarkOn(line),
  ]);
  const ratios = comparisons.map(({ of, published, measured, printed = [] }) => [
    of.join(' / '),
    ...published.map((value) => value?.toFixed(2) ?? '-'),
    ...backends.map((backend) => measured[backend]?.toFixed(2) ?? '-'),
    [...new Set(printed.filter(Boolean))].join(', '),
  ]);
  return [
    `${title} (${name})`,
    `Published in ${unit}, on:`,
    ...headings.map((heading) => `  ${heading}: ${machines[heading]}`),
    '',
    ...aligned([['', ...headings, ...backends.map((backend) => `${backend} µs`), ''], ...times]),
    '',
    ...aligned([['Ratio of times', ...headings, ...backends, 'The paper says'], ...ratios]),
    '',
    ...notes,
    '',
  ].join('\n');
}
