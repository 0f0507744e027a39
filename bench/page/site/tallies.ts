/** The run at a glance: how many of our figures won, drew and lost. */
import { OURS } from '../plan.ts';
import { byId, element } from './dom.ts';
import type { Line } from './lines.ts';

const FIELDS = [
  ['Against the best wasm or JS peer', 'verdictOnWasmOrJs'],
  ['Against the best peer, native WebCrypto included', 'verdict'],
] as const;

export function showTallies(lines: readonly Line[]): void {
  const ours = lines.filter(({ library }) => library === OURS);
  const cards = FIELDS.filter(([, key]) => ours.some((line) => line[key])).map(([title, key]) => {
    const counts = ['faster', 'level', 'slower'].map((verdict) => {
      const count = ours.filter((line) => line[key] === verdict).length;
      return element('li', { class: count > 0 ? verdict : '' }, element('b', {}, String(count)), ` ${verdict}`);
    });
    return element('section', { class: 'card' }, element('h3', {}, title), element('ul', {}, ...counts));
  });
  byId('tallies').replaceChildren(...cards);
}
