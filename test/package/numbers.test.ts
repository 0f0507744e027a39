/** The conversions between bytes and bigints, which work a word at a time, beside those of the tests, which go by hex. */
import { expect, test } from 'vitest';
import * as ours from '../../ts/bytes.ts';
import { concat, fromBigEndian, range, seeded, toNumber } from '../support/bytes.ts';

test('numbers of every length are read and written in both orders, and at an offset', () => {
  for (const length of range(70)) {
    for (const bytes of [new Uint8Array(length).fill(255), seeded('number', length), new Uint8Array(length)]) {
      const [little, big] = [toNumber(bytes), fromBigEndian(bytes)];
      expect([ours.bytesToBigint(bytes), ours.fromBigEndian(bytes)]).toEqual([little, big]);
      expect([ours.bigintToBytes(little, length), ours.toBigEndian(big, length)]).toEqual([bytes, bytes]);
      const framed = concat(Uint8Array.of(7), bytes, Uint8Array.of(7));
      expect([ours.readNumber(framed, 1, length), ours.readNumber(framed, length, length, -1)]).toEqual([little, big]);
      expect(ours.writeNumber(little, new Uint8Array(length + 2).fill(7), 1, length)).toEqual(framed);
    }
  }
});
