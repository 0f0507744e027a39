/** Downloads the code for charts when the first is wanted, and keeps a chart on each canvas that is near the screen. */
import type { Chart } from 'chart.js';
import type { Bar } from './chart.ts';
import { hideFailure, notLoadedText, showFailure } from './failure.ts';

const barsByCanvas = new Map<Element, readonly Bar[]>();
const drawn = new Map<Element, Chart>();

let failures = 0;

/** A browser remembers that an import failed, so each new try needs a new URL. */
const loadCharts = (): Promise<typeof import('./chart.ts')> =>
  import(new URL(`chart.js?try=${failures}`, location.href).href);

function retry(): void {
  nearby.disconnect();
  for (const canvas of barsByCanvas.keys()) nearby.observe(canvas);
}

/** Hundreds of canvases would exhaust a phone, so only those within a few screens hold a chart. */
const nearby = new IntersectionObserver(
  async (changes) => {
    const charts = await loadCharts().catch(console.error);
    if (!charts) {
      failures++;
      return showFailure('chart-failure', notLoadedText(['the charts']), retry);
    }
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
  hideFailure('chart-failure');
}
