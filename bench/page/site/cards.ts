/** A card for each case: its verdicts, its chart, and who is missing from it. */
import type { Chart } from 'chart.js';
import { estimate } from '../../statistics.ts';
import { type Comparison, compare, entrantName, isPeer, isPortablePeer, oursOf, timedOf } from '../comparison.ts';
import type { CaseResult, Timed, Untimed } from '../plan.ts';
import { badge } from './badge.ts';
import type { Bar } from './chart.ts';
import { byId, element } from './dom.ts';
import { capitalised, figure, times } from './format.ts';

const BAR_PIXELS = 28;

const barsByCanvas = new WeakMap<Element, readonly Bar[]>();
const drawn = new Map<Element, Chart>();

/** Hundreds of canvases would exhaust a phone, so only those within a few screens hold a chart. */
const nearby = new IntersectionObserver(
  async (changes) => {
    const { drawChart } = await import('./chart.ts');
    for (const { target, isIntersecting } of changes) {
      drawn.get(target)?.destroy();
      drawn.delete(target);
      const bars = barsByCanvas.get(target);
      if (bars && isIntersecting && target.isConnected) drawn.set(target, drawChart(target as HTMLCanvasElement, bars));
    }
  },
  { rootMargin: '3000px' },
);

export function redrawCharts(): void {
  for (const chart of drawn.values()) chart.update();
}

function colourOf(entry: Timed): string {
  if (isPeer(entry)) return isPortablePeer(entry) ? '--bar-peer' : '--bar-native';
  return entry.mode === 'batch' ? '--bar-batch' : '--bar-ours';
}

function chartOf(entries: readonly Timed[]): HTMLElement {
  const bars = entries
    .map((entry) => ({
      label: entrantName(entry),
      perSecond: estimate(entry.microseconds.map((time) => 1e6 / time)),
      colour: colourOf(entry),
    }))
    .sort((a, b) => b.perSecond.median - a.perSecond.median);
  const words = bars.map(({ label, perSecond }) => `${label} ${figure(perSecond.median)}`).join('; ');
  const canvas = element('canvas', { role: 'img', 'aria-label': `Operations a second: ${words}` });
  barsByCanvas.set(canvas, bars);
  nearby.observe(canvas);
  const frame = element('div', { class: 'chart' }, canvas);
  frame.style.height = `${BAR_PIXELS * bars.length}px`;
  return frame;
}

/** A loss is given as its own multiple, so that it looks as large as a win of the same size. */
function badgeOf({ peer, ratio, verdict }: Comparison): HTMLElement {
  const multiple = times(Math.max(ratio, 1 / ratio));
  return badge(verdict, `${multiple} ${verdict.outcome} than ${entrantName(peer)}`);
}

function verdictsOf(result: CaseResult): HTMLElement[] {
  return oursOf(result).flatMap((ours) => {
    const [best, portable] = [isPeer, isPortablePeer].map((field) => compare(result, ours, field));
    if (!best) return [];
    const badges = [best, ...(portable && portable.peer !== best.peer ? [portable] : [])].map(badgeOf);
    return element('div', {}, element('dt', {}, capitalised(ours.mode)), element('dd', { class: 'chips' }, ...badges));
  });
}

function absencesOf({ entries }: CaseResult): HTMLElement[] {
  const having = (status: Untimed['status']): Untimed[] =>
    entries.filter((entry): entry is Untimed => entry.status === status);
  const faults = [...having('disagrees'), ...having('failed')].map((entry) =>
    element('p', { class: 'fault' }, `${entrantName(entry)} ${entry.status}, and was not timed. ${entry.reason}`),
  );
  const lacks = (['unsupported', 'not built'] as const).flatMap((status) => {
    const names = [...new Set(having(status).map(entrantName))].join(', ');
    return names ? element('p', { class: 'muted' }, `${capitalised(status)}: ${names}`) : [];
  });
  return [...faults, ...lacks];
}

export function addCard(result: CaseResult): void {
  const timed = timedOf(result);
  const isAlone = !timed.some(isPeer);
  const card = element(
    'article',
    { class: isAlone ? 'card alone' : 'card' },
    element('h3', {}, result.curve, ' ', element('span', {}, result.operation)),
    element('dl', {}, ...verdictsOf(result)),
    ...(timed.length > 0 ? [chartOf(timed)] : []),
    element('footer', {}, ...absencesOf(result)),
  );
  // The cases with no peer say least, so they come last.
  const charts = byId('charts');
  charts.insertBefore(card, isAlone ? null : charts.querySelector('.alone'));
}

export function clearCards(): void {
  nearby.disconnect();
  for (const chart of drawn.values()) chart.destroy();
  drawn.clear();
  byId('charts').replaceChildren();
}
