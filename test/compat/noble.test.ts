/** The adapters against noble: the same value, or an error of the class that noble throws. */
import { describe, expect, test } from 'vitest';
import {
  concat,
  flipBit,
  fromBigEndian,
  hex,
  range,
  seeded,
  toBigEndian,
  toBytes,
  toNumber,
} from '../support/bytes.ts';
import { everyCombination, oneAtATime } from './differential.ts';
import {
  badOptions,
  booleans,
  comparing,
  edgeEncodings,
  everyObject,
  having,
  message,
  messages,
  objects,
  resized,
  samplesFor,
} from './noble-objects.ts';

describe.each(objects)('$name', (object) => {
  const [compare, { ours, theirs }] = [comparing(object), object];
  const { secretKeys, around } = samplesFor(object);

  test("has noble's members", () => {
    for (const part of [(curve) => curve, (curve) => curve.utils])
      expect(Object.keys(part(ours)).sort()).toEqual(Object.keys(part(theirs)).sort());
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
    const most = 256n ** BigInt(theirs.lengths.seed) - 1n;
    const quotients = [1n, 2n, 2n ** 32n - 1n, 2n ** 32n, 2n ** 64n, 2n ** BigInt(4 * width - 1), most / n];
    const multiples = [
      0n,
      most,
      ...quotients.flatMap((k) => [k * (n - 1n), k * n].flatMap((m) => [m - 1n, m, m + 1n])),
    ];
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
    const texts = [
      ...encodings.map(hex),
      ...['01', '00', 'ff', '0x', ' 1'].map((end) => end.padStart(2 * width, '0').repeat(2)),
    ];
    compare(
      (curve, text, format) => curve.Signature.fromHex(text, format).toHex(format),
      everyCombination(texts, formats),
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

describe('what is beyond the adapters', () => {
  const { ours: p521 } = everyObject.find(({ name }) => name === 'p521');
  const { ours: ed448 } = everyObject.find(({ name }) => name === 'ed448');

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
