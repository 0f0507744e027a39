/** A fault is planted in an engine, and the next one takes over. The right answers are wasm's. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { isWide } from '../../../native/generator/built-engines.ts';
import { engines } from '../../../native/generator/engines.ts';
import { familyOf } from '../../../native/generator/families.ts';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { HOST_TARGET } from '../../../scripts/lib/platforms.ts';
import { choicesOf } from '../../native/backends.ts';
import { inNode } from '../../support/child.ts';
import { presentFeatures } from '../../support/engines.ts';
import { canBuildAddon, nativeKernels } from '../../support/machine.ts';
import { given } from '../../support/suites.ts';
import { buildFaultyAddon, FAULTY_DIST } from './faulty-addon.ts';

const entry = (name: string): string => `'${pathToFileURL(join(FAULTY_DIST, 'node', 'curve', `${name}.js`))}'`;
const WORKLOAD = `'${pathToFileURL(fromRoot('test', 'package', 'variants', 'workload.mjs'))}'`;

const named = (id: string, hasGroup: boolean): string => `
  const curve = (await import(${entry(id)})).${id};
  const group = ${hasGroup ? `(await import(${entry(`group/${id}`)})).${id}` : 'undefined'};`;

const PALLAS = `
  const p = 2n ** 254n + 0x224698fc094cf91b992d30ed00000001n, r = 2n ** 254n + 0x224698fc0994a8dd8c46eb2100000001n;
  const curve = (await import(${entry('custom')})).weierstrass({ p, a: 0n, b: 5n, r, h: 1n, Gx: p - 1n, Gy: 2n });
  const group = undefined;`;

/** Each with the code that opens it, and which of its family's methods the workload runs on it. */
const SUBJECTS = [
  { id: 'ed25519', opening: named('ed25519', true), uses: (method) => method !== 'ladder' },
  { id: 'x25519', opening: named('x25519', false), uses: (method) => method === 'ladder' },
  { id: 'p256', opening: named('p256', true), uses: () => true },
  { id: 'brainpoolP256r1', opening: named('brainpoolP256r1', false), uses: () => true },
  { id: 'generic256', opening: PALLAS, uses: (method) => method !== 'fixed_base' },
];

/** Those that this CPU runs, best first. */
const enginesFor = (id: string, method: string): string[] =>
  choicesOf(familyOf(id), HOST_TARGET)
    [method].map(([name]) => name)
    .filter((name) => engines[name].needs.every((feature) => presentFeatures.includes(feature)));

const faultsIn = (id: string, method: string, names: string[]): string =>
  names.map((name) => `${familyOf(id).name}_${name}_${method},`).join('');

const run = (script: string, FAULTS: string, CURVELANES_BACKEND = '') =>
  inNode(`import { digestOf, secretKeysOf, work } from ${WORKLOAD}; ${script}`, {
    env: { FAULTS, CURVELANES_BACKEND },
  });

const blamed = (reason: string): string[] =>
  (/failed on (\w+(?:, (?!so )\w+)*)/.exec(reason)?.[1] ?? '').split(', ').sort();

const isPossible = canBuildAddon() && process.platform === 'linux' && enginesFor('p256', 'multiply').length > 1;

