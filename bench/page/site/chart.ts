/** One case as horizontal bars, with Chart.js. */
import { BarController, BarElement, CategoryScale, Chart, LinearScale, type Plugin } from 'chart.js';
import type { Estimate } from '../../statistics.ts';
import { figure } from './format.ts';

Chart.register(BarController, BarElement, CategoryScale, LinearScale);

export interface Bar {
  readonly label: string;
  readonly perSecond: Estimate;
  /** A custom property of the style sheet. */
  readonly colour: string;
}

/** A canvas cannot resolve a colour that depends on the theme, so it wears the colour and is asked, at each drawing. */
function colourOn(canvas: HTMLCanvasElement, property: string): string {
  canvas.style.color = `var(${property})`;
  return getComputedStyle(canvas).color;
}

const { fontFamily } = getComputedStyle(document.body);

const FONT_PIXELS = 13;
const WHISKER_PIXELS = 4;
const LABEL_PIXELS = 164;
const FIGURE_PIXELS = 60;

const whiskersAndFigures = (bars: readonly Bar[]): Plugin<'bar'> => ({
  id: 'whiskers and figures',
  afterDatasetsDraw(chart) {
    const { canvas, ctx: context, scales } = chart;
    context.save();
    context.strokeStyle = colourOn(canvas, '--text');
    context.fillStyle = colourOn(canvas, '--text');
    context.font = `${FONT_PIXELS}px ${fontFamily}`;
    context.textBaseline = 'middle';
    chart.getDatasetMeta(0).data.forEach(({ y }, i) => {
      const { low, median, high } = bars[i].perSecond;
      const [left, right] = [low, high].map((value) => scales.x.getPixelForValue(value));
      context.beginPath();
      for (const x of [left, right]) {
        context.moveTo(x, y - WHISKER_PIXELS);
        context.lineTo(x, y + WHISKER_PIXELS);
      }
      context.moveTo(left, y);
      context.lineTo(right, y);
      context.stroke();
      context.fillText(figure(median), right + 6, y + 1);
    });
    context.restore();
  },
});

export function drawChart(canvas: HTMLCanvasElement, bars: readonly Bar[]): Chart {
  const data = bars.map(({ perSecond }) => perSecond.median);
  const font = { family: fontFamily, size: FONT_PIXELS };
  return new Chart(canvas, {
    type: 'bar',
    data: {
      labels: bars.map(({ label }) => label),
      datasets: [
        { data, backgroundColor: ({ dataIndex }) => colourOn(canvas, bars[dataIndex ?? 0].colour), borderRadius: 3 },
      ],
    },
    options: {
      indexAxis: 'y',
      animation: false,
      events: [],
      maintainAspectRatio: false,
      layout: { padding: { right: FIGURE_PIXELS } },
      scales: {
        x: { display: false, min: 0, max: Math.max(...bars.map(({ perSecond }) => perSecond.high)) },
        y: {
          grid: { display: false },
          border: { display: false },
          ticks: { autoSkip: false, color: () => colourOn(canvas, '--text'), font, padding: 0 },
          // One width, so that the bars of all the charts start in line.
          afterFit(scale) {
            scale.width = Math.max(scale.width, LABEL_PIXELS);
          },
        },
      },
    },
    plugins: [whiskersAndFigures(bars)],
  });
}
