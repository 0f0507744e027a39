/** Requests that no public call makes: bare hashing across calls, and those that a release must refuse. */
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { FLAG, HASH, OUTCOME, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { hex, range, seeded, toBytes } from '../../support/bytes.ts';
import { everySubject, familyModules } from '../../support/subjects.ts';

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

describe('what only a build for tests has', () => {
  const MALFORMED = `outcome ${OUTCOME.malformed}`;

  test("no flag chooses SM2's nonce, or a compared method", () => {
    const row = [toBytes(1n, 32), undefined, undefined, seeded('nonce', 32), seeded('message', 5)];
    const sign = (flags: number) => familyModules.sm2.one('sm2Sign', row, { flags, hash: HASH.sm3, curve: 0 });
    expect(sign(0)).toHaveLength(64);
    const unnamed = range(32)
      .map((bit) => 2 ** bit)
      .filter((flag) => !Object.values(FLAG).includes(flag));
    // These two are the flag that chose the nonce in earlier releases, and the lowest that research/ reads.
    expect(unnamed).toEqual(expect.arrayContaining([2 ** 17, 2 ** 24]));
    for (const flags of unnamed) expect(() => sign(flags), `flag ${flags}`).toThrow(MALFORMED);
  });

  test('no operation maps chosen field elements to a curve', () => {
    const module = familyModules.p256_map;
    const layout = module.layout('pointsHash');
    const run = (code: number) =>
      module.call({ layout: { ...layout, code }, rows: [[new Uint8Array(196)]], options: { flags: 0 } });
    expect(Object.keys(module.source.operations)).toEqual(['messageExpand', 'pointsHash']);
    expect(run(layout.code)).toHaveLength(1);
    expect(() => run(layout.code + 1)).toThrow(MALFORMED);
  });
});
