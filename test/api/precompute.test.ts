/** A key that is prepared with `precompute` uses its table, and gives the verdicts of its bytes. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_ITEMS, MOST_TABLES, REQUEST_BYTES } from '../../native/abi/frame.ts';
import { expectAnswers, judged, outcomeOf } from '../support/answers.ts';
import { flipBit, hex, range, seeded, seededBelow, toBytes, toNumber } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { nonCanonicalEncodings, offCurveEncodings, spellingsOf } from '../support/edge-cases.ts';
import { tablesReadBy } from '../support/engines.ts';
import { withTables } from '../support/key-tables.ts';
import { primeField } from '../support/reference/field.ts';
import { edwardsSubjects, everySubject, montgomerySubjects, subjects } from '../support/subjects.ts';
import { schnorrSubject } from '../support/weierstrass/schnorr.ts';
import { constructions } from '../support/weierstrass/signatures.ts';
import { customSubjects, subjectsCalled } from '../support/weierstrass/subjects.ts';

afterEach(() => vi.restoreAllMocks());

/** With each size of table, in batches that are too short for any kernel to leave the tables out. */
function expectWithTables(curve, items, options?: object): void {
  const wide = withTables(curve, items, 'wide');
  expect(items.length).toBeGreaterThan(0);
  for (let i = 0; i < items.length; i += 5) {
    expectAnswers(curve, 'verify', withTables(curve, items.slice(i, i + 5)), options);
    expectAnswers(curve, 'verify', wide.slice(i, i + 5), options);
  }
}

/** Lets a test see and change each request of any kernel. */
function intercept(change): void {
  const prototype = Object.getPrototypeOf(subjects[0].familyModule);
  const { call } = prototype;
  vi.spyOn(prototype, 'call').mockImplementation(function (request) {
    return call.call(this, change(request));
  });
}

describe.each([...subjects, ...customSubjects, schnorrSubject])('$id', ({ curve, group, sample, samples, badKeys }) => {
  test('good and bad signatures', () => {
    const [first, second] = withTables(curve, samples(2));
    const bad = [
      { ...first, publicKey: second.publicKey },
      { ...first, message: Uint8Array.of(1) },
      ...[9, 8 * (group.size + 9)].map((bit) => ({ ...first, signature: flipBit(first.signature, bit) })),
    ];
    expectAnswers(curve, 'verify', [...judged(true, [first]), ...judged(false, bad), ...judged(true, [second])]);
    expect(hex(first.publicKey.toBytes())).toBe(hex(sample().publicKey));
  });

  test("a forged, stale or borrowed handle changes no verdict, and another key's table is not read", () => {
    const [first, second] = withTables(curve, samples(2));
    const verdicts = () =>
      [second, { ...first, publicKey: second.publicKey }].map((item) => curve.verifyEach([item])[0]);
    let [borrowed, change] = [undefined, {}];
    intercept((request) => {
      borrowed ??= request.handles[0];
      return { ...request, handles: [{ ...borrowed, ...change }] };
    });
    expect(tablesReadBy(() => curve.verifyEach([first]))).toEqual(['small']);
    expect(tablesReadBy(() => expect(verdicts()).toEqual([true, false]))).toEqual([]);
    for (change of [{ slot: MOST_TABLES }, { slot: -1 }, { bytes: -1 }, { serial: 0, bytes: 1 }, { serial: -1 }])
      expect(verdicts()).toEqual([true, false]);
  });

  test('a bad key is refused as it is without a table', () => {
    for (const key of badKeys.slice(0, 2))
      expect(outcomeOf(() => curve.preparePublicKey(key, { precompute: true }))).toBe('INVALID_PUBLIC_KEY');
  });
});

const longestRecords = [
  ...everySubject.filter(({ id }) => ['ed512mers', 'm512mers'].includes(id)),
  ...subjectsCalled('custom, 576 bits, r of 577'),
];

