/** A call's scratch memory is used again by the next call, so it must come back as zeros, and never be shared. */
import { expect, test } from 'vitest';
import { Scratch } from '../../ts/key-files/scratch.ts';

test.each([[[5, 70]], [[16_000, 1000, 9]], [[40_000]], [[3, 40_000, 3]]])('arrays of %j bytes are wiped', (lengths) => {
  const scratch = new Scratch();
  const arrays = lengths.map((length) => scratch.allocate(length).fill(0xff));
  scratch.wipe();
  expect(arrays.map(({ buffer }) => new Uint8Array(buffer).some(Boolean))).toEqual(lengths.map(() => false));
});

test('a call within a call has memory of its own', () => {
  new Scratch().wipe();
  const outer = new Scratch();
  const held = outer.allocate(4).fill(1);
  const inner = new Scratch();
  expect([...inner.allocate(4)]).toEqual([0, 0, 0, 0]);
  inner.wipe();
  expect([...held]).toEqual([1, 1, 1, 1]);
});
