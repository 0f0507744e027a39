/** Each Weierstrass method runs on the engine that its family prefers for this kernel, and is right there. */
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES, SHA_INSTRUCTIONS_BIT } from '../../../native/abi/frame.ts';
import { kernels } from '../../../native/generator/engines.ts';
import { hex, range } from '../../support/bytes.ts';
import { enginesRunBy, forcedKernel, preferredEngine, verifiesBy } from '../../support/engines.ts';
import { cpuHasShaInstructions } from '../../support/machine.ts';
import { subjects } from '../../support/subjects.ts';
import { affineOf, multiplesOn } from '../../support/vectors.ts';

const BATCH = 16;

describe.each(subjects.filter(({ form }) => form === 'weierstrass'))(
  '$id',
  ({ id, curve, family, familyModule, samples }) => {
    const { Point, lengths, params } = curve;
    const bytesOf = (value: bigint, length: number) => Buffer.from(value.toString(16).padStart(2 * length, '0'), 'hex');
    const cases = multiplesOn(id).cases.map(({ k, P, kP }) => ({
      k: bytesOf(BigInt(k), lengths.secretKey),
      P: affineOf(P),
      kP: affineOf(kP),
    }));
    const repeated = (list, count: number) => range(count).map((i) => list[i % list.length]);
    const xOf = ({ x }) => hex(bytesOf(x, lengths.sharedSecret));
    const compressed = (P) => `0${2n + (P.y & 1n)}${xOf(P)}`;
    const expected = (count: number, ...methods: string[]) =>
      new Set(methods.map((method) => preferredEngine(family, method, count)));

    test.each([1, BATCH])('multiples and roots, %i at a time', (count) => {
      const ofBase = repeated(cases.slice(0, 8).reverse(), count);
      const fixed = () =>
        expect(curve.getPublicKeyEach(ofBase.map(({ k }) => k)).map(hex)).toEqual(
          ofBase.map(({ kP }) => compressed(kP)),
        );
      expect(enginesRunBy(fixed)).toEqual(expected(count, 'fixed_base'));

      const others = repeated(cases.toReversed(), count);
      const raw = others.map(({ k, P }) => ({ secretKey: k, publicKey: Buffer.from(compressed(P), 'hex') }));
      const prepared = raw.map((item) => ({ ...item, publicKey: curve.preparePublicKey(item.publicKey) }));
      const derive = (items) => () =>
        expect(curve.deriveSecretEach(items).map(hex)).toEqual(others.map(({ kP }) => xOf(kP)));
      expect(enginesRunBy(derive(prepared))).toEqual(expected(count, 'multiply'));
      expect(enginesRunBy(derive(raw))).toEqual(
        expected(count, 'multiply', 'root', ...(params.h > 1n ? ['wnaf_vartime'] : [])),
      );
    });

    test('a batch is verified in lanes only where they beat a wNAF', () => {
      const items = samples(BATCH).map((item) => ({ ...item, publicKey: curve.preparePublicKey(item.publicKey) }));
      const methods = verifiesBy(family, 'multiply', BATCH) ? ['multiply', 'fixed_base', 'add'] : ['wnaf_vartime'];
      expect(enginesRunBy(() => expect(curve.verifyEach(items)).not.toContain(false))).toEqual(
        expected(BATCH, ...methods),
      );
    });

    test('sums', () => {
      const { k, P, kP } = cases.at(-1);
      const point = Point.fromAffine(P);
      expect(enginesRunBy(() => expect(point.multiplyUnsafe(k).toAffine()).toEqual(kP))).toEqual(
        expected(1, 'wnaf_vartime'),
      );
      expect(enginesRunBy(() => expect(Point.BASE.double().toAffine()).toEqual(cases[1].kP))).toEqual(
        expected(1, 'add'),
      );
    });

    test("SHA-256 runs on the CPU's instructions where it has them and the kernel allows them", () => {
      const { buffer } = familyModule.instance;
      curve.sign(new Uint8Array(0), cases[0].k, { hash: 'sha256' });
      const bits = new DataView(buffer.buffer, buffer.byteOffset + REQUEST_BYTES).getUint32(0, true);
      expect((bits & SHA_INSTRUCTIONS_BIT) !== 0).toBe(
        cpuHasShaInstructions() && (kernels[forcedKernel]?.allows.includes('SHA') ?? false),
      );
    });
  },
);
