/** The adapters against noble: the same value, or an error of the class that noble throws. */
import { describe, expect, test } from 'vitest';
import { NOBLE_EXPORTS, nobleEntry } from '../support/adapters.ts';
import {
  concat,
  flipBit,
  fromBigEndian,
  fromHex,
  hex,
  range,
  seeded,
  toBigEndian,
  toBytes,
  toNumber,
} from '../support/bytes.ts';
import { describeCall, everyCombination, oneAtATime, outcomeOf } from './differential.ts';

const loaded = await Promise.all(
  Object.entries(NOBLE_EXPORTS).map(async ([file, names]) => {
    const [ours, theirs] = await Promise.all([
      import(nobleEntry(file)),
      import(['@noble/curves', `${file}.js`].join('/')),
    ]);
    return names.map((name) => ({ name, ours: ours[name], theirs: theirs[name] }));
  }),
);
const objects = loaded.flat();
const having = (member: string) => objects.filter(({ theirs }) => member in theirs);

/** `call` gets each library's object, and then the inputs. */
const comparing =
  ({ ours, theirs }) =>
  (call: (curve, ...inputs) => unknown, lists: unknown[][] = [[]]): void => {
    for (const inputs of lists) {
      const [actual, expected] = [ours, theirs].map((curve) => outcomeOf(() => call(curve, ...inputs)));
      const label = `${describeCall(String(call), inputs)}: ${actual.error ?? expected.error}`;
      if (!expected.error) {
        expect(actual, label).toEqual(expected);
        continue;
      }
      const wanted = [TypeError, RangeError, Error].find((type) => expected.error instanceof type);
      expect(actual.error, label).toBeInstanceOf(wanted);
      expect(actual.error.code, label).toMatch(/^INVALID_/);
    }
  };

const message = seeded('message', 45);
const notBytes = [undefined, null, 'abcd', [1, 2], 5n];
const messages = [message, new Uint8Array(0), ...notBytes];
const resized = (bytes: Uint8Array) => [
  bytes.subarray(1),
  concat(bytes, Uint8Array.of(0)),
  new Uint8Array(0),
  ...notBytes,
];
const booleans = [undefined, true, false, 1, null];
const badOptions = [null, 'der', [], message];

function samplesFor({ name, theirs }) {
  const [pair, peer] = ['own', 'peer'].map((label) => theirs.keygen(seeded(`${name} ${label}`, theirs.lengths.seed)));
  const filled = (bytes: Uint8Array) => [0, 255].map((byte) => bytes.map(() => byte));
  const around = (bytes: Uint8Array) => [bytes, Buffer.from(bytes), ...filled(bytes), ...resized(bytes)];
  return {
    ...pair,
    peer,
    secretKeys: around(pair.secretKey),
    publicKeys: [...around(pair.publicKey), peer.publicKey],
    around,
  };
}

describe.each(objects)('$name', (object) => {
  const [compare, { ours, theirs }] = [comparing(object), object];
  const { secretKeys, around } = samplesFor(object);

  test("has noble's members, but for those that the manual names", () => {
    const lacking = ['hash', 'taggedHash', 'getExtendedPublicKey'];
    for (const part of [(curve) => curve, (curve) => curve.utils])
      expect(Object.keys(part(ours)).sort()).toEqual(
        Object.keys(part(theirs))
          .filter((key) => !lacking.includes(key))
          .sort(),
      );
    compare((curve) => [curve.lengths, curve.GuBytes]);
  });

  test('keys', () => {
    const seeds = [...around(seeded('seed', theirs.lengths.seed)).filter((seed) => seed !== undefined)];
    compare((curve, seed) => [curve.keygen(seed), curve.utils.randomSecretKey(seed)], everyCombination(seeds));
    compare((curve, key) => curve.getPublicKey(key), everyCombination(secretKeys));
    compare((curve, key) => curve.utils.isValidSecretKey?.(key), everyCombination(secretKeys));
    const { secretKey, publicKey } = ours.keygen();
    expect(hex(publicKey)).toBe(hex(theirs.getPublicKey(secretKey)));
  });
});

