/** What EdDSA and XEdDSA have in common. */
import { describe, expect, test } from 'vitest';
import { bytesOf, HEADER_BYTES, REQUEST_BYTES } from '../../native/abi/frame.ts';
import { operationTable } from '../../native/generator/families.ts';
import { flipBit, hex, range, seeded, toNumber } from '../support/bytes.ts';
import { LONG_LENGTHS, wrongLengths } from '../support/edge-cases.ts';
import { littleEndianSubjects } from '../support/subjects.ts';
import { expectVerdicts } from '../support/verdicts.ts';

describe.each(littleEndianSubjects)('$id', (subject) => {
  const { curve, form, family, group, reference, sample, some, byDepth } = subject;
  const { size } = group;
  const { secretKey, publicKey, fixed } = sample();

  /** The longest message that a single call's request has room for. */
  const room = (verb: string) =>
    REQUEST_BYTES -
    HEADER_BYTES -
    bytesOf(operationTable(family)[`${form === 'edwards' ? 'eddsa' : 'xeddsa'}${verb}`].input);

  test.each([
    ['every length to one hash block and beyond', byDepth(range(140), range(140), [0])],
    [
      'lengths at the edge of the request',
      some(
        ['Sign', 'Verify'].flatMap((verb) => range(3, room(verb) - 1)),
        byDepth(6, 6, 1),
      ),
    ],
    ['lengths at the edges of the window', some(LONG_LENGTHS, byDepth(9, 3, 1))],
  ])('messages of %s', (_, lengths) => {
    for (const length of lengths) {
      const message = seeded('message', length);
      const signature = reference.sign(message, secretKey, fixed);
      expect(hex(curve.sign(message, secretKey, fixed)), `${length} bytes`).toBe(hex(signature));
      expect(curve.verify(signature, message, publicKey)).toBe(true);
      if (length > 0) expect(curve.verify(signature, flipBit(message, 8 * length - 1), publicKey)).toBe(false);
    }
  });

  test.each(['signature', 'publicKey'])('every bit of the %s matters', (field) => {
    const bits = range(8 * sample()[field].length);
    const padding = bits.filter((bit) => bit % (8 * size) >= Math.min(8 * size - 9, 8 * sample()[field].length - 5));
    const items = [...new Set([...some(bits, 8), ...padding])].map((bit) => ({
      ...sample(),
      [field]: flipBit(sample()[field], bit),
    }));
    expectVerdicts(subject, items, false);
  });

  test('S plus any multiple of r is refused', () => {
    const { signature } = sample();
    const items = [];
    for (let S = toNumber(signature.subarray(size)) + group.r; S < 2n * group.signBit; S += group.r) {
      items.push({ ...sample(), signature: group.signatureOf(signature.subarray(0, size), S) });
    }
    expectVerdicts(subject, [items[0], ...some(items.slice(1), 4)], false);
  });

  test('a signature or key of the wrong length is false, even if it starts or ends right', () => {
    const items = ['signature', 'publicKey'].flatMap((field) =>
      wrongLengths(sample()[field].length).map((length) => {
        const bytes = new Uint8Array(length);
        bytes.set(sample()[field].subarray(0, length));
        return { ...sample(), [field]: bytes };
      }),
    );
    expectVerdicts(subject, items, false);
  });

  test('a signature of all zeros or all ones is false', () => {
    const items = [0, 0xff].map((byte) => ({ ...sample(), signature: new Uint8Array(2 * size).fill(byte) }));
    expectVerdicts(subject, items, false);
  });
});
