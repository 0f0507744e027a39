/** The batch contract on seeded mixtures of keys, message lengths and faults: item i equals the single call. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS } from '../../native/abi/frame.ts';
import { range } from '../support/bytes.ts';
import { shown } from '../support/calls.ts';
import { EVERYTHING } from '../support/depth.ts';
import { expectError } from '../support/errors.ts';
import { mixers } from '../support/mixed-batches.ts';
import { forAll } from '../support/properties.ts';

const PAST_TWO_REQUESTS = 2 * MOST_ITEMS + 40;
const [RUNS, LONGEST] = EVERYTHING ? [40, PAST_TWO_REQUESTS] : [5, 40];

describe.each(mixers)('$id $name', ({ curve, name, refusal, draw, singleAnswer }) => {
  function expectContract(label: string, count: number, isBad: (index: number, dice: number) => boolean): void {
    const bad = [];
    const items = draw(label, count, (i, dice) => bad[bad.push(isBad(i, dice)) - 1]);
    const answers = curve[name](items).map(shown);
    expect(answers).toEqual(items.map(singleAnswer));
    expect(answers.map((answer) => answer === refusal)).toEqual(bad);
  }

  test('any size, with any share of bad items', () => {
    forAll(
      [fc.integer({ min: 0, max: LONGEST }), fc.constantFrom(0, 8, 128, 248), fc.nat()],
      (count, badIn256, seed) => expectContract(`${seed}`, count, (_, dice) => dice < badIn256),
      RUNS,
    );
  });

  test('no items, and more than two requests of them', () => {
    for (const count of [0, PAST_TWO_REQUESTS]) expectContract('long', count, (_, dice) => dice < 32);
  });

  test('one bad item in each place, and all bad', () => {
    for (const place of range(9)) expectContract(`place ${place}`, 9, (i) => i === place);
    for (const count of [1, 33]) expectContract('all', count, () => true);
  });

  test('a wrong type throws, naming its index', () => {
    const items = draw('types', MOST_ITEMS + 2);
    for (const index of [0, 7, MOST_ITEMS + 1]) {
      const fields = name === 'getPublicKeyEach' ? [] : Object.keys(items[index]);
      for (const wrong of [null, 'text', ...fields.map((field) => ({ ...items[index], [field]: 'text' }))])
        expectError(() => curve[name](items.with(index, wrong)), 'INVALID_ARGUMENT', `[${index}]`);
    }
  });
});