test.each(longestRecords)('$id: a full request beside a table, with a streamed message', (subject) => {
  const { curve, reference, sample } = subject;
  const message = seeded('long', REQUEST_BYTES + 1);
  const long = { ...sample(), message, signature: reference.sign(message, sample().secretKey, sample().fixed) };
  const items = withTables(curve, [long, ...Array(MOST_ITEMS - 1).fill(sample())]);
  expect(curve.verifyEach(items)).toEqual(items.map(() => true));
  expectAnswers(curve, 'verify', judged(true, items.slice(0, 2)));
});

describe.each(subjectsCalled('p256', 'secp256k1', 'secp224k1', 'wei25519', 'custom, 161 bits, h = 8'))(
  '$id',
  ({ curve, group, reference }) => {
    const { r, G, Fr, base, encode } = group;
    const { e, message, at, summing } = constructions(group, reference);
    const k = seededBelow('nonce', r);
    const COMPACT = { prehash: false, lowS: false };

    const itemOf = ({ parts, message, Q }, answer: boolean, format = 'compact') => ({
      ...{ signature: reference.write(parts, format), message, publicKey: encode(Q), answer },
    });

    test('keys that are G or -G, with scalars that are zero, even, odd, equal or extreme', () => {
      const scalars = [
        ...[0n, 1n, 2n, r - 1n].flatMap((u1) => [1n, 2n, r - 1n].map((u2) => [u1, u2])),
        ...[k, k + 1n].flatMap((u1) => [k, k + 1n].map((u2) => [u1, u2])),
      ];
      const items = [1n, -1n, 5n].flatMap((d) => scalars.map(([u1, u2]) => itemOf(summing(u1, u2, base(d)), true)));
      expectWithTables(curve, items, COMPACT);
    });

    test('an R that is the identity, and an r or an s of zero', () => {
      const cancelling = [k, 2n * k].map((multiple) => {
        const parts = reference.signatureAt(base(multiple), Fr.divide(e, k));
        return { parts, message, Q: base(Fr.divide(-e, parts.r)) };
      });
      const zeros = ['r', 's'].map((name) => ({ parts: { ...at(G).parts, [name]: 0n }, message, Q: G }));
      const items = [...cancelling, ...zeros].map((each) => itemOf(each, false));
      expectWithTables(curve, items, COMPACT);
    });

    test('the recovery id is checked', () => {
      const good = at(base(k));
      const items = [0, 1, 2].map((flip) =>
        itemOf({ ...good, parts: { ...good.parts, id: good.parts.id ^ flip } }, flip === 0, 'recovered'),
      );
      expectWithTables(curve, items, { ...COMPACT, format: 'recovered' });
    });
  },
);

test('schnorr: the key G, an odd R, an odd key and the identity', () => {
  const { curve, group, reference, sample } = schnorrSubject;
  const { message } = sample();
  const nonce = reference.evenPair(12345n);
  const items = [1n, 6n].map(reference.evenPair).flatMap(({ scalar: d, x: publicKey }) => {
    const signed = (k: bigint, key: bigint, R: Uint8Array, answer: boolean) => ({
      ...{ signature: reference.respond(k, key, R, publicKey, message), message, publicKey, answer },
    });
    return [
      signed(nonce.scalar, d, nonce.x, true),
      signed(d, d, publicKey, true),
      signed(-nonce.scalar, d, nonce.x, false),
      signed(nonce.scalar, -d, nonce.x, false),
      ...[0n, 1n].map((x) => signed(0n, d, group.Fp.toBytes(x), false)),
    ];
  });
  expectWithTables(curve, items);
});

