/** The shipped kernels, on every scalar and every point of toy curves. They enter past `custom`'s limits on size. */

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { familyOf } from '../../../native/generator/families.ts';
import { customCurve } from '../../../ts/curve/custom.ts';
import { hex, range } from '../../support/bytes.ts';
import { quickly } from '../../support/depth.ts';
import { tablesReadBy, watch } from '../../support/engines.ts';
import { testedDist } from '../../support/machine.ts';
import { findToyCurve } from '../../support/toy-curves.ts';

const { familyModule } = await import(join(testedDist, 'node', 'family', 'generic192.js'));
const slot = { familyModule, curve: familyOf('generic192').curves.length };

// 257 and 577 have a high power of two in p − 1; 1021 is 5 mod 8; mod 131, r is above p.
const TOYS = [
  [131, 7, 1],
  [257, -3, 1],
  [223, 0, 3],
  [263, 2, 2],
  [577, 2, 4],
  [1021, 2, 8],
];

describe.each(quickly(TOYS, ['131', '263'], ([p]) => String(p)))('mod %i, a = %i, cofactor %i', (p, a, h) => {
  const toy = findToyCurve(p, a, h);
  const { r, points, multiples } = toy;
  const all = multiples(points.find((P) => multiples(P).length === r));
  const big = ({ x, y }) => ({ x: BigInt(x), y: BigInt(y) });
  const numbers = { p, a: toy.a, b: toy.b, r, h, Gx: all[1].x, Gy: all[1].y };
  const params = Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, BigInt(value)]));
  const curve = customCurve([slot], params as never);

  const bytesOf = (value: number, bound: number) => (bound < 256 ? [value] : [value >> 8, value & 255]);
  const scalar = (k: number) => Uint8Array.from(bytesOf(k, r));
  const compressed = ({ x, y }) => Uint8Array.of(2 + (y & 1), ...bytesOf(x, p));
  const uncompressed = ({ x, y }) => Uint8Array.of(4, ...bytesOf(x, p), ...bytesOf(y, p));
  const logarithms = new Map(all.map((P, k) => [P && hex(compressed(P)), k]));
  const logOf = (point) => logarithms.get(point.is0() ? null : hex(point.toBytes()));
  const keys = range(r - 1, 1);

  test('of all encodings, exactly the points of order r are keys', () => {
    const encodings = range(p).flatMap((x) => [0, 1].map((y) => compressed({ x, y })));
    const answers = curve.deriveSecretEach(encodings.map((publicKey) => ({ secretKey: scalar(1), publicKey })));
    expect(answers.map(hex)).toEqual(
      encodings.map((bytes) => (logarithms.has(hex(bytes)) ? hex(bytes.slice(1)) : null)),
    );
    expect(points.map((P) => curve.utils.isValidPublicKey(uncompressed(P)))).toEqual(
      points.map((P) => logarithms.has(hex(compressed(P)))),
    );
  });

  test('every multiple of every point, in batches', () => {
    for (const j of keys) {
      const publicKey = curve.preparePublicKey(uncompressed(all[j]), { precompute: false });
      const shared = curve.deriveSecretEach(keys.map((k) => ({ secretKey: scalar(k), publicKey })));
      expect(shared.map(hex).join()).toBe(keys.map((k) => hex(compressed(all[(j * k) % r]).slice(1))).join());
    }
  });

  test("every multiple of every point, from the point's table", () => {
    watch(familyModule.instance);
    for (const j of keys) {
      const publicKey = curve.preparePublicKey(uncompressed(all[j]), { precompute: true });
      const derive = () => keys.map((k) => hex(curve.deriveSecret(scalar(k), publicKey))).join();
      const expected = keys.map((k) => hex(compressed(all[(j * k) % r]).slice(1))).join();
      expect(tablesReadBy(() => expect(derive()).toBe(expected))).toEqual(['small']);
    }
  });

  test('every multiple alone, every sum with a point, and sums of two multiples', () => {
    const P = curve.Point.fromAffine(big(all[5]));
    for (const k of range(r)) {
      const Q = curve.Point.BASE.multiply(BigInt(k));
      const results = [
        Q,
        P.multiply(BigInt(k)),
        P.multiplyUnsafe(BigInt(k)),
        P.add(Q),
        P.subtract(Q),
        curve.Point.msm([P, Q], [BigInt(k), 7n]),
      ];
      expect(results.map(logOf)).toEqual([k, 5 * k, 5 * k, 5 + k, 5 + r - k, 12 * k].map((log) => log % r));
    }
  });

  test('every signature gets the verdict of the equation, and the valid ones give back their key', () => {
    const [d, digest] = [3, new Uint8Array(20).fill(0x5a)];
    const e = 0x5a5a >> (16 - r.toString(2).length);
    const inverseOf = keys.map((s) => keys.find((w) => (s * w) % r === 1));
    const publicKey = curve.preparePublicKey(compressed(all[d]), { precompute: false });
    const withTable = curve.preparePublicKey(compressed(all[d]), { precompute: true });
    const pairs = keys.flatMap((x) => keys.map((s) => ({ x, s, R: all[((e + x * d) * inverseOf[s - 1]) % r] })));
    const items = pairs.map(({ x, s }) => ({
      signature: Uint8Array.of(...scalar(x), ...scalar(s)),
      message: digest,
      publicKey,
    }));
    const isValid = ({ x, R }) => R !== null && R.x % r === x;
    expect(curve.verifyEach(items, { prehash: false }).join()).toBe(pairs.map(isValid).join());

    for (const [i, { x, s, R }] of pairs.entries()) {
      if (!isValid(pairs[i]) && R !== null) continue;
      for (const key of [publicKey, withTable])
        expect(curve.verify(items[i].signature, digest, key, { prehash: false })).toBe(R !== null);
      if (R === null) continue;
      const signature = Uint8Array.of(2 * Math.floor(R.x / r) + (R.y & 1), ...scalar(x), ...scalar(s));
      expect(curve.recoverPublicKey(signature, digest, { prehash: false })).toEqual(publicKey.toBytes());
    }
  });

  test('every key signs, though here r or s is often zero at first', () => {
    const items = keys.flatMap((d) =>
      range(4).map((m) => ({ d, secretKey: scalar(d), message: new Uint8Array(20).fill(m << 4) })),
    );
    const signatures = curve.signEach(items, { prehash: false, format: 'recovered' });
    const width = scalar(0).length;
    const wrong = items.filter(({ d, message }, i) => {
      const [x, s] = [1, 1 + width].map((start) =>
        signatures[i].slice(start, start + width).reduce((n, byte) => 256 * n + byte),
      );
      const e = (257 * message[0]) >> (16 - r.toString(2).length);
      const R = all[keys.find((k) => (k * s - e - x * d) % r === 0)];
      return x === 0 || 2 * s > r || R.x % r !== x || signatures[i][0] !== 2 * Math.floor(R.x / r) + (R.y & 1);
    });
    expect(wrong).toEqual([]);
  });
});
