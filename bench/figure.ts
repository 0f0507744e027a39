/** A single measured number, beside the most or the least that it may be. */

export type Reading = ({ readonly limit: number } | { readonly least: number }) & {
  readonly value: number;
  readonly unit: string;
  /** Other figures from the same run, for scale. */
  readonly beside?: string;
};

export type Figure = Reading & { readonly name: string };

/** Each entry measures one figure when called, so that a filter can skip the slow ones. */
export type Entry = [name: string, measure: () => Reading | Promise<Reading>];

export function figureText(figure: Figure): string {
  const { name, value, unit, beside } = figure;
  const amount = unit === '×' ? `${value.toFixed(2)}×` : `${value.toFixed(1)} ${unit}`;
  const [goal, met] =
    'limit' in figure
      ? [`limit ${figure.limit}`, value <= figure.limit]
      : [`target ${figure.least}`, value >= figure.least];
  return `${name}: ${amount}, ${goal}: ${met ? 'met' : 'MISSED'}${beside ? ` (${beside})` : ''}`;
}
