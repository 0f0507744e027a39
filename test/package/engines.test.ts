/** That test/api/per-engine reaches every engine that this machine can run, and which ones it cannot. */
import { expect, test } from 'vitest';
import { engines, FEATURES_OF, kernels } from '../../native/generator/engines.ts';
import { families } from '../../native/generator/families.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { cpuHas } from '../native/backends.ts';
import { builtEngines, plannedRuns, presentFeatures } from '../support/engines.ts';
import { addon, cpuHasShaInstructions, nativeKernels } from '../support/machine.ts';
import { given } from '../support/suites.ts';

const nameOf = ({ family, method, engine }) => `${family.name} ${method} ${engine}`;

const unplanned = (runs) => {
  const planned = new Set(runs.map(nameOf));
  return builtEngines().filter((each) => !planned.has(nameOf(each)));
};

/** An engine with lanes runs wherever these do, and takes every sum by buckets. */
const BEHIND_LANES = ['wasm', 'neon_interleaved'];

/** Why no kernel gives this engine this method here, or undefined if one should. */
function excuseFor({ method, engine, target }): string | undefined {
  const lacked = engines[engine].needs.filter((feature) => !presentFeatures.includes(feature));
  if (target !== 'wasm' && !addon) return 'There is no addon';
  if (lacked.length > 0) return lacking(lacked);
  if (BEHIND_LANES.includes(engine) && method === 'buckets_vartime')
    return 'No call reaches this where a family has lanes';
}

function lacking(features: string[]): string {
  if (features.some((feature) => !FEATURES_OF[HOST_TARGET].includes(feature)))
    return 'This is for another architecture; `npm run test:suite -- emulated` runs it';
  return `This CPU lacks ${features.join(' and ')}${features.includes('IFMA') ? '; `npm run test:suite -- engines` models IFMA' : ''}`;
}

test('each method of each family is run once on each engine that this machine can reach', () => {
  const runs = plannedRuns();
  expect(
    unplanned(runs)
      .filter((each) => !excuseFor(each))
      .map(nameOf),
  ).toEqual([]);
  expect(new Set(runs.map(nameOf)).size).toBe(runs.length);
  expect(new Set(runs.map(({ family }) => family))).toEqual(new Set(families));
});

test('control: a run that is left out is missed', () => {
  const [first, ...rest] = plannedRuns();
  expect(
    unplanned(rest)
      .filter((each) => !excuseFor(each))
      .map(nameOf),
  ).toEqual([nameOf(first)]);
});

const excused = unplanned(plannedRuns()).map((each) => [
  BEHIND_LANES.includes(each.engine) ? `${each.method} on the engine ${each.engine}` : `the engine ${each.engine}`,
  excuseFor(each),
]);

for (const [title, excuse] of new Map(excused)) given(false, excuse).test(title);

for (const [name, { needs }] of Object.entries(kernels)) {
  const lacked = needs.filter((feature) => !presentFeatures.includes(feature));
  if (!nativeKernels.includes(name))
    given(false, addon ? lacking(lacked) : 'There is no addon').test(`the kernel ${name}`);
}

if (!cpuHasShaInstructions()) given(false, 'This CPU lacks SHA').test("SHA-256 on the CPU's instructions");

given(addon && process.platform === 'linux', 'This needs the addon, on Linux').test(
  'the addon offers each kernel that /proc/cpuinfo allows',
  () => {
    const runs = ({ needs }) => needs.every((feature) => FEATURES_OF[HOST_TARGET].includes(feature) && cpuHas(feature));
    expect(nativeKernels).toEqual(Object.keys(kernels).filter((name) => runs(kernels[name])));
  },
);
