/** What a batch costs as it grows or fills with bad signatures, and what a key's table saves. */
import type { VerifyItem } from '../ts/types.ts';
import { rotating } from './calls.ts';
import type { Entry } from './figure.ts';
import { makeInputs, repeated } from './inputs.ts';
import { type Contender, measure } from './measure.ts';
import { contest } from './native.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { median, ratio } from './statistics.ts';
import { BATCH, leastBatchGain, limits } from './targets.ts';

const COMBINING = ['ed25519', 'schnorr', 'p256'];
const PRECOMPUTING = ['ed25519', 'x25519', 'p256', 'secp256k1', 'schnorr', 'p384', 'p521', 'ed448'];
const BAD_PERCENTAGES = [1, 10, 50, 100];
const [SHORT, LONG] = [1000, 100_000];
/** One sample of the long batch takes seconds. */
const MOST_LONG_ROUNDS = 3;
/** Few enough for their tables to stay in the cache, as the keys of an issuer or a relay do. */
const REPEATING_KEYS = 4;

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
export function compare(first: Contender, second: Contender, rounds: number) {
  const times = measure([first, second], rounds, () => {});
  const beside = times.map((each) => `${median(each).toFixed(1)} µs`).join(' / ');
  return { value: ratio(times[0], times[1]), unit: '×', beside };
}

function scaling(curve: Contestant, rounds: number) {
  const inputs = makeInputs(curve);
  const [long, short] = [LONG, SHORT].map((count) => verifiers(curve, repeated(inputs, count)).batch);
  // Both sides run as many items, so that a sample of each is as likely to meet a collection or a busy neighbour.
  const shorts = { ...short, items: LONG, run: () => Array.from({ length: LONG / SHORT }, short.run) };
  return { ...compare(long, shorts, Math.min(rounds, MOST_LONG_ROUNDS)), limit: limits.longBatchCost };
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

function precomputing(curve: Contestant, rounds: number) {
  const signers = makeInputs(curve);
  const raw = signers.map(({ message }, i) => {
    const { secretKey, publicKey } = signers[i % REPEATING_KEYS];
    return { message, publicKey, signature: curve.sign(message, secretKey) };
  });
  const keys = raw
    .slice(0, REPEATING_KEYS)
    .map(({ publicKey }) => curve.preparePublicKey(publicKey, { precompute: true }));
  const prepared = raw.map((item, i) => ({ ...item, publicKey: keys[i % REPEATING_KEYS] }));
  return {
    ...compare(verifiers(curve, raw).single, verifiers(curve, prepared).single, rounds),
    least: limits.precomputeSpeedUp,
  };
}

function recoveryGain(curve: Contestant, rounds: number) {
  const { single, batch } = contest(curve, 'recover');
  const alone = { name: 'single', items: 1, run: rotating(single, BATCH) };
  return { ...compare(alone, { name: 'batch', items: BATCH, run: batch }, rounds), least: leastBatchGain('recover') };
}

export const batchFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends.flatMap((backend): Entry[] => [
    [
      `recovery: secp256k1 recoverEach, speed against single calls, ${backend}`,
      () => recoveryGain(loadCurve('secp256k1', backend), rounds),
    ],
    ...COMBINING.map(
      (id): Entry => [
        `scaling: ${id}, an item among 100,000 against one among 1,000, ${backend}`,
        () => scaling(loadCurve(id, backend), rounds),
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
    ...PRECOMPUTING.map(
      (id): Entry => [
        `precompute: ${id}, speed-up over raw bytes, ${backend}`,
        () => precomputing(loadCurve(id, backend), rounds),
      ],
    ),
  ]);
