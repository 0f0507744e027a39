/** The papers' methods that are kept for comparison, each beside the one that the curve ships. */

import { EDWARDS_BENCHMARK_ONLY } from '../native/generator/forms/edwards-benchmark-only.ts';
import { BENCHMARK_ONLY } from '../native/generator/forms/weierstrass.ts';
import { buildCompared, comparedCurve } from '../scripts/lib/compared.ts';
import { type Entry, quotient } from './figure.ts';
import type { FigureSettings } from './figures.ts';
import { measure } from './measure.ts';
import { claimsBackend } from './ours.ts';
import { contenderFor, type Use } from './uses.ts';

interface Contest {
  readonly curve: string;
  readonly use: Use;
  /** Each one's `method` in a request, by its description. */
  readonly methods: Readonly<Record<string, number>>;
  /** The backends that have a method, unless all do. */
  readonly only?: Readonly<Record<string, readonly string[]>>;
}

const WITH_JACOBIAN = 'complete additions, Jacobian doublings (Renes et al., remark 3)';
const complete = {
  [WITH_JACOBIAN]: BENCHMARK_ONLY.completeWithJacobianDoublings,
  'complete throughout (Renes et al.)': BENCHMARK_ONLY.complete,
};
const dedicated = {
  'Chudnovsky table, merged (Bos et al., 1, 11, 19)': BENCHMARK_ONLY.chudnovskyMerged,
  'Chudnovsky table (Bos et al., 1, 12, 19)': BENCHMARK_ONLY.chudnovsky,
};
const comb = { 'comb, complete additions (Renes et al.)': BENCHMARK_ONLY.combComplete };

const IN_WORDS = 'four full words, with mul, add and adc (Nath and Sarkar, table 7)';
const WITH_WORDS = process.arch === 'x64' ? ['portable', 'mulx', 'adx'] : [];
const IN_LANES = 'parts of F_p[i] in vector lanes (Faz-Hernandez et al., section 5.4)';

const contests: readonly Contest[] = [
  { curve: 'p256', use: 'variable base', methods: { ...dedicated, ...complete } },
  {
    curve: 'p256',
    use: 'fixed base',
    methods: { 'comb, masked additions (Bos et al., 7, 18)': BENCHMARK_ONLY.combMasked, ...comb },
  },
  {
    curve: 'secp256k1',
    use: 'variable base',
    methods: {
      'GLV-SAC, two columns at a time (Faz-Hernandez et al., sections 3.2 and 3.3)': BENCHMARK_ONLY.glvSac,
      'fixed window, no endomorphism': BENCHMARK_ONLY.window,
      ...complete,
    },
  },
  { curve: 'secp256k1', use: 'fixed base', methods: comb },
  { curve: 'brainpoolP256r1', use: 'variable base', methods: complete },
  ...['x25519', 'm4698', 'x448', 'm4058'].map(
    (curve): Contest => ({
      curve,
      use: 'fixed base',
      methods: { 'ladder with a small u (Nath and Sarkar, tables 6 and 8)': EDWARDS_BENCHMARK_ONLY.base_ladder },
    }),
  ),
  ...['ed256mers', 'ed384mers', 'ted127'].map(
    (curve): Contest => ({
      curve,
      use: 'fixed base',
      methods: {
        'dedicated additions of (y - x, y + x, 2xy) (Bos et al., 16)': EDWARDS_BENCHMARK_ONLY.mixed_comb,
        'dedicated additions of (x, y) (Faz-Hernandez et al., 12)': EDWARDS_BENCHMARK_ONLY.plain_comb,
      },
    }),
  ),
  {
    curve: 'm4698',
    use: 'variable base',
    methods: { [IN_WORDS]: EDWARDS_BENCHMARK_ONLY.word_ladder },
    only: { [IN_WORDS]: WITH_WORDS },
  },
  {
    curve: 'x25519',
    use: 'variable base',
    methods: { [IN_WORDS]: EDWARDS_BENCHMARK_ONLY.word_ladder },
    only: { [IN_WORDS]: WITH_WORDS },
  },
  {
    curve: 'ted127',
    use: 'variable base',
    methods: {
      'partitioned GLV-SAC (Faz-Hernandez et al., section 3.2)': EDWARDS_BENCHMARK_ONLY.partitioned_glv,
      [IN_LANES]: EDWARDS_BENCHMARK_ONLY.parts_in_lanes,
    },
    only: { [IN_LANES]: ['avx2', 'ifma', 'wasm'] },
  },
];

/** Each figure is a method's time, divided by that of the one that ships. */
export async function methodFigures({
  backends = [claimsBackend()],
  rounds,
  wanted,
}: FigureSettings): Promise<Entry[]> {
  const chosen = contests
    .flatMap(({ curve, use, methods, only }) =>
      Object.entries(methods).flatMap(([description, method]) =>
        backends
          .filter((backend) => only?.[description]?.includes(backend) ?? true)
          .map((backend) => ({
            name: `methods ${curve} ${use}, ${description}, ${backend}`,
            curve,
            use,
            method,
            backend,
          })),
      ),
    )
    .filter(({ name }) => wanted(name));
  if (chosen.length > 0) await buildCompared([...new Set(chosen.map(({ curve }) => curve))]);
  return chosen.map(({ name, curve, use, method, backend }) => [
    name,
    () => {
      const keysFrom = comparedCurve(curve, backend, 0);
      const sides = [method, 0].map((each) => contenderFor(comparedCurve(curve, backend, each), use, { keysFrom }));
      const [other, shipped] = measure(sides, rounds);
      return quotient(other, shipped);
    },
  ]);
}
