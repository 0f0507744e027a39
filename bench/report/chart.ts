/** The performance page's chart. */
import { callName } from '../rows.ts';
import { leadOf } from '../verdicts.ts';
import type { Results } from './results.ts';
import { HEADLINES } from './tables.ts';

const BACKENDS = ['Addon', 'Wasm'] as const;

const MODES = ['a single call', 'each of a batch of 256'];
const TICKS = [1, 2, 4, 8, 16, 32, 64, 128];

const [WIDTH, LABEL_WIDTH, PANEL_WIDTH, PEER_WIDTH] = [880, 160, 360, 100];
const [TOP, ROW_HEIGHT, BAR_HEIGHT, DOUBLING_WIDTH] = [66, 40, 14, 32];
const BOTTOM = TOP + HEADLINES.length * ROW_HEIGHT;

const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328; dominant-baseline: middle }
  .head { font-size: 14px; font-weight: 600 } .quiet { fill: #59636e } line { stroke: #d1d9e0 }
  .page { fill: #fff } .mode0 { fill: #0b5cad } .mode1 { fill: #e08a1e }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc } .quiet { fill: #9198a1 } line { stroke: #3d444d } .page { fill: #0d1117 } .mode0 { fill: #58a6ff }
  }`;

const text = (x: number, y: number, words: string, more = ''): string =>
  `<text x="${x}" y="${y}"${more}>${words}</text>`;

const bar = (x: number, y: number, width: number, mode: number): string =>
  `<rect class="mode${mode}" x="${x}" y="${y - BAR_HEIGHT / 2}" width="${width}" height="${BAR_HEIGHT - 1}" rx="2"/>`;

const middleOf = (row: number): number => TOP + (row + 0.5) * ROW_HEIGHT;
const lengthOf = (ratio: number): number => Math.round(DOUBLING_WIDTH * Math.log2(ratio));

function panel({ speed, machine }: Results, heading: (typeof BACKENDS)[number], index: number): string[] {
  const origin = LABEL_WIDTH + index * PANEL_WIDTH + PEER_WIDTH;
  const grid = TICKS.flatMap((tick) => {
    const x = origin + lengthOf(tick);
    return [
      `<line x1="${x}" x2="${x}" y1="${TOP}" y2="${BOTTOM}"/>`,
      text(x, BOTTOM + 12, `${tick}×`, ' class="quiet" text-anchor="middle"'),
    ];
  });
  const bars = HEADLINES.flatMap((operation, row) => {
    const [group, kernel] = heading === 'Wasm' ? ['wasm', 'wasm'] : ['npm', machine.kernel];
    const own = speed.filter((each) => callName(each) === operation && each.group === group && each.kernel === kernel);
    const sides = ['single', 'batch'].flatMap((mode) => own.filter((each) => each.mode === mode));
    if (sides.length < MODES.length) return [];
    const [{ peer }, ratios] = [sides[0], sides.map(leadOf)];
    return [
      text(origin - 8, middleOf(row), peer, ' class="quiet" text-anchor="end"'),
      ...ratios.flatMap((ratio, mode) => {
        const [y, length] = [middleOf(row) + (mode - 0.5) * BAR_HEIGHT, lengthOf(ratio)];
        const label = text(origin + Math.max(0, length) + 4, y, ratio.toFixed(ratio < 10 ? 1 : 0));
        return [bar(origin + Math.min(0, length), y, Math.abs(length), mode), label];
      }),
    ];
  });
  return [text(origin, TOP - 12, heading, ' class="head"'), ...grid, ...bars];
}

export function chart(results: Results): string {
  const legend = MODES.flatMap((name, mode) => [
    bar(560 + 120 * mode, 20, BAR_HEIGHT, mode),
    text(580 + 120 * mode, 20, name),
  ]);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${BOTTOM + 30}" role="img">`,
    '<title>Made by npm run bench:docs from bench/results/</title>',
    `<style>${STYLE}\n</style>`,
    '<rect class="page" width="100%" height="100%" rx="6"/>',
    text(12, 20, 'Times faster than the fastest npm peer, on a logarithmic scale', ' class="head"'),
    ...legend,
    ...HEADLINES.map((operation, row) => text(12, middleOf(row), operation)),
    ...BACKENDS.flatMap((heading, index) => panel(results, heading, index)),
    '</svg>\n',
  ].join('\n');
}
