/** A single measured number, beside the most or the least that it may be. */

export interface Reading {
  readonly value: number;
  readonly unit: string;
  readonly limit?: number;
  readonly least?: number;
  /** Other figures from the same run, for scale. */
  readonly beside?: string;
  /** Why it may miss its target, if meeting that would cost a check or a secret's safety. */
  readonly reason?: string;
  /** The version of the package that a program is written on. */
  readonly version?: string;
}

export type Figure = Reading & { readonly name: string };

/** Each entry measures one figure when called, so that a filter can skip the slow ones. */
export type Entry = [name: string, measure: () => Reading | Promise<Reading>];

/** Times are kept as they are printed, so that a ratio is the quotient of what the reader sees. */
export const rounded = (time: number): number => Number(time.toPrecision(4));

export const timeText = (time: number): string => (time < 1000 ? time.toPrecision(4) : String(rounded(time)));

/** The first time divided by the second, with both beside it. */
export const quotient = (first: number, second: number, unit = 'µs'): Reading => ({
  value: rounded(first) / rounded(second),
  unit: '×',
  beside: `${timeText(first)} / ${timeText(second)} ${unit}`,
});

/** The same, of each side's best among several times. */
export const quotientOfBests = ([first, second]: readonly (readonly number[])[], unit?: string): Reading =>
  quotient(Math.min(...first), Math.min(...second), unit);

export const amountOf = ({ value, unit }: Reading): string =>
  unit === '×' ? `${value.toFixed(2)}×` : `${value.toFixed(1)} ${unit}`.trim();

export const goalOf = ({ limit, least }: Reading): string =>
  limit ? `at most ${limit}` : least ? `at least ${least}` : '';

export const isMet = ({ value, limit = Infinity, least = -Infinity }: Reading): boolean =>
  value <= limit && value >= least;

export function figureText(figure: Figure): string {
  const verdict = goalOf(figure) && `, target ${goalOf(figure)}: ${isMet(figure) ? 'met' : 'MISSED'}`;
  return `${figure.name}: ${amountOf(figure)}${verdict}${figure.beside ? ` (${figure.beside})` : ''}`;
}

/** `backends` is missing unless the command names some. `wanted` says whether a name passes the command's words. */
export interface FigureSettings {
  readonly backends?: readonly string[];
  readonly rounds: number;
  wanted(name: string): boolean;
}

/** Lists the figures that missed their targets: those with a reason under that reason, and then the others. */
export function missLines(figures: readonly Figure[]): string[] {
  const missed = figures.filter((figure) => !isMet(figure));
  const reasons = new Set(missed.flatMap(({ reason }) => reason ?? []));
  return [...reasons, undefined].flatMap((reason) => {
    const lines = missed.filter((figure) => figure.reason === reason).map((figure) => `  ${figureText(figure)}`);
    const heading = `${lines.length} of ${figures.length} missed${reason ? `, because ${reason}` : ', and are still to be mended'}:`;
    return lines.length > 0 ? [heading, ...lines] : [];
  });
}
