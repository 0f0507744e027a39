/** What a batch costs as it grows or fills with bad signatures. */
import type { VerifyItem } from '../ts/types.ts';
import { rotating } from './calls.ts';
import { type Entry, quotient, type Reading } from './figure.ts';
import { makeInputs, repeated } from './inputs.ts';
import { type Contender, measure } from './measure.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { BATCH, limits } from './targets.ts';

const COMBINING = ['ed25519', 'schnorr', 'p256'];
const BAD_PERCENTAGES = [1, 10, 100];
const [SHORT, LONG] = [1000, 100_000];

/** Batch and single calls on these items, once both have given these verdicts. */
function verifiers(curve: Contestant, items: readonly VerifyItem[], isGood = (_: number) => true) {
  const verify = (i: number): boolean => curve.verify(items[i].signature, items[i].message, items[i].publicKey);
  if (!curve.verifyEach(items).every((verdict, i) => verdict === isGood(i) && (i >= BATCH || verify(i) === verdict)))
    throw new Error(`${curve.id} gave a wrong verdict`);
  return {
    batch: { name: 'batch', items: items.length, run: () => curve.verifyEach(items) },
    single: { name: 'single', items: 1, run: rotating(verify, items.length) },
  } satisfies Record<string, Contender>;
}

/** The first's time an item, divided by the second's. */
export function compare(first: Contender, second: Contender, rounds: number): Reading {
  const times = measure([first, second], rounds);
  return quotient(times[0], times[1]);
}

function scaling(curve: Contestant): Reading {
  const inputs = makeInputs(curve);
  const [long, short] = [LONG, SHORT].map((count) => repeated(inputs, count));
  const verify = (items: readonly VerifyItem[]): void => {
    if (curve.verifyEach(items).includes(false)) throw new Error(`${curve.id} gave a wrong verdict`);
  };
  // Both sides run as many items, so that a sample of each is as likely to meet a collection or a busy neighbour.
  const ways = [() => verify(long), () => Array.from({ length: LONG / SHORT }, () => verify(short))];
  const times = ways.map((way) => {
    verify(short);
    const start = performance.now();
    way();
    return (1e3 * (performance.now() - start)) / LONG;
  });
  return { ...quotient(times[0], times[1]), limit: limits.longBatchCost };
}

/** A bad signature is well formed, so only the equation can refuse it. They are evenly spread. */
function withBadSignatures(curve: Contestant, percentage: number, rounds: number) {
  const badAmong = (count: number): number => Math.round((count * percentage) / 100);
  const isGood = (i: number): boolean => badAmong(i + 1) === badAmong(i);
  const items = makeInputs(curve).map((input, i) =>
    isGood(i) ? input : { ...input, message: input.message.map((byte) => ~byte) },
  );
  const { batch, single } = verifiers(curve, items, isGood);
  return { ...compare(batch, single, rounds), limit: limits.badSignatureCost };
}

export const batchFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends.flatMap((backend): Entry[] => [
    // In wasm a long batch takes many seconds, so one curve stands for all.
    ...COMBINING.slice(0, backend === 'wasm' ? 1 : undefined).map(
      (id): Entry => [
        `scaling: ${id}, an item among 100,000 against one among 1,000, ${backend}`,
        () => scaling(loadCurve(id, backend)),
      ],
    ),
    ...COMBINING.flatMap((id) =>
      BAD_PERCENTAGES.map(
        (percentage): Entry => [
          `bad signatures: ${id}, ${percentage}% of a batch, against single calls, ${backend}`,
          () => withBadSignatures(loadCurve(id, backend), percentage, rounds),
        ],
      ),
    ),
  ]);
