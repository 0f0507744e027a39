/** The batch contract: item i gets what the single call would give it, whatever its neighbours are. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../native/abi/frame.ts';
import { flipBit, hex, range, seeded } from '../support/bytes.ts';
import { shown } from '../support/calls.ts';
import { isRepresentative } from '../support/depth.ts';
import { BLOCK_EDGE_LENGTHS, LONG_LENGTHS } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { subjects } from '../support/subjects.ts';

const SIZES = [...range(21), 31, 32, 33, 95, 96, MOST_ITEMS - 1, MOST_ITEMS, MOST_ITEMS + 1, 2 * MOST_ITEMS + 1];

describe.each(subjects)('$id', (subject) => {
  const { curve, size, group, reference, badKeys, badSecrets, sample, samples, some, byDepth } = subject;
  const short = new Uint8Array(size - 1);
  const shortSecret = (s) => ({ ...s, secretKey: short });
  const secretFaults = [shortSecret, ...badSecrets.slice(0, 2).map((secretKey) => (s) => ({ ...s, secretKey }))];
  const badKey = (i: number) => badKeys[i % badKeys.length];

  /** For each call: a sample's item and answer, the ways to spoil a sample, and a spoilt one's answer. */
  const calls = {
    getPublicKeyEach: { item: (s) => s.secretKey, answer: 'publicKey', faults: secretFaults, refusal: null },
    deriveSecretEach: {
      item: (s) => ({ secretKey: s.secretKey, publicKey: s.peerKey }),
      answer: 'shared',
      faults: [(s, i) => ({ ...s, peerKey: badKey(i) }), (s) => ({ ...s, peerKey: short }), ...secretFaults],
      refusal: null,
    },
    signEach: {
      item: (s) => ({ message: s.message, secretKey: s.secretKey, ...s.fixed }),
      answer: 'signature',
      faults: secretFaults,
      refusal: null,
    },
    verifyEach: {
      item: ({ signature, message, publicKey }) => ({ signature, message, publicKey }),
      faults: [
        (s) => ({ ...s, signature: flipBit(s.signature, 8 * group.size) }),
        (s) => ({ ...s, signature: flipBit(s.signature, 16 * group.size - 2) }),
        (s, i) => ({ ...s, publicKey: badKey(i) }),
        (s) => ({ ...s, signature: short }),
      ],
      refusal: false,
    },
  };

  describe.each(Object.entries(calls))('%s', (name, { item, answer, faults, refusal }) => {
    const answerOf = (s) => (answer ? hex(s[answer]) : true);

    /** `faultAt` gives the fault for an index, or nothing. */
    function expectBatch(list, faultAt = (_: number) => undefined): void {
      const results = curve[name](list.map((s, i) => item(faultAt(i)?.(s, i) ?? s)));
      expect(results.map(shown)).toEqual(list.map((s, i) => (faultAt(i) ? refusal : answerOf(s))));
    }

    test.each(byDepth(SIZES, [0, 1, 2, 3, 4, 7, 8, 9, 33], [2, 13]))('%i good items', (count) =>
      expectBatch(samples(count)),
    );

    test.each(byDepth([3, 8, 13], [9]))('one bad item in each place among %i', (count) => {
      for (const fault of faults) {
        for (const place of some(range(count), byDepth(count, 2, 1)))
          expectBatch(samples(count), (i) => (i === place ? fault : undefined));
      }
    });

    if (!isRepresentative(subject)) return;

    test('bad items on both sides of the end of a request', () => {
      const places = [0, MOST_ITEMS - 1, MOST_ITEMS, MOST_ITEMS + 1, MOST_ITEMS + 19];
      expectBatch(samples(MOST_ITEMS + 20), (i) => (places.includes(i) ? faults[i % faults.length] : undefined));
    });

    test.each(byDepth([1, 4, 9, 40], [9]))('%i items, all bad or all but one', (count) => {
      for (const fault of faults) {
        expectBatch(samples(count), () => fault);
        expectBatch(samples(count), (i) => (i === count >> 1 ? undefined : fault));
      }
    });

    test.each(byDepth([2, 9, 40], [9]))('%i items with raw and prepared keys mixed', (count) => {
      for (const period of byDepth([1, 2, 3], [2])) {
        const list = samples(count).map((s, i) => ({
          ...s,
          ...(i % period === 0 && { secretKey: curve.prepareSecretKey(s.secretKey) }),
          ...((i + 1) % period === 0 && {
            publicKey: name === 'verifyEach' ? curve.preparePublicKey(s.publicKey) : s.publicKey,
            peerKey: curve.preparePublicKey(s.peerKey),
          }),
        }));
        expectBatch(list);
        expectBatch(list, (i) => (i % 5 === 1 ? faults[0] : undefined));
      }
    });

    test('an item of the wrong type throws, naming its index, and the next call works', () => {
      const items = samples(byDepth(MOST_ITEMS + 2, 6)).map(item);
      const wrongField = item({ ...sample(), secretKey: 'text', message: 'text' });
      for (const index of new Set([0, 5, items.length - 1])) {
        for (const wrong of [undefined, null, 7, {}, wrongField]) {
          expectError(() => curve[name](items.with(index, wrong)), 'INVALID_ARGUMENT', `[${index}]`);
        }
      }
      expectBatch(samples(5));
    });

    test('the list must be an array with no gaps', () => {
      const items = samples(2).map(item);
      for (const list of [undefined, null, new Set(items), items.values(), { ...items, length: 2 }, short, Array(2)]) {
        expectError(() => curve[name](list), 'INVALID_ARGUMENT');
      }
    });

    test('a frozen list of frozen items is fine, with fields of its own too', () => {
      const list = samples(3).map((s) =>
        name === 'getPublicKeyEach' ? item(s) : Object.freeze({ ...item(s), id: 1 }),
      );
      expect(curve[name](Object.freeze(list)).map(shown)).toEqual(samples(3).map(answerOf));
    });
  });

  if (!isRepresentative(subject)) return;

  test('results do not share memory', () => {
    const results = curve.getPublicKeyEach(Array(9).fill(sample().secretKey));
    expect(new Set(results.map(({ buffer }) => buffer)).size).toBe(9);
  });

  const messageLengths = [
    ['short and long', BLOCK_EDGE_LENGTHS.flatMap((length, i) => [length, ...LONG_LENGTHS.slice(i, i + 1)])],
    ['that together overflow the request', range(24, REQUEST_BYTES / 16)],
    ['streamed in a second request', [...Array(MOST_ITEMS + 1).fill(undefined), REQUEST_BYTES, 5, REQUEST_BYTES + 1]],
  ];

  test.each(messageLengths.slice(0, byDepth(3, 2)))('messages %s', (_, lengths) => {
    const items = lengths.map((length, i) => {
      const s = { ...sample(i), ...sample(i).fixed };
      if (length === undefined) return s;
      const message = seeded(`batch ${i}`, length);
      return { ...s, message, signature: reference.sign(message, s.secretKey, s.fixed) };
    });
    expect(curve.signEach(items).map(hex)).toEqual(items.map(({ signature }) => hex(signature)));
    expect(curve.verifyEach(items)).toEqual(items.map(() => true));

    // An item that is dropped early must not shift the messages of those after it.
    const spoilt = items.with(0, { ...items[0], secretKey: short, signature: short });
    spoilt[2] = { ...items[2], publicKey: badKey(0) };
    expect(curve.signEach(spoilt).map(hex)).toEqual(items.map(({ signature }, i) => (i ? hex(signature) : null)));
    expect(curve.verifyEach(spoilt)).toEqual(items.map((_, i) => i !== 0 && i !== 2));
  });
});
