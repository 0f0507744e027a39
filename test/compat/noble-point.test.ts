/** The adapters' Point against noble's. */
import { describe, expect, test } from 'vitest';
import { fromBigEndian, fromHex, hex, seeded } from '../support/bytes.ts';
import { everyCombination, oneAtATime } from './differential.ts';
import { booleans, comparing, edgeEncodings, having, objects, resized, samplesFor } from './noble-objects.ts';

describe.each(having('Point').filter(({ name }) => !/ctx|ph|schnorr/.test(name)))('Point on $name', (object) => {
  const [compare, { name, theirs }] = [comparing(object), object];
  const { publicKey, publicKeys } = samplesFor(object);
  const isEdwards = name.startsWith('ed');
  const n = theirs.Point.Fn.ORDER;
  const makers = {
    base: (Point) => Point.BASE,
    zero: (Point) => Point.ZERO,
    key: (Point) => Point.fromBytes(publicKey),
    opposite: (Point) => Point.fromAffine(Point.fromBytes(publicKey).toAffine()).negate(),
    ...(isEdwards && {
      small: (Point) => Point.fromBytes(new Uint8Array(publicKey.length)),
      mixed: (Point) => Point.BASE.add(makers.small(Point)),
    }),
  };
  const kinds = Object.keys(makers);
  const scalars = [0n, 1n, 2n, n - 1n, fromBigEndian(seeded('k', 80)) % n, n, -1n, 2, undefined, publicKey];

  test('constants and fields', () => {
    compare(({ Point }) => [Point.CURVE(), 'hasEvenY' in Point.BASE, 'mulAddUnsafe' in Point.BASE]);
    for (const field of ['Fp', 'Fn']) {
      const { ORDER, BYTES } = theirs.Point[field];
      compare(({ Point }) => ['ORDER', 'BITS', 'BYTES', 'isLE'].map((member) => Point[field][member]));
      const values = [0n, 258n, ORDER - 1n, ORDER, -1n, 1];
      compare(
        ({ Point }, call, value) => Point[field][call](value),
        everyCombination(['isValid', 'isValidNot0', 'toBytes'], values),
      );
      const small = new Uint8Array(BYTES).fill(7, 5, 9);
      compare(
        ({ Point }, ...inputs) => Point[field].fromBytes(...inputs),
        everyCombination([small, small.map(() => 255), ...resized(small)], booleans),
      );
    }
  });

  test('decoding', () => {
    const encodings = [
      ...publicKeys,
      ...(isEdwards ? edgeEncodings(theirs) : [theirs.Point.BASE.toBytes(false), fromHex('00')]),
    ];
    compare(({ Point }, ...inputs) => Point.fromBytes(...inputs), everyCombination(encodings, booleans));
    compare(
      ({ Point }, text) => Point.fromHex(text) instanceof Point,
      everyCombination([hex(publicKey), '0', 'xx', publicKey]),
    );
    const affines = [
      { x: 0n, y: 0n },
      { x: 1n, y: 1n },
      { x: 0n, y: 1n },
      { x: 1n, y: 0n },
      { x: theirs.Point.Fp.ORDER, y: 1n },
      { x: -1n, y: 1n },
    ];
    compare(({ Point }, affine) => Point.fromAffine(affine), everyCombination(affines));
    compare(({ Point }, affine) => Point.fromAffine(affine).assertValidity(), everyCombination(affines));
  });

  test('calls on one point', () => {
    const calls = [
      'double',
      'negate',
      'is0',
      'isSmallOrder',
      'isTorsionFree',
      'clearCofactor',
      'assertValidity',
      'toString',
      'toBytes',
    ];
    compare(
      ({ Point }, kind, call) => makers[kind](Point)[call](),
      everyCombination(kinds, [...calls, ...(isEdwards ? [] : ['hasEvenY'])]),
    );
    compare(({ Point }, kind) => [makers[kind](Point).x, makers[kind](Point).y], everyCombination(kinds));
    compare(({ Point }, compressed) => makers.key(Point).precompute(4).toHex(compressed), everyCombination(booleans));
  });

  test('sums and multiples', () => {
    compare(
      ({ Point }, call, a, b) => makers[a](Point)[call](makers[b](Point)),
      everyCombination(['add', 'subtract', 'equals'], kinds, kinds),
    );
    compare(({ Point }, other) => Point.BASE.add(other), everyCombination([undefined, publicKey, { x: 1n, y: 1n }]));
    compare(
      ({ Point }, call, kind, k) => makers[kind](Point)[call](k),
      everyCombination(['multiply', 'multiplyUnsafe'], kinds, scalars),
    );
    if (!isEdwards)
      compare(
        ({ Point }, a, b) => Point.BASE.mulAddUnsafe(a, makers.key(Point), b),
        oneAtATime(scalars, scalars.slice(3)),
      );
  });
});

test("a curve's variants share their points", () => {
  const pointOf = (wanted: string) => objects.find(({ name }) => name === wanted).ours.Point;
  expect([pointOf('ed25519ph'), pointOf('schnorr')]).toEqual([pointOf('ed25519'), pointOf('secp256k1')]);
});