describe.each(having('Signature'))('ECDSA on $name', (object) => {
  const [compare, { theirs }] = [comparing(object), object];
  const { secretKey, publicKey, secretKeys, publicKeys, around } = samplesFor(object);
  const [n, width] = [theirs.Point.Fn.ORDER, theirs.lengths.secretKey];
  const long = theirs.getPublicKey(secretKey, false);
  const allKeys = [
    ...publicKeys,
    long,
    flipBit(long, 100),
    concat(Uint8Array.of(6 + (long.at(-1) & 1)), long.subarray(1)),
  ];
  const formats = [undefined, 'compact', 'der', 'recovered', 'js', 5];
  const digests = [0, 1, 20, 31, 32, 33, 48, 64, ...(width < 66 ? [65, 200] : [])].map((length) =>
    seeded('digest', length),
  );

  test('seeds at the edges of the reduction', () => {
    const multiples = [1n, 2n, 2n ** BigInt(4 * width - 1)].flatMap((k) =>
      [-1n, 0n, 1n].map((step) => k * (n - 1n) + step),
    );
    const seeds = [
      ...multiples.map((value) => toBigEndian(value, theirs.lengths.seed)),
      ...range(50).map((i) => seeded(`${i}`, theirs.lengths.seed)),
    ];
    compare((curve, seed) => curve.utils.randomSecretKey(seed), everyCombination(seeds));
  });

  test('ECDH and encodings', () => {
    compare(
      (curve, ...inputs) => curve.getPublicKey(...inputs),
      oneAtATime([secretKey, toBigEndian(n, width)], booleans),
    );
    compare(
      (curve, ...inputs) => curve.getSharedSecret(...inputs),
      oneAtATime(secretKeys, [...allKeys, secretKey], booleans),
    );
    compare((curve, ...inputs) => curve.utils.isValidPublicKey(...inputs), everyCombination(allKeys, booleans));
  });

  test('sign', () => {
    const entropies = [false, null, 'x', ...[0, 1, 32, width, 66].map((length) => seeded('entropy', length))];
    const options = [
      ...[undefined, { unknown: 1 }, Object.create({ lowS: false }), ...badOptions],
      ...formats.map((format) => ({ format })),
      ...booleans.flatMap((value) => [{ lowS: value }, { prehash: value }]),
      ...entropies.map((extraEntropy) => ({ extraEntropy })),
    ];
    compare((curve, ...inputs) => curve.sign(...inputs), oneAtATime(messages, secretKeys, options));
    compare((curve, digest) => curve.sign(digest, secretKey, { prehash: false }), everyCombination(digests));
    const [first, second] = range(2).map(() => object.ours.sign(message, secretKey, { extraEntropy: true }));
    expect([hex(first) === hex(second), theirs.verify(first, message, publicKey)]).toEqual([false, true]);
  });

  const parsed = theirs.Signature.fromBytes(theirs.sign(message, secretKey, { format: 'recovered' }), 'recovered');
  const high = new theirs.Signature(parsed.r, n - parsed.s, parsed.recovery ^ 1);
  const encodings = [parsed, high].flatMap((each) =>
    ['compact', 'der', 'recovered'].map((format) => each.toBytes(format)),
  );
  const [compact, der, recovered] = encodings;
  const withId = (id: number) => concat(Uint8Array.of(id), compact);
  const padded = concat(Uint8Array.of(0x30, 0x81), der.subarray(1));

  test('verify, which demands a low s by default', () => {
    const verify = (curve, ...inputs) => curve.verify(...inputs);
    compare(verify, oneAtATime(around(compact), messages, allKeys, [undefined, ...badOptions]));
    const options = [...formats.map((format) => ({ format })), { lowS: false }, { lowS: false, format: 'der' }];
    compare(
      verify,
      everyCombination([...encodings, padded, ...[0, 1, 2, 4].map(withId)], [message], [publicKey], options),
    );
    const signed = digests.map((digest) => [
      theirs.sign(digest, secretKey, { prehash: false }),
      digest,
      publicKey,
      { prehash: false },
    ]);
    compare(verify, signed);
  });

  test('recovery', () => {
    const signatures = [...around(recovered), encodings[5], ...range(5).map(withId)];
    compare(
      (curve, ...inputs) => curve.recoverPublicKey(...inputs),
      oneAtATime(signatures, messages, [undefined, { prehash: false }, ...badOptions]),
    );
    compare(
      (curve, digest) => curve.Signature.fromBytes(recovered, 'recovered').recoverPublicKey(digest),
      everyCombination(digests.slice(0, 3)),
    );
    compare((curve) => curve.Signature.fromBytes(compact).recoverPublicKey(message));
  });

  test('Signature', () => {
    const parts = (each) => [each.r, each.s, each.recovery, each.hasHighS(), each.toHex(), each.toBytes('der')];
    const inputs = everyCombination([...encodings, padded, withId(4), ...around(compact)], formats);
    compare((curve, ...given) => parts(curve.Signature.fromBytes(...given)), inputs);
    compare(
      (curve, text) => parts(curve.Signature.fromHex(text)),
      everyCombination([hex(compact), hex(compact).toUpperCase(), 'abc', 'zz', compact]),
    );
    const halves = [1n, 0n, -1n, n - 1n, n, 1, undefined];
    compare(
      (curve, ...given) => parts(new curve.Signature(...given)),
      oneAtATime(halves, halves, [undefined, null, 0, 3, 4]),
    );
    compare(
      (curve, id, format) => new curve.Signature(1n, 2n).addRecoveryBit(id).toBytes(format),
      everyCombination([undefined, 1], formats),
    );
  });
});

