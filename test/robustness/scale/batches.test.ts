import { describe, expect, test } from 'vitest';
import { flipBit, range } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { subjects } from '../../support/subjects.ts';

const COUNT = 100_000;

describe.each(subjects.filter(({ id }) => ['ed25519', 'p256'].includes(id)))('$id', ({ curve, sample }) => {
  test.each(['verifyEach', 'verifyEachAsync'])('%s finds the bad signatures among 100,000', async (name) => {
    const bad = [0, 255, 256, 65_535, 65_536, COUNT - 1];
    const items = range(COUNT).map((i) => sample(i));
    for (const i of bad) items[i] = { ...items[i], signature: flipBit(items[i].signature, 300) };
    const verdicts = await curve[name](items);
    expect(verdicts.length).toBe(COUNT);
    expect(range(COUNT).filter((i) => verdicts[i] !== true)).toEqual(bad);
  });
});

test('20,000 asynchronous calls leave under 10 MB behind', () => {
  const script = `
    import { ed25519 } from 'curvelanes/ed25519';
    const keys = [new Uint8Array(32)];
    async function residentAfter(calls) {
      for (let i = 1; i <= calls; i++) {
        await ed25519.getPublicKeyEachAsync(keys);
        if (i % 100 === 0) gc();
      }
      return process.memoryUsage.rss();
    }
    const warm = await residentAfter(5000);
    console.log((await residentAfter(20_000)) - warm);`;
  expect(inNode(script, { flags: ['--expose-gc'] })).toBeLessThan(10_000_000);
});
