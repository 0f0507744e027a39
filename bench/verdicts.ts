/** What is made of the rows' times: the worst of several processes, the means, and each one's line beside its floor. */
import { timeText } from './figure.ts';
import { callName, floorOf, hasNativeFloors, type RowResult, rowName } from './rows.ts';
import { MODES, type Mode, nativeFloors, nativeMeans } from './targets.ts';

export const leadOf = ({ theirs, ours }: RowResult): number => theirs / ours;

const isMissed = (row: RowResult): boolean => leadOf(row) < (floorOf(row) ?? 0);

/** Each row once, with both times of the process in which its lead was least. */
export function worstOf(results: readonly RowResult[]): RowResult[] {
  const worst = new Map<string, RowResult>();
  for (const row of results) {
    const known = worst.get(rowName(row));
    if (!known || leadOf(row) < leadOf(known)) worst.set(rowName(row), row);
  }
  return [...worst.values()];
}

/** The geometric mean against native code, unless a row of it is missing. */
export function meanOf(results: readonly RowResult[], kernel: string, mode: Mode): number | undefined {
  const leads = results
    .filter((row) => row.group === 'native' && row.kernel === kernel && row.mode === mode)
    .map(leadOf);
  const count = Object.values(nativeFloors).filter((floors) => floors.length > MODES.indexOf(mode)).length;
  return leads.length === count ? leads.reduce((product, lead) => product * lead) ** (1 / count) : undefined;
}

function verdictOf(row: RowResult): string {
  if (row.group === 'checkout') return isMissed(row) ? `SLOWER by ${(100 / leadOf(row) - 100).toFixed(1)}%` : '';
  return floorOf(row) ? `floor ${floorOf(row)}: ${isMissed(row) ? 'MISSED' : 'met'}` : '';
}

export const rowText = (row: RowResult): string =>
  [
    callName(row).padEnd(28),
    row.mode.padEnd(8),
    row.kernel.padEnd(8),
    `${timeText(row.theirs).padStart(6)} / ${timeText(row.ours).padStart(6)} µs =`,
    `${leadOf(row).toFixed(2).padStart(6)}×`,
    verdictOf(row).padEnd(19),
    `${row.group}: ${row.peer}`,
  ].join(' ');

export function summaryLines(results: readonly RowResult[]): string[] {
  const means = [...new Set(results.map(({ kernel }) => kernel))].flatMap((kernel) =>
    MODES.flatMap((mode) => {
      const [mean, { floor, goal }] = [meanOf(results, kernel, mode), nativeMeans[mode]];
      if (!mean) return [];
      const verdict = hasNativeFloors(kernel)
        ? `, floor ${floor}: ${mean < floor ? 'MISSED' : 'met'}; goal ${goal}`
        : '';
      return [`Geometric mean against native code, ${mode}, ${kernel}: ${mean.toFixed(2)}×${verdict}`];
    }),
  );
  const judged = results.filter(floorOf);
  const fault = results[0]?.group === 'checkout' ? 'over 3% slower' : 'under their floors';
  return judged.length > 0
    ? [...means, `${judged.filter(isMissed).length} of ${judged.length} rows are ${fault}.`]
    : means;
}
