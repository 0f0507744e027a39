/** Downloads the code for charts when the first is wanted, and keeps a chart on each canvas that is near the screen. */
import type { Chart } from 'chart.js';
import { inTime } from '../patience.ts';
import type { Bar } from './chart.ts';
import { byId } from './dom.ts';
import { hideFailure, loadingText, notLoadedText, showFailure } from './failure.ts';

const PART = 'the charts';

const barsByCanvas = new Map<Element, readonly Bar[]>();
const drawn = new Map<Element, Chart>();

type Charts = typeof import('./chart.ts');

let tries = 0;
let download: Promise<Charts | undefined> | undefined;

/** A browser remembers that an import failed, so each new try needs a new URL. */
async function loadCharts(): Promise<Charts | undefined> {
  byId('chart-status').textContent = loadingText(PART);
  const charts = await inTime(import(new URL(`chart.js?try=${tries++}`, location.href).href)).catch(console.error);
  byId('chart-status').textContent = '';
  if (!charts) showFailure('chart-failure', notLoadedText([PART]), retry);
  return charts;
}

function retry(): void {
  download = undefined;
  nearby.disconnect();
  for (const canvas of barsByCanvas.keys()) nearby.observe(canvas);
}

/** Hundreds of canvases would exhaust a phone, so only those within a few screens hold a chart. */
const nearby = new IntersectionObserver(
  async (changes) => {
    download ??= loadCharts();
    const charts = await download;
    if (!charts) return;
    for (const { target, isIntersecting } of changes) {
      drawn.get(target)?.destroy();
      drawn.delete(target);
      const bars = barsByCanvas.get(target);
      if (bars && isIntersecting) drawn.set(target, charts.drawChart(target as HTMLCanvasElement, bars));
    }
  },
  { rootMargin: '3000px' },
);

export function drawWhenNear(canvas: HTMLCanvasElement, bars: readonly Bar[]): void {
  barsByCanvas.set(canvas, bars);
  nearby.observe(canvas);
}

export function redrawCharts(): void {
  for (const chart of drawn.values()) chart.update();
}

export function clearCanvases(): void {
  nearby.disconnect();
  for (const chart of drawn.values()) chart.destroy();
  drawn.clear();
  barsByCanvas.clear();
  // A new run tries again by itself.
  if (!byId('chart-failure').hidden) download = undefined;
  hideFailure('chart-failure');
}
