/** The papers' compared methods, each beside the one that the curve ships. */

import { buildCompared, comparedCurve } from '../research/build.ts';
import { COMPARED } from '../research/methods.ts';
import { type Entry, type FigureSettings, quotient } from './figure.ts';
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
  [WITH_JACOBIAN]: COMPARED.complete_with_jacobian_doublings,
  'complete throughout (Renes et al.)': COMPARED.complete,
};
const dedicated = {
  'Chudnovsky table, merged (Bos et al., 1, 11, 19)': COMPARED.chudnovsky_merged,
  'Chudnovsky table (Bos et al., 1, 12, 19)': COMPARED.chudnovsky,
};
const comb = { 'comb, complete additions (Renes et al.)': COMPARED.comb_complete };

const IN_WORDS = 'four full words, with mul, add and adc (Nath and Sarkar, table 7)';
const WITH_WORDS = process.arch === 'x64' ? ['portable', 'mulx', 'adx'] : [];
const IN_LANES = 'parts of F_p[i] in vector lanes (Faz-Hernandez et al., section 5.4)';

const contests: readonly Contest[] = [
  { curve: 'p256', use: 'variable base', methods: { ...dedicated, ...complete } },
  {
    curve: 'p256',
    use: 'fixed base',
    methods: { 'comb, masked additions (Bos et al., 7, 18)': COMPARED.comb_masked, ...comb },
  },
  {
    curve: 'secp256k1',
    use: 'variable base',
    methods: {
      'GLV-SAC, two columns at a time (Faz-Hernandez et al., sections 3.2 and 3.3)': COMPARED.glv_sac,
      'fixed window, no endomorphism': COMPARED.window,
      ...complete,
    },
  },
  { curve: 'secp256k1', use: 'fixed base', methods: comb },
  { curve: 'brainpoolP256r1', use: 'variable base', methods: complete },
  ...['x25519', 'm4698', 'x448', 'm4058'].map(
    (curve): Contest => ({
      curve,
      use: 'fixed base',
      methods: { 'ladder with a small u (Nath and Sarkar, tables 6 and 8)': COMPARED.base_ladder },
    }),
  ),
  ...['ed256mers', 'ed384mers', 'ted127'].map(
    (curve): Contest => ({
      curve,
      use: 'fixed base',
      methods: {
        'dedicated additions of (y - x, y + x, 2xy) (Bos et al., 16)': COMPARED.mixed_comb,
        'dedicated additions of (x, y) (Faz-Hernandez et al., 12)': COMPARED.plain_comb,
      },
    }),
  ),
  {
    curve: 'm4698',
    use: 'variable base',
    methods: { [IN_WORDS]: COMPARED.word_ladder },
    only: { [IN_WORDS]: WITH_WORDS },
  },
  {
    curve: 'x25519',
    use: 'variable base',
    methods: { [IN_WORDS]: COMPARED.word_ladder },
    only: { [IN_WORDS]: WITH_WORDS },
  },
  {
    curve: 'ted127',
    use: 'variable base',
    methods: {
      'partitioned GLV-SAC (Faz-Hernandez et al., section 3.2)': COMPARED.partitioned_glv,
      [IN_LANES]: COMPARED.parts_in_lanes,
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
