/** Hashing across calls, which no public call gives bare. */
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { HASH, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { hex, seeded, toBytes } from '../../support/bytes.ts';
import { everySubject } from '../../support/subjects.ts';

const called = (...ids: string[]) => everySubject.filter(({ id }) => ids.includes(id));

describe.each(called('ed25519', 'ed448', 'ted127', 'p256', 'sm2'))('hashing on $id', ({ family, familyModule }) => {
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
