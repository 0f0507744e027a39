/** Measures one row: this library on each backend, single and batch, beside every peer. */
import { callsOf, rotating } from './calls.ts';
import { type Answer, answerText, makeInputs } from './inputs.ts';
import { type Contender, measure } from './measure.ts';
import type { Contestant } from './ours.ts';
import { peersOn } from './peers/index.ts';
import type { Judge } from './peers/peer.ts';
import { median, ratio } from './statistics.ts';
import { BATCH, type Row } from './targets.ts';

export interface Comparison {
  readonly kernel: string;
  readonly mode: 'single' | 'batch';
  readonly microseconds: number;
  /** Against each peer. */
  readonly ratios: Record<string, number>;
  readonly peer?: string;
  readonly target?: number;
  /** For a batch: how many times faster than our single calls it is. */
  readonly gain?: number;
}

export interface RowResult {
  readonly curve: string;
  readonly operation: string;
  readonly peers: Record<string, number>;
  readonly ours: Comparison[];
}

export function measureRow(
  row: Row,
  curves: readonly Contestant[],
  rounds: number,
  progress: (round: number) => void,
): RowResult {
  const inputs = makeInputs(curves[0], row);
  const expected = callsOf(curves[0], row, inputs).batch();
  const check = (name: string, answerAt: (index: number) => Answer, isRight?: Judge): void => {
    const agrees = inputs.every(({ message, publicKey }, i) => {
      const [answer, own] = [answerAt(i), expected[i]];
      if (!answer) return false;
      if (!isRight || answer === true || !(own instanceof Uint8Array)) return answerText(answer) === answerText(own);
      return isRight(answer, own, (signature) => curves[0].verify(signature, message, publicKey, row.options));
    });
    if (!agrees) throw new Error(`${name} disagrees on ${row.curve} ${row.operation}`);
  };

  const others = peersOn(row).map(([name, { prepare, isRight }]): Contender => {
    const calls = inputs.map(prepare);
    check(name, (i) => calls[i](), isRight);
    return { name, items: 1, run: rotating((i) => calls[i](), BATCH) };
  });
  const ours = curves.flatMap((curve) => {
    const { kind, kernel } = curve.backend();
    const { single, batch } = callsOf(curve, row, inputs);
    const answers = batch();
    check(kernel, single);
    check(`${kernel} batch`, (i) => answers[i]);
    return [
      { name: kernel, kind, mode: 'single' as const, items: 1, run: rotating(single, BATCH) },
      { name: kernel, kind, mode: 'batch' as const, items: BATCH, run: batch },
    ];
  });

  const times = measure([...others, ...ours], rounds, progress);
  const byPeer = (value: (times: number[]) => number): Record<string, number> =>
    Object.fromEntries(others.map(({ name }, i) => [name, value(times[i])]));
  return {
    curve: row.curve,
    operation: row.operation,
    peers: byPeer(median),
    ours: ours.map(({ name, kind, mode }, i) => {
      const own = times[others.length + i];
      const goal = row[kind];
      return {
        kernel: name,
        mode,
        microseconds: median(own),
        ratios: byPeer((peer) => ratio(peer, own)),
        peer: goal?.peer,
        target: goal?.[mode],
        gain: mode === 'batch' ? ratio(times[others.length + i - 1], own) : undefined,
      };
    }),
  };
}
