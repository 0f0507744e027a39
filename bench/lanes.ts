/** What AVX2's, NEON's and SIMD128's lanes gain on each field, in a build that has them even where they lose. */
import { families } from '../native/generator/families.ts';
import { buildCompared, comparedCurve } from '../scripts/lib/compared.ts';
import { rotating } from './calls.ts';
import { measure } from './measure.ts';
import { canRun } from './ours.ts';
import { ratio } from './statistics.ts';

const ITEMS = 32;

/** One curve of each family. A pair's Edwards curve has the methods that signatures use. */
export const laneCurves: readonly string[] = families.flatMap((family) =>
  family.kind === 'edwards' ? [family.edwards.id] : family.curves.slice(-1).map(({ id }) => id),
);

/** No CPU has both of the native ones. */
export const laneBackends = (): string[] => ['avx2', 'neon', 'wasm'].filter(canRun);

export const prepareLanes = (ids: readonly string[]): Promise<unknown> => buildCompared(ids, { everyLane: true });

/** The time of single calls over that of a batch in lanes. Sharing an inversion alone gives about 1.03, and 1.2. */
export function measureLanes(
  id: string,
  backend: string,
  rounds: number,
): Record<'variable base' | 'fixed base', number> {
  const curve = comparedCurve(id, backend, 0);
  const pairs = Array.from({ length: ITEMS }, () => curve.keygen());
  const secretKeys = pairs.map(({ secretKey }) => secretKey);
  const items = pairs.map(({ publicKey }, i) => ({
    secretKey: secretKeys[i],
    publicKey: curve.preparePublicKey(publicKey),
  }));
  const times = measure(
    [
      {
        name: 'single',
        items: 1,
        run: rotating((i) => curve.deriveSecret(items[i].secretKey, items[i].publicKey), ITEMS),
      },
      { name: 'lanes', items: ITEMS, run: () => curve.deriveSecretEach(items) },
      { name: 'single', items: 1, run: rotating((i) => curve.getPublicKey(secretKeys[i]), ITEMS) },
      { name: 'lanes', items: ITEMS, run: () => curve.getPublicKeyEach(secretKeys) },
    ],
    rounds,
    () => {},
  );
  return { 'variable base': ratio(times[0], times[1]), 'fixed base': ratio(times[2], times[3]) };
}
