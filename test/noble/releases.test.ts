/** Every release of noble gives the same results and errors with the hooks as without. */
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { modulesOf } from '../../scripts/lib/npm-tools.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { noble } from '../../ts/accelerate/packages/noble.ts';
import { mapValues } from '../support/calls.ts';
import { REGISTER, runNode } from './run.ts';

const installed = await modulesOf('noble');
const CASES = fromRoot('test', 'noble', 'cases.cjs');
const [WEIERSTRASS, EDWARDS] = [
  ['secp256k1', 'p256', 'p384', 'p521'],
  ['ed25519', 'ed448'],
];

/** Cases, and an operation that the kernels must run for each. */
const PUBLIC = [
  ...[...WEIERSTRASS, ...EDWARDS].flatMap((id) =>
    ['multiplyUnsafe 0', 'verify 0'].map((name) => [`${id} ${name}`, /Sum/]),
  ),
  ...WEIERSTRASS.flatMap((id) => [
    [`${id} recover 0`, /Sum|Recover/],
    [`${id} decode 0`, /./],
  ]),
  ...EDWARDS.map((id) => [`${id} decode true 0`, /Decode/]),
  ['schnorr verify 0', /schnorrVerify/],
  ['schnorr lift_x 0', /./],
];
const SECRET = [
  ...[...WEIERSTRASS, ...EDWARDS].flatMap((id) =>
    ['getPublicKey 0', 'multiply 0'].map((name) => [`${id} ${name}`, /Multiply/]),
  ),
  ...WEIERSTRASS.map((id) => [`${id} sign 0`, /ecdsaSign/]),
  ...EDWARDS.map((id) => [`${id} sign 0`, /Multiply/]),
  ...['x25519', 'x448'].flatMap((id) => [
    [`${id} getPublicKey 0`, /./],
    [`${id} getSharedSecret 0`, /Derive/],
  ]),
];

/** From noble 2 on. */
const PRIME = ['ristretto255', 'decaf448'];
const PUBLIC_SINCE_2 = [['ristretto255 fromBytes 0', /ristrettoDecode/]];
const SECRET_SINCE_2 = [
  ...[...WEIERSTRASS, ...EDWARDS].flatMap((id) =>
    ['hashToCurve 0', 'hashToCurve 1', 'encodeToCurve 2'].map((name) => [`${id} ${name}`, /pointsHash/]),
  ),
  ...PRIME.flatMap((id) => [
    [`${id} hashToCurve 0`, /ristrettoMap/],
    [`${id} toBytes 0`, /ristrettoEncode/],
  ]),
];

const answers = (outcomes) => mapValues(outcomes, ([answer]) => answer);
const notRun = (outcomes, cases) => cases.filter(([name, operation]) => !operation.test(outcomes[name][1].join()));

/** These are the cases on a valid secret, however small, that ran no kernel or that a hook left to noble. */
const secretsLeftToNoble = (outcomes) =>
  Object.entries(outcomes)
    .filter(([name, [answer]]) => name.includes(' secret ') && !answer.startsWith('throws'))
    .filter(([, [, operations, declined]]) => operations.length === 0 || declined.length > 0)
    .map(([name]) => name);

describe.each(noble.releases.map((version, i) => ({ version, i })))('$version', ({ version, i }) => {
  const path = join(installed, `noble-${version}`);
  const ways = version.startsWith('1.')
    ? [
        [path, 'require'],
        [join(path, 'esm'), 'import'],
      ]
    : [[path, 'import']];

  const [open, secret] = version.startsWith('1.')
    ? [PUBLIC, SECRET]
    : [PUBLIC.concat(PUBLIC_SINCE_2), SECRET.concat(SECRET_SINCE_2)];

  // The releases take turns at each backend, and noble 1's at each module format.
  test.concurrent('answers as it does alone, from the kernels', async ({ expect }) => {
    const [way, otherWay] = [ways[i % ways.length], ways[(i + 1) % ways.length]];
    const env = { CURVELANES_BACKEND: i & 2 ? 'wasm' : '' };
    const alone = answers(await runNode([CASES, ...way]));
    for (const id of [...WEIERSTRASS, ...EDWARDS, 'schnorr']) expect(alone[`${id} verify 0`]).toBe('boolean true');
    expect([0, 1, 2, 3, 5].map((i) => alone[`variant ${i}`]).join()).not.toContain('throws');

    const hooked = await runNode([...REGISTER, CASES, ...way], { env });
    expect(answers(hooked)).toEqual(alone);
    expect(notRun(hooked, [...open, ...secret])).toEqual([]);
    expect(secretsLeftToNoble(hooked)).toEqual([]);
    for (const name of ['pippenger 0', 'pippenger 1'])
      expect(hooked[name].slice(0, 2)).toEqual([expect.not.stringMatching(/^throws/), []]);
    for (const name of ['unclamped 0', 'unclamped 1'])
      expect(hooked[name]).toEqual([expect.stringMatching(/^Uint8Array/), [], ['ladder']]);

    const verifying = await runNode(['--require', 'curvelanes/register/verify', CASES, ...otherWay], { env });
    // A module's exports are listed in another order in the other format.
    expect({ ...answers(verifying), exports: alone.exports }).toEqual(alone);
    expect(notRun(verifying, open)).toEqual([]);
    expect(secret.filter(([name]) => verifying[name][1].length > 0)).toEqual([]);
  });
});