describe.each(objects.filter(({ name }) => name === 'schnorr'))('$name', (object) => {
  const [compare, { theirs }] = [comparing(object), object];
  const { secretKey, publicKey, secretKeys, publicKeys, around } = samplesFor(object);
  const auxRand = seeded('aux', 32);

  test('signs and verifies', () => {
    compare(
      (curve, ...inputs) => curve.sign(...inputs),
      oneAtATime(
        messages,
        secretKeys,
        around(auxRand).filter((each) => each !== undefined),
      ),
    );
    compare(
      (curve, ...inputs) => curve.verify(...inputs),
      oneAtATime(around(theirs.sign(message, secretKey, auxRand)), messages, publicKeys),
    );
    expect(theirs.verify(object.ours.sign(message, secretKey), message, publicKey)).toBe(true);
  });

  test('lifts x', () => {
    const numbers = [fromBigEndian(publicKey), 0n, 5n, -1n, theirs.Point.Fp.ORDER + 1n, 2n ** 256n, 1];
    compare(
      ({ utils }, x) => [utils.lift_x(x), utils.pointToBytes(utils.lift_x(x).negate())],
      everyCombination(numbers),
    );
  });
});

/** Points of small order, and encodings that only ZIP 215 admits. */
function edgeEncodings({ Point }): Uint8Array[] {
  const [p, size] = [Point.Fp.ORDER, Point.Fp.BYTES];
  const sign = 1n << BigInt(8 * size - 1);
  return [0n, 1n, 2n, 3n, p - 1n, p, p + 1n, p + 3n].flatMap((y) => [toBytes(y, size), toBytes(y + sign, size)]);
}

