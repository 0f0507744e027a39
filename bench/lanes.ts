/** What AVX2's, NEON's and SIMD128's lanes gain on each field, in a build that has them even where they lose. */
import { families } from '../native/generator/families.ts';
import { buildCompared, comparedCurve } from '../research/build.ts';
import { rotating } from './calls.ts';
import { type Entry, type FigureSettings, quotient, type Reading } from './figure.ts';
import { measure } from './measure.ts';
import { canRun } from './ours.ts';

const ITEMS = 32;

/** One curve of each family. A pair's Edwards curve has the methods that signatures use. */
const laneCurves: readonly string[] = families.flatMap((family) =>
  family.kind === 'edwards' ? [family.edwards.id] : family.curves.slice(-1).map(({ id }) => id),
);

/** No CPU has both of the native ones. */
const laneBackends = (): string[] => ['avx2', 'neon', 'wasm'].filter((backend) => canRun(backend));

const USES = ['variable base', 'fixed base'] as const;

/** The time of single calls over that of a batch in lanes. Sharing an inversion alone gives about 1.03, and 1.2. */
function gainOf(id: string, use: (typeof USES)[number], backend: string, rounds: number): Reading {
  const curve = comparedCurve(id, backend, 0);
  const pairs = Array.from({ length: ITEMS }, () => curve.keygen());
  const secretKeys = pairs.map(({ secretKey }) => secretKey);
  const items = pairs.map(({ publicKey }, i) => ({
    secretKey: secretKeys[i],
    publicKey: curve.preparePublicKey(publicKey, { precompute: false }),
  }));
  const [single, batch] =
    use === 'variable base'
      ? [(i: number) => curve.deriveSecret(items[i].secretKey, items[i].publicKey), () => curve.deriveSecretEach(items)]
      : [(i: number) => curve.getPublicKey(secretKeys[i]), () => curve.getPublicKeyEach(secretKeys)];
  const [alone, inLanes] = measure(
    [
      { name: 'single', items: 1, run: rotating(single, ITEMS) },
      { name: 'lanes', items: ITEMS, run: batch },
    ],
    rounds,
  );
  return quotient(alone, inLanes);
}

export async function laneFigures({ backends = laneBackends(), rounds, wanted }: FigureSettings): Promise<Entry[]> {
  const entriesOf = (id: string): Entry[] =>
    backends.flatMap((backend) =>
      USES.map((use): Entry => [`lanes ${id}, ${use}, ${backend}`, () => gainOf(id, use, backend, rounds)]),
    );
  const chosen = laneCurves.filter((id) => entriesOf(id).some(([name]) => wanted(name)));
  if (chosen.length > 0) await buildCompared(chosen, { everyLane: true });
  return chosen.flatMap(entriesOf);
}
