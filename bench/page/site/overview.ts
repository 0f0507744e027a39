/** The whole run as one chart of ratios: a row for each case, and a bar for each of our modes. */
import { type Comparison, compare, type Field, libraryName, oursOf } from '../comparison.ts';
import type { CaseResult, Mode } from '../plan.ts';
import { badge } from './badge.ts';
import { type Child, element } from './dom.ts';
import { capitalised, listed, times } from './format.ts';

/** Where a ratio lies across a cell, from 0 to 1. */
type Scale = (ratio: number) => number;

/** Logarithmic, so that a loss is as long as a win of the same size. It reaches 2 at least, so that a draw is short. */
function scaleOf(ratios: readonly number[]): Scale {
  const [least, most] = [Math.min(1, ...ratios), Math.max(2, ...ratios)];
  return (ratio) => Math.log(ratio / least) / Math.log(most / least);
}

function barOf({ ratio, verdict }: Comparison, scale: Scale): Child[] {
  const track = element('span', { class: `track ${verdict.outcome}` });
  const places = { even: scale(1), from: scale(Math.min(1, ratio)), to: scale(Math.max(1, ratio)) };
  for (const [name, place] of Object.entries(places)) track.style.setProperty(`--${name}`, `${100 * place}%`);
  return [badge(verdict, times(ratio)), track];
}

const rowOf = (...cells: Child[]): HTMLElement => element('div', { role: 'row' }, ...cells);

/** It is undefined if no peer of `field` was timed beside us. */
export function overviewOf(
  results: readonly CaseResult[],
  modes: readonly Mode[],
  field: Field,
): HTMLElement | undefined {
  const cases = results.flatMap((result) => {
    const byMode = modes.map((mode) => {
      const ours = oursOf(result).find((entry) => entry.mode === mode);
      return ours && compare(result, ours, field);
    });
    const comparisons = byMode.flatMap((comparison) => comparison ?? []);
    return comparisons.length > 0 ? { ...result, byMode, comparisons } : [];
  });
  if (cases.length === 0) return undefined;
  const scale = scaleOf(cases.flatMap(({ comparisons }) => comparisons.map(({ ratio }) => ratio)));
  const rows = cases.map(({ curve, operation, byMode, comparisons }) => {
    const peers = listed(new Set(comparisons.map(({ peer }) => libraryName(peer))));
    return rowOf(
      element('span', { role: 'rowheader' }, `${curve} ${operation} `, element('small', {}, `against ${peers}`)),
      ...byMode.map((comparison) => element('span', { role: 'cell' }, ...(comparison ? barOf(comparison, scale) : []))),
    );
  });
  const headings = ['case', ...modes].map((title) => element('span', { role: 'columnheader' }, capitalised(title)));
  const label = 'Our speed as a multiple of the peer’s';
  const chart = element('div', { class: 'overview', role: 'table', 'aria-label': label }, rowOf(...headings), ...rows);
  chart.style.setProperty('--modes', String(modes.length));
  return chart;
}
