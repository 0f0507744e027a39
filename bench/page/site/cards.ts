/** A card for each case: its verdicts, its chart, and who is missing from it. */
import { estimate } from '../../statistics.ts';
import {
  type Comparison,
  compare,
  entrantName,
  isNativePeer,
  isPeer,
  isPortablePeer,
  multipleOf,
  oursOf,
  timedOf,
} from '../comparison.ts';
import type { CaseResult, Timed, Untimed } from '../plan.ts';
import { badge } from './badge.ts';
import { clearCanvases, drawWhenNear } from './canvases.ts';
import { byId, element } from './dom.ts';
import { capitalised, figure, times } from './format.ts';

const BAR_PIXELS = 28;

function colourOf(entry: Timed): string {
  if (isPeer(entry)) return isPortablePeer(entry) ? '--bar-peer' : '--bar-native';
  return `--bar-${entry.mode}`;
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
  drawWhenNear(canvas, bars);
  const frame = element('div', { class: 'chart' }, canvas);
  frame.style.height = `${BAR_PIXELS * bars.length}px`;
  return frame;
}

function badgeOf(comparison: Comparison): HTMLElement {
  const { peer, verdict } = comparison;
  return badge(verdict, `${times(multipleOf(comparison))} ${verdict.outcome} than ${entrantName(peer)}`);
}

function verdictsOf(result: CaseResult): HTMLElement[] {
  return oursOf(result).flatMap((ours) => {
    const badges = [isPortablePeer, isNativePeer].flatMap((field) => compare(result, ours, field) ?? []).map(badgeOf);
    if (badges.length === 0) return [];
    return element('div', {}, element('dt', {}, capitalised(ours.mode)), element('dd', { class: 'chips' }, ...badges));
  });
}

function absencesOf({ entries }: CaseResult): HTMLElement[] {
  const having = (status: Untimed['status']): Untimed[] =>
    entries.filter((entry): entry is Untimed => entry.status === status);
  const faults = [...having('disagrees'), ...having('failed')].map((entry) =>
    element('p', { class: 'fault' }, `${entrantName(entry)} ${entry.status}, and was not timed. ${entry.reason}`),
  );
  const lacks = (['not loaded', 'unsupported', 'not built'] as const).flatMap((status) => {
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
  clearCanvases();
  byId('charts').replaceChildren();
}
