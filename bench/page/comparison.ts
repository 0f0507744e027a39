/** Ratios between the entries of one case. A ratio is the peer's time divided by the entry's. */
import { type Estimate, estimate, median, ratios } from '../statistics.ts';
import { type CaseResult, type Entrant, type Mode, OURS, PEERS, type Timed } from './plan.ts';

export interface Verdict {
  /** By the medians, even within the noise: a busy machine must not turn a loss into a draw. */
  readonly outcome: 'faster' | 'slower';
  /** Whether the rounds leave room for the opposite outcome. */
  readonly withinNoise: boolean;
}

export interface Comparison {
  readonly peer: Timed;
  /** Of the two medians, so that it never contradicts the figures that are shown beside it. */
  readonly ratio: number;
  /** Of the ratios within each round, which a machine that changes speed disturbs less. */
  readonly paired: Estimate;
  readonly verdict: Verdict;
}

export type Field = (entrant: Entrant) => boolean;

export const isPeer: Field = ({ library }) => library !== OURS;
export const isNativePeer: Field = ({ library }) => library !== OURS && PEERS[library].kind === 'native';
export const isPortablePeer: Field = (entrant) => isPeer(entrant) && !isNativePeer(entrant);

export const timedOf = (result: CaseResult): Timed[] => result.entries.filter((entry) => entry.status === 'timed');
export const oursOf = (result: CaseResult): Timed[] => timedOf(result).filter((entry) => !isPeer(entry));

/** The peers' modes that do the same work as each mode. A loop of single calls can answer a batch. */
export const RIVAL_MODES: Readonly<Record<Mode, readonly Mode[]>> = {
  single: ['single'],
  batch: ['single', 'batch'],
  repeated: ['repeated'],
  pool: ['single', 'batch'],
};

/** Against the fastest of `field` that does the same work. */
export function compare(result: CaseResult, entry: Timed, field: Field): Comparison | undefined {
  const [peer] = timedOf(result)
    .filter((each) => field(each) && RIVAL_MODES[entry.mode].includes(each.mode))
    .sort((a, b) => median(a.microseconds) - median(b.microseconds));
  if (!peer) return undefined;
  const ratio = median(peer.microseconds) / median(entry.microseconds);
  const paired = estimate(ratios(peer.microseconds, entry.microseconds));
  const verdict: Verdict =
    ratio > 1
      ? { outcome: 'faster', withinNoise: paired.low <= 1 }
      : { outcome: 'slower', withinNoise: paired.high >= 1 };
  return { peer, ratio, paired, verdict };
}

/** A loss is given as its own multiple, so that it looks as large as a win of the same size. */
export const multipleOf = ({ ratio }: Comparison): number => Math.max(ratio, 1 / ratio);

export const libraryName = ({ library }: Entrant): string => (library === OURS ? OURS : PEERS[library].name);

export const entrantName = (entrant: Entrant): string =>
  entrant.mode === 'single' ? libraryName(entrant) : `${libraryName(entrant)} ${entrant.mode}`;
