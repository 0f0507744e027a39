/** Hashing to curves and to the groups of RFC 9496, beside noble, libsodium and the mathematics. */
import sodium from 'libsodium-wrappers-sumo';
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { divide, modulo, roots } from '../../../native/generator/integers.ts';
import { elligatorConstants, ristrettoConstants, SUITES, swuConstants } from '../../../native/generator/suites.ts';
import { fromBigEndian, hex, range, seeded, seededBelow, toBytes, toNumber } from '../../support/bytes.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { groupCalled, hashedGroups, ristrettoGroups } from '../../support/hashing.ts';
import { conformanceSuite, nonEmpty } from '../../support/suites.ts';

await sodium.ready;

const dst = 'curvelanes-test';
const message = seeded('message', 40);
const number = (text: string): bigint => BigInt(`0x${text}`);
const encoded = (point) => hex(point.toBytes());

describe.each(hashedGroups)('$id', ({ group, hasher, subject, over }) => {
  if (hasher)
    test('hashes as noble does, at the edges of a block, a request and a tag', () => {
      const read = subject.form === 'weierstrass' ? fromBigEndian : toNumber;
      const lengths = [
        [0, 1],
        [55, 255],
        [136, 256],
        [REQUEST_BYTES + 1, 1000],
      ];
      for (const [text, DST] of lengths.map((pair) => pair.map((length) => seeded(`bytes ${length}`, length)))) {
        for (const call of over ? ['hashToCurve'] : ['hashToCurve', 'encodeToCurve'])
          expect(encoded(group[call](text, { dst: DST }))).toBe(encoded(hasher[call](text, { DST })));
        expect(read(group.hashToScalar(text, { dst: DST }))).toBe(hasher.hashToScalar(text, { DST }));
      }
    });

  test('a batch gives what single calls do, on or off the main thread', async () => {
    const messages = [...range(270).map((i) => seeded(`item ${i}`, i % 150)), seeded('long', REQUEST_BYTES + 1)];
    const batch = group.hashToCurveEach(messages, { dst }).map(encoded);
    for (const i of [0, 1, 7, 255, 256, 269, 270])
      expect(batch[i]).toBe(encoded(group.hashToCurve(messages[i], { dst })));
    expect(new Set(batch).size).toBe(messages.length - 1);
    expect((await group.hashToCurveEachAsync(messages, { dst })).map(encoded)).toEqual(batch);
    expect(group.hashToCurveEach([], { dst })).toEqual([]);
  });

  test('a tag is text in UTF-8 or bytes, and is read anew on each call', () => {
    const bytes = new TextEncoder().encode('é');
    const first = group.hashToCurve(message, { dst: bytes });
    expect(first.equals(group.hashToCurve(message, { dst: 'é' }))).toBe(true);
    expect(first.equals(group.hashToCurve(message, { dst: 'e' }))).toBe(false);
    expect(first.equals(group.hashToCurve(message, { dst: bytes.fill(1) }))).toBe(false);
  });

  test('bad arguments are refused', async () => {
    for (const call of [group.hashToCurve, group.hashToScalar]) {
      for (const options of [
        undefined,
        {},
        { dst: '' },
        { dst: new Uint8Array() },
        { dst: 5 },
        { dst: 'a\ud800' },
        { DST: dst },
        dst,
      ])
        expectError(() => call(message, options), 'INVALID_ARGUMENT', 'options');
      expectError(() => call('text', { dst }), 'INVALID_ARGUMENT', 'message');
    }
    expectError(() => group.hashToCurveEach([message, null], { dst }), 'INVALID_ARGUMENT', '[1]');
    await expectRejection(group.hashToCurveEachAsync([message]), 'INVALID_ARGUMENT', 'dst');
  });

  if (!over)
    test("has the curve's own classes and calls", () => {
      expect(group).toMatchObject({ ...subject.curve });
      expect(group.Point).toBe(subject.curve.Point);
    });
});

test("x25519 hashes to the u of ed25519's point", () => {
  const { subject, group } = groupCalled('x25519');
  const { y } = groupCalled('ed25519').hasher.hashToCurve(message, { DST: dst }).toAffine();
  expect(group.hashToCurve(message, { dst }).toAffine().u).toBe(divide(1n + y, 1n - y, subject.row.p));
});

