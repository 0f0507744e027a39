/** The three formats of a signature, and `convertSignature`. */
import { describe, expect, test } from 'vitest';
import { least } from '../../../../native/generator/integers.ts';
import { expectAnswers, outcomeOf } from '../../../support/answers.ts';
import { concat, fromHex, hex, range, seededBelow } from '../../../support/bytes.ts';
import { expectError } from '../../../support/errors.ts';
import { derDigits, derValue, FORMATS } from '../../../support/reference/signature-formats.ts';
import { pointFrom } from '../../../support/weierstrass/points.ts';
import { constructions } from '../../../support/weierstrass/signatures.ts';
import { subjectsCalled } from '../../../support/weierstrass/subjects.ts';

const ZERO = Uint8Array.of(0);

/** Other spellings of a signature that a lenient reader of BER would take, and broken ones. */
function badDer({ r, s }, { r: order, Fr }): Record<string, Uint8Array> {
  const integer = (value: bigint) => derValue(2, derDigits(value));
  const sequence = (...parts: Uint8Array[]) => derValue(0x30, ...parts);
  const body = concat(integer(r), integer(s));
  const good = sequence(body);
  const lengthAt = good.length - body.length - 1;
  const spellings = (value: bigint) => {
    const digits = derDigits(value);
    return {
      'padded with a zero': derValue(2, ZERO, digits),
      ...(digits[0] === 0 && { negative: derValue(2, digits.subarray(1)) }),
      'with a long-form length': concat(Uint8Array.of(2, 0x81, digits.length), digits),
      'as an octet string': derValue(4, digits),
      'with a constructed tag': derValue(0x22, digits),
      'with too great a length': integer(value).with(1, digits.length + 1),
      empty: derValue(2),
      zero: integer(0n),
      'plus the order': integer(value + order),
      'with a further high byte': integer(value + Fr.limit),
      missing: new Uint8Array(0),
    };
  };
  return {
    ...Object.fromEntries([
      ...Object.entries(spellings(r)).map(([name, bytes]) => [`r ${name}`, sequence(bytes, integer(s))]),
      ...Object.entries(spellings(s)).map(([name, bytes]) => [`s ${name}`, sequence(integer(r), bytes)]),
      ...range(good.length).map((length) => [`cut to ${length} bytes`, good.slice(0, length)]),
    ]),
    'a byte after the sequence': concat(good, ZERO),
    'a byte before the sequence': concat(ZERO, good),
    'a byte after s': sequence(body, ZERO),
    'a third integer': sequence(body, integer(1n)),
    'a set': good.with(0, 0x31),
    'a primitive tag': good.with(0, 0x10),
    'too small a length': good.with(lengthAt, body.length - 1),
    'too great a length': good.with(lengthAt, body.length + 1),
    'a length in the wrong form': concat(Uint8Array.of(0x30, ...(body.length < 0x80 ? [0x81] : []), body.length), body),
    'a length with a leading zero': concat(Uint8Array.of(0x30, 0x82, 0, body.length), body),
    'an indefinite length': concat(fromHex('3080'), body, fromHex('0000')),
    'a huge length': concat(fromHex('3084ffffffff'), body),
    'a great deal after it': concat(good, new Uint8Array(1 << 17)),
  };
}

const SIZES = [
  'brainpoolP160r1',
  'secp224k1',
  'prime239v1',
  'secp256k1',
  'wei25519',
  'w512mers',
  'p521',
  'custom, 576 bits, r of 577',
];

