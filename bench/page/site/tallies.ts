/** The run at a glance: how many of our figures won and lost. */
import type { Verdict } from '../comparison.ts';
import { byId, element } from './dom.ts';
import type { Line } from './lines.ts';

const FIELDS = [
  ['Against the best wasm or JS peer', 'verdictOnWasmOrJs'],
  ['Against the best peer of any kind', 'verdict'],
] as const;

function tally(title: string, verdicts: readonly Verdict[]): HTMLElement {
  const counts = ['faster', 'slower'].map((outcome) => {
    const count = verdicts.filter((verdict) => verdict.outcome === outcome).length;
    return element('li', { class: count > 0 ? outcome : '' }, element('b', {}, String(count)), ` ${outcome}`);
  });
  const rough = verdicts.filter(({ withinNoise }) => withinNoise).length;
  if (rough > 0) counts.push(element('li', { class: 'muted' }, `${rough} of these within the noise`));
  return element('section', { class: 'card' }, element('h3', {}, title), element('ul', {}, ...counts));
}

export function showTallies(lines: readonly Line[]): void {
  const cards = FIELDS.flatMap(([title, key]) => {
    const verdicts = lines.flatMap((line) => line[key] ?? []);
    return verdicts.length > 0 ? tally(title, verdicts) : [];
  });
  byId('tallies').replaceChildren(...cards);
}
