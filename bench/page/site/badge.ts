import type { Verdict } from '../comparison.ts';
import { element } from './dom.ts';

/** `text` starts with a ratio, which is marked as rough where noise could have decided it. */
export const badge = ({ outcome, withinNoise }: Verdict, text: string): HTMLElement =>
  withinNoise
    ? element('span', { class: `badge ${outcome} rough`, title: 'Within the noise' }, `≈\u2009${text}`)
    : element('span', { class: `badge ${outcome}` }, text);
