/** The answers that each engine of the addon must give before it is used. native/group/known_answers.h asks for them. */
import { genericBitsFor } from '../abi/descriptor.ts';
import { type Coordinate, curves, type WeierstrassRow } from './curves.ts';
import type { Dispatch } from './dispatch.ts';
import { engines, itemsInPass } from './engines.ts';
import { ANSWERS, type Family, type Method, type WeierstrassFamily } from './family.ts';
import { ladderMultiple, type Multiples, pairOf } from './group-law.ts';
import { hex, modularPower, times } from './integers.ts';
import { constant, defines, type Lines } from './print/text.ts';

type Answer = (typeof ANSWERS)[Method];

/** The compared methods of research/ have no answer, and so no trial. */
export const answerFor = (method: string): Answer | 'NONE' => (method in ANSWERS ? ANSWERS[method as Method] : 'NONE');

/** Each scalar is the square of the last, from a power of this. Its low half is also the fingerprint's odd multiplier. */
const SEED = 0x9e3779b97f4a7c15n;
/** Each point is the last, doubled this often, plus B. So no short combination of them meets an exception. */
const DOUBLINGS = 13;
/** The long sum has this many terms, which are enough for every engine's buckets. */
const TERMS = 24;

/** A unit that runs trials needs these before it includes group/dispatch.h. */
export const TRIAL_DEFINES = defines({ TRIAL_SEED: hex(SEED), TRIAL_DOUBLINGS: DOUBLINGS, TRIAL_TERMS: TERMS });

/** A curve with one of its base points, B. */
export interface TrialCurve {
  readonly p: bigint;
  readonly r: bigint;
  readonly multiples: Multiples;
}

/** A generic field with no named curve is tried on the largest curve of the table that fits it. */
export const trialRowsOf = ({ curves: own, schemeBits }: WeierstrassFamily): readonly WeierstrassRow[] =>
  own.length > 0
    ? own
    : curves
        .filter((row): row is WeierstrassRow => row.form === 'weierstrass' && genericBitsFor(row) <= schemeBits)
        .sort((left, right) => Number(right.p - left.p))
        .slice(0, 1);

/** Mirrors `fingerprint_of` in C. The imaginary part of a coordinate is the high half of its number. */
function fingerprint(values: readonly Coordinate[], words: number): number {
  let print = 0;
  for (const [real, imaginary] of values.map(pairOf)) {
    const value = real + (imaginary << BigInt(32 * words));
    for (let i = 0; i < 2 * words; i++) {
      print = Math.imul(print ^ Number(BigInt.asIntN(32, value >> BigInt(32 * i))), Number(BigInt.asIntN(32, SEED)));
      print ^= print >>> 16;
    }
  }
  return print >>> 0;
}

/** Gives the coordinates of an answer's item i. */
function itemsOf(family: Family, { p, r, multiples }: TrialCurve): Record<Answer, (i: number) => Coordinate[]> {
  const [k, m] = [[modularPower(SEED, 32n, r)], [(1n << BigInt(DOUBLINGS)) + 1n]];
  for (let i = 0; i + 1 < TERMS; i++) {
    k.push(k[i] ** 2n % r);
    m.push(((m[i] << BigInt(DOUBLINGS)) + 1n) % r);
  }
  // Point i is [m_i]B and scalar i is k_i. The trial adds B to every point that it is given.
  const point = (multiple: bigint): Coordinate[] => Object.values(multiples((multiple + 1n) % r));
  const sum = (terms: number): bigint => times(terms, (i) => k[i] * m[i]).reduce((left, right) => left + right);
  const x = (i: number): bigint => pairOf(multiples(m[i]).x)[0];
  const keySum = (): Coordinate[] => point(sum(1) + k[1] + k[2] * m[0]);
  const partner = family.kind === 'edwards' ? family.montgomery : undefined;
  return {
    ADD: (i) => point(m[i]),
    MULTIPLY: (i) => point(k[i] * m[i]),
    FIXED_BASE: (i) => point(k[i]),
    LADDER: (i) => (partner ? [ladderMultiple(partner, x(i), partner.h * k[i])] : []),
    ROOT: (i) => point(m[i]),
    INVERSE_ROOT: (i) => [modularPower(x(i), p % 4n === 3n ? (p - 3n) / 4n : (p - 5n) / 8n, p)],
    SHORT_SUM: () => point(sum(2) + k[2]),
    KEY_SUM: keySum,
    WIDE_KEY_SUM: keySum,
    LONG_SUM: () => point(sum(TERMS)),
  };
}

/** A trial has an item for each lane. A sum is one item, and base multiples are so cheap that every engine takes eight. */
function countOf(answer: Answer, lanes: number, least: number): number {
  // Lanes that take a single base multiple have another loop for it, which a ninth item reaches.
  if (answer === 'FIXED_BASE') return 8 + Number(lanes > 1 && least === 1);
  return answer.endsWith('SUM') ? 1 : lanes;
}

/** Prints KNOWN_ANSWERS. It has a row for each slot, with only the answers that these engines are asked for. */
export function printKnownAnswers(family: Family, dispatch: Dispatch, slots: readonly TrialCurve[]): Lines {
  const rows = slots.map((curve) => {
    const [items, entries] = [itemsOf(family, curve), new Map<string, number>()];
    for (const [method, options] of Object.entries(dispatch)) {
      const answer = answerFor(method);
      if (answer === 'NONE' || options.length === 0) continue;
      const counts = options.map(([name, least]) => countOf(answer, itemsInPass(engines[name]), least));
      const values = times(Math.max(...counts), items[answer]);
      for (const count of counts) {
        const print = fingerprint(values.slice(0, count).flat(), Math.ceil(family.size / 8));
        entries.set(`[ANSWER_${answer}][${Math.log2(count & -count)}]`, print);
      }
    }
    return `{${[...entries].map(([place, print]) => `${place} = ${hex(BigInt(print))}`).join(', ')}},`;
  });
  return [
    constant('known_answers KNOWN_ANSWERS[]', rows),
    '_Static_assert(COUNT_OF(KNOWN_ANSWERS) < MOST_TRIAL_SLOTS, "each curve has a slot, and so has a custom one");',
  ];
}