describe.each(edwardsSubjects.filter(isRepresentative))('$id', ({ id, curve, group, reference, sample, some }) => {
  const { r, base, torsion } = group;
  const { message, secretKey, publicKey } = sample();
  const [a, nonce] = ['a', 'nonce'].map((label) => seededBelow(label, r));
  const mixed = (log: bigint) =>
    torsion
      .map((point) => base(log).add(point))
      .filter((point) => point.isAffine())
      .map((point) => ({ log, bytes: point.toBytes() }));
  const signed = (keys, commitments) =>
    keys.flatMap((A) =>
      commitments.map((R) => ({
        signature: reference.respond(R.log, A.log, R.bytes, A.bytes, message),
        message,
        publicKey: A.bytes,
      })),
    );
  const ofSmallOrder = (bytes: Uint8Array) => group.decode(bytes, true).isSmallOrder();
  const claiming0 = (list: Uint8Array[]) => list.map((bytes) => ({ log: 0n, bytes }));

  test('mixed-order keys and B, with an R that is honest, mixed or small', () => {
    const keys = [...some(mixed(a), 2), mixed(1n)[0], mixed(-1n).at(-1)];
    const commitments = [mixed(nonce)[0], mixed(nonce).at(-1), mixed(0n)[0], mixed(0n).at(-1)];
    expectWithTables(curve, judged(true, signed(keys, commitments)));
  });

  test('an R that is non-canonical or off the curve, and an S of r', () => {
    const keys = mixed(a).slice(-1);
    const nonCanonical = signed(keys, claiming0(nonCanonicalEncodings(group).filter(ofSmallOrder)));
    const refused = [
      ...signed(keys, claiming0(some(offCurveEncodings(group), 2))),
      { ...sample(), signature: group.signatureOf(torsion[0].toBytes(), r) },
    ];
    expectWithTables(curve, judged(false, [...nonCanonical, ...refused]));
    if (id === 'ed25519')
      expectWithTables(curve, [...judged(true, nonCanonical), ...judged(false, refused)], { zip215: true });
  });

  test('a context and ph', () => {
    const options = { ph: true, context: seeded('context', 255) };
    const item = { signature: reference.sign(message, secretKey, options), message, publicKey };
    expectWithTables(curve, [...judged(true, [item]), ...judged(false, [sample()])], options);
  });
});

describe.each(montgomerySubjects.filter(isRepresentative))('$id', ({ curve, size, group, reference, sample, some }) => {
  const { p, r, base, torsion } = group;
  const TOP_BIT = 16 * group.size - 1;
  const [a, nonce] = ['a', 'nonce'].map((label) => seededBelow(label, r));

  function signedBy(point, log: bigint, message = sample().message) {
    const signature = reference.respond(nonce, log, base(nonce).toBytes(), point.toBytes(), message);
    return {
      signature: point.x & 1n ? flipBit(signature, TOP_BIT) : signature,
      message,
      publicKey: toBytes(group.uOf(point), size),
    };
  }

  test('either sign of a key, and of B', () => {
    const items = [a, r - a, 1n, r - 1n].map((log) => signedBy(base(log), log));
    const flipped = items.map((item) => ({ ...item, signature: flipBit(item.signature, TOP_BIT) }));
    expectWithTables(curve, [...judged(true, items), ...judged(false, flipped)]);
  });

  test('a mixed-order key passes only where its torsion vanishes', () => {
    const items = some(torsion.slice(1), 3).flatMap((small) =>
      range(8).map((i) => {
        const item = signedBy(base(a).add(small), a, Uint8Array.of(i));
        const challenge = primeField(r).div((toNumber(item.signature.subarray(group.size)) % group.signBit) - nonce, a);
        return { ...item, answer: small.multiply(challenge % group.h).is0() };
      }),
    );
    expect(new Set(items.map(({ answer }) => answer))).toEqual(new Set([true, false]));
    expectWithTables(curve, items);
  });

  test('a key that is unreduced or on the twist verifies nothing, and still derives', () => {
    const good = signedBy(base(1n), 1n);
    const onTwist = range(12, 2)
      .map(BigInt)
      .find((u) => !group.decode(toBytes(group.yOf(u), group.size)));
    const keys = [...spellingsOf(group.uOf(base(1n)), p).slice(1, 3), toBytes(onTwist, size)];
    const items = keys.map((publicKey) => ({ ...good, publicKey }));
    expectWithTables(curve, judged(false, items));
    const { secretKey } = sample();
    expect(withTables(curve, items).map(({ publicKey }) => hex(curve.deriveSecret(secretKey, publicKey)))).toEqual(
      keys.map((key) => hex(reference.deriveSecret(secretKey, key))),
    );
  });
});
