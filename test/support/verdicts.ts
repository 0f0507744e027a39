import { expect } from 'vitest';

/**
 * Asserts each item's verdict three ways: alone, in one batch, and among enough good signatures that a curve which
 * combines a batch does so with this item as the only doubt.
 */
export function expectVerdicts(
  { curve, form, samples, some, byDepth },
  items,
  expected: boolean | boolean[],
  options?: object,
): void {
  const verdicts = typeof expected === 'boolean' ? items.map(() => expected) : expected;
  expect(items.length).toBeGreaterThan(0);
  expect(items.map((item) => curve.verify(item.signature, item.message, item.publicKey, options))).toEqual(verdicts);
  expect(curve.verifyEach(items, options)).toEqual(verdicts);

  // Only EdDSA combines; elsewhere it is enough to fill the lanes.
  const good = samples(byDepth(31, form === 'edwards' ? 31 : 8));
  const last = items.length - 1;
  for (const i of new Set(some([0, last >> 1, last], 1))) {
    expect(curve.verifyEach([...good, items[i]], options)).toEqual([...good.map(() => true), verdicts[i]]);
  }
}
