/** Each method runs on the engine that its family prefers for this kernel, and gives the right answer there. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS } from '../../native/abi/frame.ts';
import { concat, hex, range, seededBelow, toBytes } from '../support/bytes.ts';
import { enginesRunBy, preferredEngine } from '../support/engines.ts';
import { edwardsSubjects, montgomerySubjects } from '../support/subjects.ts';

const BATCH = 64;
/** The reference is slow, so a batch repeats this many scalars. */
const DISTINCT = 3;

describe.each(edwardsSubjects)('$family.name', ({ curve, familyModule, family, group, size, samples, reference }) => {
  const montgomery = montgomerySubjects.find(({ id }) => id === family.montgomery?.id);
  const pairOf = (point) => {
    const parts = Object.values(point.toAffine()).flat();
    return concat(...parts.map((part) => toBytes(part, (2 * family.size) / parts.length)));
  };
  const scalars = (count: number) => range(count).map((i) => seededBelow(`dispatch ${i % DISTINCT}`, group.r));
  const twice = group.base(2n);
  const point = curve.Point.BASE.double();
  const keyWithTable = curve.preparePublicKey(samples(1)[0].publicKey, { precompute: true });
  const peerWithTable = curve.preparePublicKey(samples(1)[0].peerKey, { precompute: true });
  const preferred = (method, count: number) => preferredEngine(family, method, count);

  /** The API multiplies and decodes points one at a time; only the ABI does a batch of just that. */
  const raw = (name, rows) => familyModule.each(name, rows).map(hex);

  function sum(count: number) {
    const total = scalars(count).reduce((a, b) => a + b);
    expect(curve.Point.msm(Array(count).fill(point), scalars(count)).toAffine()).toEqual(
      group.base(2n * total).toAffine(),
    );
  }

  const methods = {
    ladder: {
      counts: [1, BATCH],
      run(count: number) {
        const items = montgomery.samples(count).map((sample) => ({ ...sample, publicKey: sample.peerKey }));
        expect(montgomery.curve.deriveSecretEach(items).map(hex)).toEqual(items.map(({ shared }) => hex(shared)));
      },
    },
    fixed_base: {
      counts: [1, BATCH],
      run(count: number) {
        const keys = curve.getPublicKeyEach(samples(count).map(({ secretKey }) => secretKey));
        expect(keys.map(hex)).toEqual(samples(count).map(({ publicKey }) => hex(publicKey)));
      },
    },
    multiply: {
      counts: [1, BATCH],
      run(count: number) {
        const records = scalars(count).map((k) => [toBytes(k, size), pairOf(twice)]);
        expect(raw('pointsMultiply', records)).toEqual(scalars(count).map((k) => hex(pairOf(group.base(2n * k)))));
      },
    },
    root: {
      counts: [1, BATCH],
      run(count: number) {
        const expected = samples(DISTINCT).map(({ publicKey }) =>
          hex(pairOf(group.decode(publicKey)).subarray(0, family.size)),
        );
        const rows = range(count).map((i) => [samples(DISTINCT)[i % DISTINCT].publicKey]);
        expect(raw('edwardsPreparePublic', rows)).toEqual(rows.map((_, i) => expected[i % DISTINCT]));
      },
    },
    key_comb: {
      counts: [1],
      run() {
        const [{ secretKey, shared }] = samples(1);
        expect(hex(curve.deriveSecret(secretKey, peerWithTable))).toBe(hex(shared));
      },
    },
    key_comb_vartime: {
      counts: [1],
      run() {
        const [{ signature, message }] = samples(1);

        expect(curve.verify(signature, message, keyWithTable)).toBe(true);
      },
    },
    wnaf_vartime: { counts: [1, 4], run: sum },
    buckets_vartime: { counts: [BATCH, MOST_ITEMS], run: sum },
  };

  describe.each(family.methods.filter((method) => montgomery || method !== 'ladder'))('%s', (method) => {
    test.each(methods[method].counts)('%i at a time', (count) => {
      const also = method === 'key_comb_vartime' && !family.edwards.complete ? [preferred('root', 1)] : [];
      expect(enginesRunBy(() => methods[method].run(count))).toEqual(new Set([preferred(method, count), ...also]));
    });
  });

  // A wrong combination would go unseen in the verdicts, since each signature is then checked alone.
  test('good signatures, with torsion or without, are settled by one combined check', () => {
    const plusTorsion = (base, i: number) => base.add(group.torsion.at(i % group.torsion.length)).toBytes();
    const distinct = scalars(2 * group.torsion.length).map((a, i) => {
      const publicKey = plusTorsion(group.base(a), i);
      const R = plusTorsion(twice, i >> 1);
      return { publicKey, message: R, signature: reference.respond(2n, a, R, publicKey, R) };
    });
    const items = range(MOST_ITEMS).map((i) => distinct[i % distinct.length]);
    const ran = enginesRunBy(() => expect(curve.verifyEach(items)).toEqual(items.map(() => true)));
    expect(ran).toEqual(new Set(['root', 'buckets_vartime'].map((name) => preferred(name, 2 * MOST_ITEMS))));
  });
});
