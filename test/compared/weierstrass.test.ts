/** The methods that are kept for comparison give PARI/GP's multiples too, on every kind of engine that has them. */
import { describe, expect, test } from 'vitest';
import { BENCHMARK_ONLY } from '../../native/generator/forms/weierstrass.ts';
import { buildCompared, comparedCurve } from '../../scripts/lib/compared.ts';
import { range } from '../support/bytes.ts';
import { nativeKernels } from '../support/machine.ts';
import { affineOf, multiplesOn } from '../support/vectors.ts';

const { glvSac, ...minusThree } = BENCHMARK_ONLY;
const { window, complete, completeWithJacobianDoublings, combComplete } = BENCHMARK_ONLY;
const anyA = { window, complete, completeWithJacobianDoublings, combComplete };
const methodsOn = { p256: minusThree, secp256k1: { ...anyA, glvSac }, brainpoolP256r1: anyA };

const built = await buildCompared(Object.keys(methodsOn));
const backends = built.flatMap((kind) =>
  kind === 'wasm' ? [kind] : nativeKernels.filter((name) => ['portable', 'adx'].includes(name)),
);

describe.each(Object.entries(methodsOn))('%s', (id, methods) => {
  const cases = multiplesOn(id).cases.map(({ k, P, kP }) => ({ k: BigInt(k), P: affineOf(P), kP: affineOf(kP) }));

  describe.each(Object.entries(methods))('%s', (name, method) => {
    test.each(backends)('on %s', (backend) => {
      const { Point, params } = comparedCurve(id, backend, method) as never;
      const shipped = comparedCurve(id, backend, 0).Point.BASE;
      const isBase = ({ P }) => P.x === cases[0].P.x;
      for (const { k, P, kP } of name.startsWith('comb') ? cases.filter(isBase) : cases) {
        expect((isBase({ P }) ? Point.BASE : Point.fromAffine(P)).multiply(k).toAffine()).toEqual(kP);
      }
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
  if (backend) expect(() => comparedCurve('p384', backend, complete).Point.BASE.multiply(2n)).toThrow('outcome 1');
  else expect(() => comparedCurve('p384', backends[0], complete)).toThrow('built without');
});