test("no input reaches the poles of secp256k1's isogeny, since no point of the curve has their x", () => {
  const { row } = groupCalled('secp256k1').subject;
  const { a, b, isogeny } = swuConstants(row);
  const x = -isogeny[0];
  expect(roots(modulo(x ** 3n + a * x + b, row.p), row.p)).toEqual([]);
});

conformanceSuite("the derived constants are RFC 9380's", 'rfc9380-params', (vectors) => {
  test.each(vectors)('$curve', ({ curve, hash, k, Z, J, c1, isogeny }) => {
    const { family, row } = groupCalled(curve).subject;
    expect(SUITES[family.name]).toMatchObject({ hash: hash.toLowerCase().replace('-', ''), security: k });
    if (J) {
      const expected = { J: BigInt(J), Z: BigInt(Z), ...(c1 && { BIRATIONAL_FACTOR: number(c1) }) };
      return expect(elligatorConstants(family)).toMatchObject(expected);
    }
    const ours = swuConstants(row);
    expect(ours.z).toBe(BigInt(Z));
    if (!isogeny) return;
    const [pole] = ours.isogeny;
    expect([ours.a, ours.b]).toEqual([isogeny.A, isogeny.B].map(number));
    expect([pole * pole, 2n * pole, 1n].map((c) => c % row.p)).toEqual(isogeny.x_den.map(number));
  });
});

conformanceSuite("the derived constants are RFC 9496's", 'rfc9496-params', (vectors) => {
  test.each(vectors)('$group', (vector) => {
    const { family, row } = groupCalled(vector.group).subject;
    for (const [name, value] of nonEmpty(Object.entries(ristrettoConstants(family))))
      expect(modulo(value, row.p), name).toBe(number(vector[name]));
  });
});

