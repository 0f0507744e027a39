/** Each method runs on the engine that engines.ts prefers for this kernel, and gives the right answer there. */
import { describe, expect, test } from 'vitest';
import { METHODS } from '../../native/generator/engines.ts';
import { MOST_ITEMS, OUTCOME } from '../../ts/abi.ts';
import { concat, hex, range, seededBelow, toBytes } from '../support/bytes.ts';
import { enginesRunBy, preferredEngine } from '../support/engines.ts';
import { readResponse, writeRequest } from '../support/request.ts';
import { edwardsSubjects, montgomerySubjects } from '../support/subjects.ts';

const BATCH = 64;

describe.each(edwardsSubjects)('$family.name', ({ curve, kernel, family, group, size, samples, reference }) => {
  const montgomery = montgomerySubjects.find(({ id }) => id === family.montgomery.id);
  const pairOf = (point) => concat(toBytes(point.x, size), toBytes(point.y, size));
  const scalars = (count: number) => range(count).map((i) => seededBelow(`dispatch ${i}`, group.r));
  const twice = group.base(2n);

  /** The API multiplies and decodes points one at a time; only the ABI does a batch of just that. */
  function raw(name, records) {
    writeRequest(kernel.port.buffer, size, name, records);
    expect(kernel.port.call()).toBe(OUTCOME.done);
    return readResponse(kernel.port.buffer, size, name, records.length).map(hex);
  }

  function sum(count: number) {
    const point = curve.Point.fromAffine(twice.toAffine());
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
    comb: {
      counts: [1, BATCH],
      run(count: number) {
        const keys = curve.getPublicKeyEach(samples(count).map(({ secretKey }) => secretKey));
        expect(keys.map(hex)).toEqual(samples(count).map(({ publicKey }) => hex(publicKey)));
      },
    },
    window: {
      counts: [1, BATCH],
      run(count: number) {
        const records = scalars(count).map((k) => ({ scalar: toBytes(k, size), point: pairOf(twice) }));
        expect(raw('edwardsMultiply', records)).toEqual(scalars(count).map((k) => hex(pairOf(group.base(2n * k)))));
      },
    },
    decompress: {
      counts: [1, BATCH],
      run(count: number) {
        const records = samples(count).map(({ publicKey }) => ({ encoded: publicKey }));
        expect(raw('edwardsDecode', records)).toEqual(records.map(({ encoded }) => hex(pairOf(group.decode(encoded)))));
      },
    },
    wnaf_vartime: { counts: [1, 4], run: sum },
    buckets_vartime: { counts: [BATCH, MOST_ITEMS], run: sum },
  };

  describe.each(METHODS)('%s', (method) => {
    test.each(methods[method].counts)('%i at a time', (count) => {
      expect(enginesRunBy(() => methods[method].run(count))).toEqual(new Set([preferredEngine(method, count)]));
    });
  });

  // A wrong combination would go unseen in the verdicts, since each signature is then checked alone.
  test('good signatures, with torsion or without, are settled by one combined check', () => {
    const items = scalars(BATCH).map((a, i) => {
      const publicKey = group
        .base(a)
        .add(group.torsion.at(i % group.torsion.length))
        .toBytes();
      const R = twice.add(group.torsion.at((i >> 3) % group.torsion.length)).toBytes();
      return { publicKey, message: R, signature: reference.respond(2n, a, R, publicKey, R) };
    });
    const ran = enginesRunBy(() => expect(curve.verifyEach(items)).toEqual(items.map(() => true)));
    expect(ran).toEqual(new Set(['decompress', 'buckets_vartime'].map((name) => preferredEngine(name, 2 * BATCH))));
  });
});
