/** Figures as Markdown. */
import { amountOf, type Figure, goalOf, isMet } from '../figure.ts';
import type { Comparison, RowResult } from '../speed.ts';
import { leastBatchGain } from '../targets.ts';
import type { Machine, Results } from './results.ts';

export const BACKENDS = ['Addon', 'Wasm'] as const;
export type BackendName = (typeof BACKENDS)[number];

/** The first `left` columns are words, and the others numbers. */
export const table = (heads: readonly string[], rows: readonly (readonly string[])[], left = 1): string =>
  [heads, heads.map((_, i) => (i < left ? '---' : '--:')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

export const short = (value: number): string => (value < 100 ? value.toPrecision(3) : value.toFixed(0));

export const machineText = ({ cpu, kernel, cores, node }: Machine): string =>
  `${cpu}, with ${cores} cores and Node ${node}. The addon runs its \`${kernel}\` kernel there.`;

export const rowName = ({ curve, operation }: RowResult): string => `${curve} ${operation}`;

/** A row's single call and its batch on one backend, and each one's lead over the peer that its target names. */
export function sidesOf({ ours }: RowResult, backend: BackendName): (Comparison & { lead: number; peer: string })[] {
  return ours
    .filter(({ kernel }) => (kernel === 'wasm') === (backend === 'Wasm'))
    .slice(-2)
    .map(({ peer = '', ...side }) => ({ ...side, peer, lead: side.ratios[peer] }));
}

/** The addon's targets against npm packages are for `ifma`, and the gains of a batch for the other kernels. */
export function rowFigures({ speed }: Results): Figure[] {
  return speed.flatMap((row) =>
    BACKENDS.flatMap((backend) => sidesOf(row, backend)).flatMap(({ kernel, mode, lead, target, gain }): Figure[] => {
      const [name, unit] = [`${rowName(row)}, ${kernel}`, '×'];
      return [
        ...(/wasm|ifma/.test(kernel) ? [{ name: `npm peers: ${name} ${mode}`, value: lead, unit, least: target }] : []),
        ...(gain && kernel !== 'ifma'
          ? [{ name: `gain: ${name}`, value: gain, unit, least: leastBatchGain(row.operation) }]
          : []),
      ];
    }),
  );
}

export function speedTable({ speed }: Results, backend: BackendName): string {
  const rows = speed.map((row) => {
    const [single, batch] = sidesOf(row, backend);
    const cells = ({ kernel, microseconds, lead, target }: typeof single): string[] => [
      short(microseconds),
      short(lead),
      /wasm|ifma/.test(kernel) ? `${target}${lead < (target as number) ? ', missed' : ''}` : '',
    ];
    return [
      rowName(row),
      single.peer,
      short(row.peers[single.peer]),
      ...cells(single),
      ...cells(batch),
      short(batch.gain as number),
    ];
  });
  return table(
    ['Operation', 'Peer', 'Peer µs', 'Single µs', 'Ratio', 'Target', 'Batch µs', 'Ratio', 'Target', 'Gain'],
    rows,
    2,
  );
}

/** A figure's name begins with the word for its kind. */
export const kindOf = ({ name }: Figure): string => /^\w+/.exec(name)?.[0] ?? '';
export const labelOf = ({ name }: Figure): string => name.replace(/^(claim|methods|async|lanes|others) |^[\w ]+: /, '');

export const figureTable = (figures: readonly Figure[]): string =>
  table(
    ['Figure', 'For scale', 'Measured', 'Target'],
    figures.map((each) => [
      labelOf(each),
      each.beside ?? '',
      amountOf(each),
      goalOf(each) + (isMet(each) ? '' : ', missed'),
    ]),
    2,
  );
