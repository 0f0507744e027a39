/** The compared methods of the Edwards and Montgomery curves give the known answers, and the shipped ones'. */
import { beforeEach, describe, expect, test } from 'vitest';
import { buildCompared, comparedCurve, comparedRuns } from '../../research/build.ts';
import { COMPARED } from '../../research/methods.ts';
import { fromHex, hex, range, seeded } from '../support/bytes.ts';
import { nativeKernels } from '../support/machine.ts';
import { affineOf, multiplesOn } from '../support/vectors.ts';

const CLAMPED = ['x25519', 'x448', 'm4698', 'm4058'];

const IN_WORDS = process.arch === 'x64' ? ['x25519', 'm4698'] : [];

const built = await buildCompared([...CLAMPED, 'ted127', 'ed256mers']);
const backends = built.flatMap((kind) => (kind === 'wasm' ? [kind] : nativeKernels));
const among = (...names: string[]) => backends.filter((backend) => names.includes(backend));

beforeEach(({ task }) => {
  const before = comparedRuns.count;
  return () => expect(comparedRuns.count > before, 'a compared method ran').toBe(!task.name.includes('refuses'));
});

/** An odd count, so that lanes are both filled and left over. */
const keysOn = ({ id, lengths }) => range(11).map((i) => seeded(`${id} compared ${i}`, lengths.secretKey));

function expectSameSecrets(id: string, backend: string, method: number): void {
  const shipped = comparedCurve(id, backend, 0);
  const keys = keysOn(shipped);
  const items = keys.map((secretKey, i) => ({ secretKey, publicKey: shipped.getPublicKey(keys.at(i - 1)) }));
  expect(comparedCurve(id, backend, method).deriveSecretEach(items)).toEqual(shipped.deriveSecretEach(items));
}

describe.each(CLAMPED)("Nath and Sarkar's fixed-base ladder on %s", (id) => {
  test.each([
    ...among('portable', 'mulx', 'adx', 'avx2', 'wasm').map((backend) => [backend, 'base_ladder']),
    ...(IN_WORDS.includes(id) ? among('portable') : []).map((backend) => [backend, 'word_base_ladder']),
  ])('on %s, %s', (backend, method) => {
    const curve = comparedCurve(id, backend, COMPARED[method]);
    const { cases } = multiplesOn(id);
    for (const { k, kP } of cases.filter(({ P }) => P === cases[0].P)) {
      expect(curve.Point.BASE.multiply(BigInt(k)).toAffine()).toEqual({ u: BigInt(kP) });
    }
    expect(curve.Point.BASE.multiply(0n).is0()).toBe(true);
    expect(curve.getPublicKeyEach(keysOn(curve))).toEqual(
      comparedCurve(id, backend, 0).getPublicKeyEach(keysOn(curve)),
    );
  });
});

test.each(IN_WORDS)("Nath and Sarkar's four full words, on %s", (id) => {
  const curve = comparedCurve(id, 'portable', COMPARED.word_ladder);
  for (const { scalar, u, out } of multiplesOn(id).clamped.filter(({ out }) => /[^0]/.test(out)))
    expect(hex(curve.deriveSecret(fromHex(scalar), fromHex(u)))).toBe(out);
  expectSameSecrets(id, 'portable', COMPARED.word_ladder);
});

describe.each(['mixed_comb', 'plain_comb'])('%s', (name) => {
  test.each(backends.flatMap((backend) => ['ted127', 'ed256mers'].map((id) => [id, backend])))(
    'of %s on %s',
    (id, backend) => {
      const [curve, shipped] = [COMPARED[name], 0].map((method) => comparedCurve(id, backend, method));
      expect(curve.getPublicKeyEach(keysOn(curve))).toEqual(shipped.getPublicKeyEach(keysOn(curve)));
    },
  );
});

describe.each([
  ['partitioned_glv', backends],
  ['parts_in_lanes', among('avx2', 'wasm')],
])('%s on ted127', (name, chosen) => {
  test.each(chosen)('on %s', (backend) => {
    const { Point, params } = comparedCurve('ted127', backend, COMPARED[name]);
    for (const { k, P, kP } of multiplesOn('ted127').cases) {
      expect(Point.fromAffine(affineOf(P)).multiply(BigInt(k)).toAffine()).toEqual(affineOf(kP));
    }
    const copy = Point.fromBytes(Point.BASE.toBytes());
    for (const k of range(32).flatMap((i) => [BigInt(i), params.r - 1n - BigInt(i)])) {
      expect(copy.multiply(k).toBytes()).toEqual(Point.BASE.multiply(k).toBytes());
    }
    expectSameSecrets('ted127', backend, COMPARED[name]);
  });
});

test.each(backends.slice(0, 1))('a family refuses a method that it does not have, on %s', (backend) => {
  expect(() => comparedCurve('x448', backend, COMPARED.partitioned_glv)).toThrow('has no compared method');
});
