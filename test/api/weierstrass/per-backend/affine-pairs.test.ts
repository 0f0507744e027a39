/** A batch of the base point's multiples adds its terms in affine pairs, which must meet no exception. */
import { expect, test } from 'vitest';
import { describeCurve } from '../../../../native/abi/descriptor.ts';
import { AFFINE_PAIRS_BIT, FLAG, MOST_ITEMS, REQUEST_BYTES } from '../../../../native/abi/frame.ts';
import { engines } from '../../../../native/generator/engines.ts';
import { familyOf } from '../../../../native/generator/families.ts';
import { windowsOf } from '../../../../native/generator/window-widths.ts';
import { decodeResponse, encodeRequest, operationIn } from '../../../native/request.ts';
import { descriptorBytes } from '../../../native/slots.ts';
import { instantiate, modulePath } from '../../../native/wasm.ts';
import { hex, range, seededBelow, toBigEndian } from '../../../support/bytes.ts';
import { forcedKernel, preferredEngine } from '../../../support/engines.ts';
import { subjects } from '../../../support/subjects.ts';
import { findToyCurve } from '../../../support/toy-curves.ts';

const addedInPairs = (response: Uint8Array) => Buffer.from(response.slice(0, 4)).readUInt32LE() & AFFINE_PAIRS_BIT;

test.each(subjects.filter(({ form }) => form === 'weierstrass'))(
  '$id',
  ({ curve, row: { r }, group, family, familyModule }) => {
    // Digits at their extremes, next to others of the opposite sign, and at both ends of the range.
    const edges = range(12).flatMap((i) => [32n ** BigInt(2 * i + 1) - 1n, 32n ** BigInt(i + 1) + 1n, BigInt(i + 1)]);
    const scalars = [...edges, ...edges.map((k) => r - k), ...range(61).map((i) => 1n + seededBelow(`k ${i}`, r - 1n))];
    const keys = scalars.map(group.Fr.toBytes);
    const batch = curve.getPublicKeyEach([new Uint8Array(keys[0].length), ...keys]).map(hex);
    const engine = preferredEngine(family, 'fixed_base', keys.length);
    const hasPairs = engines[engine].lanes <= 2 || (engine === 'avx2_batch' && family.size === 32);
    if (hasPairs && !windowsOf(family, engine).windowWidth)
      expect(addedInPairs(familyModule.instance.buffer.subarray(REQUEST_BYTES))).not.toBe(0);
    expect(batch).toEqual([null, ...keys.map((key) => hex(curve.getPublicKey(key)))]);
    expect(batch.at(-1)).toBe(hex(group.encode(group.base(scalars.at(-1)))));
  },
);

// Only a named curve has tables, so the toy takes the place of one in a fresh copy of the shipped module.
if (forcedKernel === 'wasm') {
  test('every scalar of a toy curve, whose four digits take two rounds', () => {
    const { p, a, b, r, points, multiples } = findToyCurve(33_343, 2, 1);
    expect(r).toBeGreaterThan(32 ** 3);
    const all = multiples(points[0]);
    const family = familyOf('generic192');
    const [named] = family.curves;
    const toy = Object.fromEntries(Object.entries({ p, a, b, r, h: 1 }).map(([name, n]) => [name, BigInt(n)]));
    const generator = { x: BigInt(all[1].x), y: BigInt(all[1].y) };
    const { memory, response, call } = instantiate(modulePath(family));
    const place = memory.indexOf(descriptorBytes(describeCurve(named, named.generator, 192)));
    memory.set(descriptorBytes(describeCurve(toy, generator, 192)), place);

    for (let first = 0; first < r; first += MOST_ITEMS) {
      const scalars = range(MOST_ITEMS, first).map((k) => k % r);
      const items = scalars.map((k) => ({ scalar: toBigEndian(BigInt(k), 2) }));
      const request = encodeRequest({ family, curve: 0 }, 'pointsMultiply', items, { flags: FLAG.basePoint });
      call(request);
      expect(addedInPairs(response)).not.toBe(0);
      const outputs = decodeResponse(
        operationIn(family, 'pointsMultiply'),
        response.subarray(0, request.responseLength),
      );
      const actual = outputs.map(({ fields: { point } }) => [point.readUInt16BE(0), point.readUInt16BE(2)]);
      expect(actual.join()).toBe(scalars.map((k) => [all[k]?.x ?? 0, all[k]?.y ?? 0]).join());
    }
  });
}