describe.each(objects.filter(({ name }) => name.startsWith('ed')))('EdDSA as $name', (object) => {
  const [compare, { name, theirs }] = [comparing(object), object];
  const { secretKey, publicKey, secretKeys, publicKeys, around } = samplesFor(object);
  const usual = name.endsWith('ctx') ? { context: seeded('context', 3) } : undefined;
  const contexts = [undefined, null, 'text', ...[0, 3, 255, 256].map((length) => seeded('context', length))];
  const options = [usual, { ...usual, unknown: 1 }, ...badOptions, ...contexts.map((context) => ({ context }))];
  const signature = theirs.sign(message, secretKey, usual);
  const edges = edgeEncodings(theirs);
  const zip215s = name.startsWith('ed25519') ? booleans : [undefined, false, 1];
  const verify = (curve, ...inputs) => curve.verify(...inputs);

  test('signs and verifies', () => {
    compare((curve, ...inputs) => curve.sign(...inputs), oneAtATime(messages, secretKeys, options));
    const s = toNumber(signature.subarray(publicKey.length)) + theirs.Point.Fn.ORDER;
    const unreduced = concat(signature.subarray(0, publicKey.length), toBytes(s, publicKey.length));
    compare(verify, oneAtATime([...around(signature), unreduced], messages, publicKeys, options));
  });

  test('gives the same verdicts on small orders and loose encodings', () => {
    const forged = edges.map((R) => concat(R, new Uint8Array(R.length)));
    const settings = zip215s.slice(0, 3).map((zip215) => ({ ...usual, zip215 }));
    compare(
      verify,
      everyCombination(
        forged.filter((_, i) => i % 3 === 0),
        [message],
        edges,
        settings,
      ),
    );
    compare(
      (curve, ...inputs) => curve.utils.isValidPublicKey(...inputs),
      everyCombination([...publicKeys, ...edges], booleans),
    );
  });

  test('converts keys', () => {
    compare((curve, key) => curve.utils.toMontgomerySecret(key), everyCombination(secretKeys));
    compare(
      (curve, key) => curve.utils.toMontgomery(key),
      everyCombination([publicKey, edges[4], edges[2], ...resized(publicKey)]),
    );
  });
});

describe.each(having('scalarMult'))('$name', (object) => {
  test('agrees secrets', () => {
    const { secretKeys, publicKeys, publicKey } = samplesFor(object);
    const keys = [...publicKeys, toBytes(1n, publicKey.length), flipBit(publicKey, 8 * publicKey.length - 1)];
    for (const call of ['getSharedSecret', 'scalarMult'])
      comparing(object)((curve, ...inputs) => curve[call](...inputs), oneAtATime(secretKeys, keys));
    comparing(object)((curve, key) => curve.scalarMultBase(key), everyCombination(secretKeys));
  });
});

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
    compare(({ Point }) => Point.CURVE());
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
        ({ Point }, bytes) => Point[field].fromBytes(bytes),
        everyCombination([small, small.map(() => 255), ...resized(small)]),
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

describe('what is beyond the adapters', () => {
  const { ours: p521 } = objects.find(({ name }) => name === 'p521');
  const { ours: ed448 } = objects.find(({ name }) => name === 'ed448');

  test.each([
    () => p521.sign(new Uint8Array(65), p521.keygen().secretKey, { prehash: false }),
    () => p521.sign(message, p521.keygen().secretKey, { extraEntropy: new Uint8Array(67) }),
    () => ed448.verify(new Uint8Array(114), message, new Uint8Array(57), { zip215: true }),
  ])('says so: %s', (call) => {
    expect(call).toThrow('beyond this adapter');
  });

  test('no arithmetic is done on a point that is off its curve', () => {
    expect(() => p521.Point.fromAffine({ x: 1n, y: 1n }).multiply(2n)).toThrow(RangeError);
  });
});

test("a curve's variants share their points", () => {
  const pointOf = (wanted: string) => objects.find(({ name }) => name === wanted).ours.Point;
  expect([pointOf('ed25519ph'), pointOf('schnorr')]).toEqual([pointOf('ed25519'), pointOf('secp256k1')]);
});