describe.each(subjectsCalled(...SIZES))('$id', ({ curve, group, reference, sample }) => {
  const { p, r: order, Fr, base, encode } = group;
  const { write, lower } = reference;
  const { at } = constructions(group, reference);

  /** The longest that DER must pad with a zero. */
  const padded = 1n << BigInt(((Fr.bits - 1) & ~7) - 1);
  const values = [1n, 0x7fn, 0x80n, 0xffn, 0x100n, padded - 1n, padded, order >> 1n, (order >> 1n) + 1n, order - 1n];

  test('converts between formats, and lowers s if asked', () => {
    // r is also the x of a point, so it is below p.
    const list = values.flatMap((r, i) => values.map((s, j) => ({ r: least(r, p - 1n), s, id: (i + j) % 2 })));
    for (const from of FORMATS) {
      for (const to of FORMATS.filter((format) => format !== 'recovered' || from === 'recovered')) {
        for (const lowS of [undefined, false, true]) {
          expect(list.map((parts) => hex(curve.convertSignature(write(parts, from), { from, to, lowS })))).toEqual(
            list.map((parts) => hex(write(lowS ? lower(parts) : parts, to))),
          );
        }
      }
    }
  });

  test('refuses a recovery id that would put x(R) at p or above', () => {
    for (const parts of [
      { r: p % order, s: 1n, id: 2 * Number(p / order) },
      { r: 1n, s: 1n, id: 0xff },
    ]) {
      expectError(
        () => curve.convertSignature(write(parts, 'recovered'), { from: 'recovered', to: 'der' }),
        'INVALID_SIGNATURE',
      );
    }
  });

  test('DER of every length converts both ways, across the change of form at 128 bytes', () => {
    for (const length of range(Fr.size - 1, 1)) {
      const parts = { r: order - 1n, s: 1n << BigInt(8 * length - 2) };
      const [compact, der] = [write(parts), write(parts, 'der')];
      expect(hex(curve.convertSignature(compact, { from: 'compact', to: 'der' }))).toBe(hex(der));
      expect(hex(curve.convertSignature(der, { from: 'der', to: 'compact' }))).toBe(hex(compact));
    }
  });

  const constructed = () => [at(pointFrom(group, 0x80n), 1n), at(base(seededBelow('nonce', order)), padded)];

  test('verifies only strict DER', () => {
    for (const { parts, message, Q } of constructed()) {
      const item = { message, publicKey: encode(Q, false) };
      const bad = Object.entries(badDer(parts, group)).map(([name, signature]) => ({
        ...item,
        name,
        signature,
        answer: false,
      }));
      const good = { ...item, signature: write(parts, 'der'), answer: true };
      expectAnswers(curve, 'verify', [good, ...bad, good], { prehash: false, format: 'der' });
      const converts = ({ signature }) =>
        outcomeOf(() => curve.convertSignature(signature, { from: 'der', to: 'compact' })) !== 'INVALID_SIGNATURE';
      expect(bad.filter(converts).map(({ name }) => name)).toEqual([]);
    }
  });

  test.each(FORMATS)('as %s, refuses the other formats, other lengths, and r or s out of range', (format) => {
    const { message, secretKey, publicKey } = sample();
    const parts = reference.signatureOf(message, secretKey);
    const good = write(parts, format);
    const bad = [
      ...FORMATS.filter((other) => other !== format).map((other) => write(parts, other)),
      ...[good.slice(1), good.slice(0, -1), concat(good, ZERO), concat(ZERO, good), new Uint8Array(0)],
      ...[0n, order, Fr.limit - 1n].flatMap((value) =>
        ['r', 's'].map((name) => write({ ...parts, [name]: value }, format)),
      ),
    ];
    const items = (refusal, answer) => [
      ...bad.map((signature) => ({ signature, message, publicKey, answer: refusal })),
      { signature: good, message, publicKey, answer },
    ];
    expectAnswers(curve, 'verify', items(false, true), { format });
    if (format === 'recovered') expectAnswers(curve, 'recover', items('INVALID_SIGNATURE', publicKey));
    for (const signature of bad) {
      expectError(
        () => curve.convertSignature(signature, { from: format, to: 'compact' }),
        'INVALID_SIGNATURE',
        'signature',
      );
    }
  });
});
