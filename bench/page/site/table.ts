/** Every line of the results, sorted by whichever heading was pressed. */
import type { Verdict } from '../comparison.ts';
import { OURS } from '../plan.ts';
import { badge } from './badge.ts';
import { byId, type Child, element } from './dom.ts';
import { figure, times } from './format.ts';
import type { Line } from './lines.ts';

interface Column {
  readonly title: string;
  readonly key: keyof Line;
  /** Only numbers have one. */
  readonly format?: (value: number, line: Line) => Child;
}

const ratioCell = (ratio: number, verdict?: Verdict): Child => (verdict ? badge(verdict, times(ratio)) : times(ratio));

const COLUMNS: readonly Column[] = [
  { title: 'Curve', key: 'curve' },
  { title: 'Operation', key: 'operation' },
  { title: 'Library', key: 'library' },
  { title: 'Calls', key: 'mode' },
  { title: 'µs each', key: 'microseconds', format: figure },
  { title: 'Margin', key: 'marginPercent', format: (margin) => `±${margin.toFixed(1)}%` },
  { title: 'Per second', key: 'perSecond', format: figure },
  { title: 'To best peer', key: 'ratio', format: (ratio, line) => ratioCell(ratio, line.verdict) },
  {
    title: 'To best wasm or JS',
    key: 'ratioToWasmOrJs',
    format: (ratio, line) => ratioCell(ratio, line.verdictOnWasmOrJs),
  },
];

const LABELS = COLUMNS.filter(({ format }) => !format);

function cellOf({ key, format }: Column, line: Line): HTMLElement {
  const value = line[key];
  if (!format) return element('td', {}, String(value));
  return element('td', { class: 'number' }, typeof value === 'number' ? format(value, line) : 'no peer');
}

function rowOf(line: Line): HTMLElement {
  const row = element('tr', { 'data-status': line.status, class: line.library === OURS ? 'ours' : '' });
  row.append(...(line.status === 'timed' ? COLUMNS : LABELS).map((column) => cellOf(column, line)));
  const rest = { colspan: String(COLUMNS.length - LABELS.length), class: 'status' };
  if (line.status !== 'timed') row.append(element('td', rest, [line.status, line.reason].filter(Boolean).join(': ')));
  return row;
}

/** Lines without the figure come last in either direction. */
function order({ key }: Column, direction: number): (a: Line, b: Line) => number {
  const collator = new Intl.Collator('en', { numeric: true });
  return ({ [key]: a }, { [key]: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(`${a}`, `${b}`));
  };
}

/** Returns the function that shows lines in it. */
export function startTable(): (lines: readonly Line[]) => void {
  const body = element('tbody');
  const rows = new WeakMap<Line, HTMLElement>();
  const timedOnly = byId<HTMLInputElement>('timed-only');
  let shown: readonly Line[] = [];
  let comparator: (a: Line, b: Line) => number = () => 0;

  const show = (lines: readonly Line[]): void => {
    shown = lines;
    const wanted = lines.filter(({ status }) => !timedOnly.checked || status !== 'unsupported').sort(comparator);
    for (const line of wanted) if (!rows.has(line)) rows.set(line, rowOf(line));
    body.replaceChildren(...wanted.flatMap((line) => rows.get(line) ?? []));
  };

  const headings = COLUMNS.map((column): HTMLElement => {
    const button = element('button', { type: 'button' }, column.title);
    const heading = element('th', { scope: 'col', class: column.format ? 'number' : '' }, button);
    button.addEventListener('click', () => {
      const descending = heading.getAttribute('aria-sort') === 'ascending';
      for (const each of headings) each.removeAttribute('aria-sort');
      heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
      comparator = order(column, descending ? -1 : 1);
      show(shown);
    });
    return heading;
  });

  byId('table').append(element('thead', {}, element('tr', {}, ...headings)), body);
  timedOnly.addEventListener('change', () => show(shown));
  return show;
}