describe.each(ristrettoGroups)('$id', ({ id, group: { Point, Scalar }, hasher, subject: { row } }) => {
  const size = Scalar.length;
  const uniform = range(40).map((i) => seeded(`uniform ${i}`, 2 * size));
  const [ours, theirs] = [uniform.map((bytes) => Point.fromUniformBytes(bytes)), uniform.map(hasher.deriveToCurve)];
  const scalars = [0n, 1n, row.r - 1n, ...range(37).map((i) => seededBelow(`k ${i}`, row.r))];

  test('the map, on random bytes and at its edges', () => {
    expect(ours.map(encoded)).toEqual(theirs.map(encoded));
    const { p, d } = row;
    // The map's r is a fixed multiple of t², and a factor of its fraction is zero at each of these.
    const [unit] = p % 4n === 3n ? [-1n] : roots(p - 1n, p);
    const rs = [-1n, 1n, -d, divide(-1n, d, p), divide(d, d - 1n, p), divide(d - 1n, d, p)];
    const zeros = nonEmpty(rs.flatMap((r) => [unit, -unit].flatMap((c) => roots(divide(r, c, p), p))));
    for (const t of [0n, 1n, p - 1n, p, 2n ** BigInt(8 * size) - 1n, ...zeros]) {
      const bytes = Uint8Array.of(...toBytes(t, size), ...uniform[0].subarray(size));
      expect(encoded(Point.fromUniformBytes(bytes)), `${t}`).toBe(encoded(hasher.deriveToCurve(bytes)));
    }
  });

  test('decodes just what noble does', () => {
    const numbers = [...range(30).map(BigInt), ...range(19).map((i) => row.p - 2n + BigInt(i))];
    const valid = ours.slice(0, 4).map((point) => toNumber(point.toBytes()));
    const aliases = valid.flatMap((s) => [row.p - s, s | (1n << BigInt(8 * size - 1))]);
    const verdictOf = (Class, value: bigint) => {
      try {
        return encoded(Class.fromBytes(toBytes(value, size)));
      } catch (error) {
        if (Class === Point) expect(error.code, error.message).toBe('INVALID_PUBLIC_KEY');
        return 'refused';
      }
    };
    for (const s of [...numbers, ...valid, ...aliases])
      expect(verdictOf(Point, s), `${s}`).toBe(verdictOf(hasher.Point, s));
    for (const length of [0, size - 1, size + 1])
      expectError(() => Point.fromBytes(new Uint8Array(length)), 'INVALID_PUBLIC_KEY');
    expectError(() => Point.fromUniformBytes(new Uint8Array(size)), 'INVALID_ARGUMENT', `${2 * size} bytes`);
  });

  test('arithmetic', async () => {
    const products = theirs.map((P, i) => P.multiplyUnsafe(scalars[i]));
    const keys = scalars.map((k) => toBytes(k, size));
    expect(Point.multiplyEach(ours, keys).map(encoded)).toEqual(products.map(encoded));
    expect((await Point.multiplyEachAsync(ours, keys)).map(encoded)).toEqual(products.map(encoded));
    expect(ours.map((P, i) => encoded(P.multiplyUnsafe(scalars[i])))).toEqual(products.map(encoded));
    const sum = products.reduce((P, Q) => P.add(Q));
    expect(encoded(Point.msm(ours, scalars))).toBe(encoded(sum));
    expect(encoded(Point.msm([...ours, ...ours, ...ours], [...scalars, ...keys, ...keys]))).toBe(
      encoded(sum.multiply(3n)),
    );
    const results = ([P, Q], { BASE }) => [P.add(Q), P.subtract(Q), P.double(), P.negate(), BASE.multiply(scalars[5])];
    expect(results(ours, Point).map(encoded)).toEqual(results(theirs, hasher.Point).map(encoded));
    expect(Point.multiplyEach([Point.BASE, ours[0]], [7n, 0n]).map(encoded)).toEqual(
      [hasher.Point.BASE.multiply(7n), hasher.Point.ZERO].map(encoded),
    );
    expectError(() => ours[0].multiply(row.r), 'INVALID_ARGUMENT');
  });

  test('sums and their negatives are compared and encoded before anything makes them affine', () => {
    const sums = (P, Q) => [
      P.add(Q),
      Q.add(P),
      P.subtract(Q),
      Q.subtract(P).negate(),
      P.negate().add(Q),
      P.subtract(P),
    ];
    for (const i of range(8)) {
      const expected = sums(theirs[i], theirs[i + 1]);
      // Decoding may give another point for the same element.
      const fresh = () => sums(Point.fromUniformBytes(uniform[i]), Point.fromBytes(theirs[i + 1].toBytes()));
      expect(fresh().map(encoded)).toEqual(expected.map(encoded));
      expect(fresh().map((P) => P.is0())).toEqual(expected.map((P) => P.is0()));
      expect(fresh().map((P) => sums(ours[i], ours[i + 1]).map((Q) => P.equals(Q)))).toEqual(
        expected.map((P) => expected.map((Q) => P.equals(Q))),
      );
    }
  });

  test('points that differ by torsion are one element, and none shows which it is', () => {
    for (const P of ours.slice(0, 12)) {
      const difference = P.subtract(Point.fromBytes(P.toBytes()));
      expect([difference.is0(), difference.equals(Point.ZERO), P.is0()]).toEqual([true, true, false]);
      expect(difference.toBytes()).toEqual(new Uint8Array(size));
      expect(
        P.multiply(row.r - 1n)
          .add(P)
          .is0(),
      ).toBe(true);
    }
    expect([Point.ZERO.is0(), Point.BASE.is0()]).toEqual([true, false]);
    expect([ours[0].toAffine, Point.fromAffine]).toEqual([undefined, undefined]);
    expectError(() => ours[0].add(groupCalled(id).subject.curve.Point.BASE), 'INVALID_ARGUMENT');
  });

  if (id === 'ristretto255')
    test('agrees with libsodium', () => {
      for (const [i, P] of ours.entries()) {
        const [bytes, k] = [sodium.crypto_core_ristretto255_from_hash(uniform[i]), toBytes(scalars[i] || 2n, size)];
        expect(P.toBytes()).toEqual(bytes);
        expect(Point.fromBytes(bytes).multiply(k).toBytes()).toEqual(sodium.crypto_scalarmult_ristretto255(k, bytes));
        expect(Scalar.reduce(uniform[i])).toEqual(sodium.crypto_core_ristretto255_scalar_reduce(uniform[i]));
      }
    });
});
