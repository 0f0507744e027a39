/** The compared methods give PARI/GP's multiples too, on every kind of engine that has them. */
import { describe, expect, test } from 'vitest';
import { buildCompared, comparedCurve, comparedRuns } from '../../research/build.ts';
import { COMPARED } from '../../research/methods.ts';
import { range } from '../support/bytes.ts';
import { nativeKernels } from '../support/machine.ts';
import { affineOf, multiplesOn } from '../support/vectors.ts';

const anyA = ['window', 'complete', 'complete_with_jacobian_doublings', 'comb_complete'];
const methodsOn = {
  p256: [...anyA, 'chudnovsky', 'chudnovsky_merged', 'comb_masked'],
  secp256k1: [...anyA, 'glv_sac'],
  brainpoolP256r1: anyA,
};

const built = await buildCompared(Object.keys(methodsOn));
const backends = built.flatMap((kind) =>
  kind === 'wasm' ? [kind] : nativeKernels.filter((name) => ['portable', 'adx'].includes(name)),
);

describe.each(Object.entries(methodsOn))('%s', (id, methods) => {
  const cases = multiplesOn(id).cases.map(({ k, P, kP }) => ({ k: BigInt(k), P: affineOf(P), kP: affineOf(kP) }));

  describe.each(methods)('%s', (name) => {
    test.each(backends)('on %s', (backend) => {
      const { Point, params } = comparedCurve(id, backend, COMPARED[name]) as never;
      const before = comparedRuns.count;
      const shipped = comparedCurve(id, backend, 0).Point.BASE;
      const isBase = ({ P }) => P.x === cases[0].P.x;
      for (const { k, P, kP } of name.startsWith('comb') ? cases.filter(isBase) : cases) {
        expect((isBase({ P }) ? Point.BASE : Point.fromAffine(P)).multiply(k).toAffine()).toEqual(kP);
      }
      expect(comparedRuns.count).toBeGreaterThan(before);
      // Among these the last addition is a doubling, or gives the identity.
      expect(Point.BASE.multiply(0n).is0()).toBe(true);
      for (const k of range(64, 1).flatMap((i) => [BigInt(i), params.r - BigInt(i)])) {
        expect(Point.BASE.multiply(k).toBytes()).toEqual(shipped.multiply(k).toBytes());
      }
    });
  });
});

test.runIf(backends.length > 0)('a family that was built without them refuses to stand in for them', () => {
  const backend = backends.includes('wasm') ? 'wasm' : undefined;
  if (backend)
    expect(() => comparedCurve('p384', backend, COMPARED.complete).Point.BASE.multiply(2n)).toThrow('outcome 1');
  else expect(() => comparedCurve('p384', backends[0], COMPARED.complete)).toThrow('built without');
});
