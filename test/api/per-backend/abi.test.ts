/** Operations of the ABI that no public call gives bare: hashing across calls, and square roots of secrets. */
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { HASH, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { concat, hex, seeded, toBigEndian, toBytes } from '../../support/bytes.ts';
import { subjects } from '../../support/subjects.ts';

const called = (...ids: string[]) => subjects.filter(({ id }) => ids.includes(id));

describe.each(called('ed25519', 'ed448', 'ted127', 'p256'))('hashing on $id', ({ family, familyModule }) => {
  test.each(family.hashes)('%s resumes at any byte', (hash) => {
    const expected = createHash(hash, hash === 'shake256' ? { outputLength: 2 * family.scalarSize } : {});
    let [state, absorbed] = [undefined, 0];
    for (const length of [0, 1, 63, 1, 0, 62, 9, 136, 300, REQUEST_BYTES + 1, 5]) {
      const piece = seeded(`piece ${absorbed}`, length);
      const output = familyModule.one('hashUpdate', [state, toBytes(BigInt(absorbed), 8), piece], {
        flags: 0,
        hash: HASH[hash],
      });
      const digest = expected
        .update(piece)
        .copy({ outputLength: hash === 'shake256' ? 2 * family.scalarSize : undefined })
        .digest();
      expect(hex(output.subarray(344, 344 + digest.length)), `after ${absorbed}`).toBe(hex(digest));
      [state, absorbed] = [output.subarray(0, 336), absorbed + length];
    }
  });
});

test.each(called('ed25519', 'ed448', 'ed256mers', 'p256', 'p521'))(
  '$id: a coordinate lifts to its point',
  (subject) => {
    const { row, form, familyModule, group } = subject;
    const size = Math.ceil(row.p.toString(2).length / 8);
    const bytesOf = (...values: bigint[]) =>
      concat(...values.map((value) => (form === 'edwards' ? toBytes : toBigEndian)(value, size)));
    const points = [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n, 9n].map((k) => group.base(k));
    const rows = points.map(({ x, y }) => [form === 'edwards' ? bytesOf(0n, y) : bytesOf(x, 0n)]);
    for (const [i, lifted] of familyModule.each('pointsLift', rows, { flags: 0, outputBytes: 2 * size }).entries()) {
      const { x, y } = points[i];
      const opposite = form === 'edwards' ? bytesOf(row.p - x, y) : bytesOf(x, row.p - y);
      expect([hex(bytesOf(x, y)), hex(opposite)]).toContain(hex(lifted));
    }
  },
);