given(isPossible, 'Planting a fault needs Linux, a C compiler and more than one engine').describe(
  'the self-test',
  () => {
    beforeAll(() => buildFaultyAddon([...new Set(SUBJECTS.map(({ id }) => familyOf(id)))]), 600_000);
    const sound = { kind: 'native', kernel: nativeKernels.at(-1) };

    describe.each(SUBJECTS)('on $id', ({ id, opening, uses }) => {
      const script = `${opening} console.log(JSON.stringify({ digest: work(curve, group), ...curve.backend() }));`;
      let digest: string;
      beforeAll(() => {
        digest = run(script, '', 'wasm').digest;
      });

      test('blames no sound engine', () => expect(run(script, '')).toEqual({ digest, ...sound }));

      const methods = Object.keys(choicesOf(familyOf(id), HOST_TARGET)).filter(uses);

      test.each(methods.filter((method) => isWide(method) && enginesFor(id, method).length > 0))(
        'finds each engine whose %s is wrong, and the addon goes on without wide tables',
        (method) => {
          const all = enginesFor(id, method);
          const { fallbackReason, ...rest } = run(script, faultsIn(id, method, all));
          expect(rest).toEqual({ digest, ...sound });
          expect(blamed(fallbackReason)).toEqual(all.toSorted());
        },
      );

      test.each(methods.filter((method) => !isWide(method)))(
        'finds each engine whose %s is wrong, and after the last of them wasm runs',
        (method) => {
          const all = enginesFor(id, method);
          const { fallbackReason, ...rest } = run(script, faultsIn(id, method, all));
          expect(rest).toEqual({ digest, kind: 'wasm', kernel: 'wasm' });
          expect(blamed(fallbackReason)).toEqual(all.toSorted());
        },
      );
    });

    const [best, ...others] = enginesFor('p256', 'multiply');
    const bestFails = faultsIn('p256', 'multiply', [best]);
    const allFail = faultsIn('p256', 'multiply', [best, ...others]);
    const pairs = `${named('p256', false)}
    const publicKey = curve.Point.BASE.toBytes();
    const pairs = secretKeysOf(1024).map((secretKey) => ({ secretKey, publicKey }));`;
    const derive = (calls: string): string => `${pairs}
    console.log(JSON.stringify({ digest: digestOf(${calls}), ...curve.backend() }));`;
    const AT_ONCE = derive('curve.deriveSecretEach(pairs)');
    const ON_THREADS = derive('await curve.deriveSecretEachAsync(pairs)');
    const right = (): string => run(AT_ONCE, '', 'wasm').digest;

    test.each([
      ['at once', AT_ONCE, ''],
      ['at once, under native', AT_ONCE, 'native'],
      ['on threads', ON_THREADS, ''],
    ])('the next engine answers the very call that met the fault, %s', (_, script, forced) => {
      const { fallbackReason, ...rest } = run(script, bestFails, forced);
      expect(rest).toEqual({ digest: right(), ...sound });
      expect(blamed(fallbackReason)).toEqual([best]);
    });

    test('wasm answers the requests that were on threads when the last engine failed', () => {
      expect(run(ON_THREADS, allFail)).toMatchObject({ digest: right(), kind: 'wasm' });
    });

    test.each([
      ['a forced kernel', sound.kernel, bestFails],
      ['native, with no engine left', 'native', allFail],
    ])('under %s, that call and each later one throws', (_, forced, faults) => {
      const script = `${pairs}
      const calls = [() => curve.deriveSecretEachAsync(pairs), () => curve.deriveSecretEach(pairs), () => curve.keygen()];
      const errors = [];
      for (const call of calls) await Promise.resolve().then(call).catch(({ code, message }) => errors.push({ code, message }));
      console.log(JSON.stringify(errors));`;
      const error = { code: 'BACKEND_UNAVAILABLE', message: expect.stringContaining(best) };
      expect(run(script, faults, forced)).toEqual([error, error, error]);
    });

    test("a key's table is not read once the engine that built it has failed, and other families keep that engine", () => {
      const [builder] = enginesFor('p256', 'key_table');
      const summers = enginesFor('p256', 'buckets_vartime');
      const faults =
        faultsIn('p256', 'buckets_vartime', summers.slice(0, summers.indexOf(builder) + 1)) +
        faultsIn('p256', 'key_comb_vartime', [builder]);
      const script = `${named('p256', false)}
      const { secretKey, publicKey } = curve.keygen();
      const signature = curve.sign(publicKey, secretKey);
      const key = curve.preparePublicKey(publicKey, { precompute: true });
      const before = curve.backend();
      process.env.FAULTS = '${faults}';
      curve.Point.msm(Array(64).fill(curve.Point.BASE), Array(64).fill(5n));
      const { ed25519 } = await import(${entry('ed25519')});
      work(ed25519);
      const verdicts = [curve.verify(signature, publicKey, key), curve.verify(signature, secretKey, key)];
      console.log(JSON.stringify([before, curve.backend().fallbackReason, ed25519.backend(), verdicts]));`;
      expect(run(script, '')).toEqual([sound, expect.stringContaining(builder), sound, [true, false]]);
    });
  },
);
