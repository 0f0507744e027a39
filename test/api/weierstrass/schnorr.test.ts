/** BIP 340. */
import { schnorr as noble } from '@noble/curves/secp256k1.js';
import { schnorr } from 'curvelanes/secp256k1';
import * as tiny from 'tiny-secp256k1';
import { afterEach, expect, test, vi } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { answering, expectAnswers, expectBatchAnswers, judged } from '../../support/answers.ts';
import { concat, flipBit, fromBigEndian, fromHex, hex, range, seeded } from '../../support/bytes.ts';
import { LONG_LENGTHS, wrongLengths } from '../../support/edge-cases.ts';
import { expectError } from '../../support/errors.ts';
import { bip340Reference } from '../../support/reference/bip340.ts';
import { conformanceSuite } from '../../support/suites.ts';
import { badPairs, pointFrom } from '../../support/weierstrass/points.ts';
import { subjectsCalled } from '../../support/weierstrass/subjects.ts';

afterEach(() => vi.unstubAllGlobals());

const [{ curve: secp256k1, group, badSecrets, reference: ecdsa }] = subjectsCalled('secp256k1');
const { p, r, Fp, Fr } = group;
const reference = bip340Reference(group);

function signed(i = 0, length = 32, secretKey = ecdsa.secretKeyFrom(seeded(`schnorr key ${i}`, 32))) {
  const [message, auxRand] = [seeded(`schnorr message ${i}`, length), seeded(`schnorr aux ${i}`, 32)];
  const signature = reference.sign(message, secretKey, auxRand);
  return { secretKey, publicKey: reference.getPublicKey(secretKey), message, auxRand, signature };
}

function expectSigned(items): void {
  expectAnswers(schnorr, 'getPublicKey', answering('publicKey', items));
  expectAnswers(schnorr, 'sign', answering('signature', items));
  expectAnswers(schnorr, 'verify', judged(true, items));
}

conformanceSuite('BIP 340', 'bip340', (vectors) => {
  const items = vectors.map((vector) => ({
    ...{ secretKey: fromHex(vector.private), publicKey: fromHex(vector.public), auxRand: fromHex(vector.aux_rand) },
    ...{ message: fromHex(vector.msg), signature: fromHex(vector.signature), valid: vector.valid },
  }));

  test('signing', () => {
    const signers = items.filter(({ secretKey }) => secretKey.length > 0);
    expectSigned(signers);
    for (const { message, secretKey, auxRand, signature } of signers) {
      expect(hex(reference.sign(message, secretKey, auxRand))).toBe(hex(signature));
    }
  });

  test('verifying', () => {
    expectAnswers(
      schnorr,
      'verify',
      items.flatMap((item) => judged(item.valid, [item])),
    );
    for (const item of items) expect(reference.verify(item.signature, item.message, item.publicKey)).toBe(item.valid);
  });
});

test('describes itself, and cannot be changed', () => {
  expect(schnorr).toMatchObject({ id: 'schnorr', lengths: { secretKey: 32, publicKey: 32, signature: 64 } });
  expect(schnorr.Point).toBe(secp256k1.Point);
  expect(schnorr.backend()).toEqual(secp256k1.backend());
  expect([schnorr, schnorr.lengths, schnorr.utils].map(Object.isFrozen)).toEqual([true, true, true]);
});

test('the same bytes as libsecp256k1 and noble', () => {
  const items = range(12).map((i) => signed(i));
  const signature = ({ message, secretKey, auxRand }, i) =>
    (i ? tiny.signSchnorr : noble.sign)(message, secretKey, auxRand);
  expectSigned(
    items.map((item, i) => ({
      ...item,
      signature: signature(item, i),
      publicKey: tiny.xOnlyPointFromScalar(item.secretKey),
    })),
  );
});

test("messages at the edges of SHA-256's blocks, and streamed ones", () => {
  expectSigned(
    [0, 1, 55, 56, 63, 64, 65, 119, 120, ...LONG_LENGTHS, REQUEST_BYTES - 200, 3].map((length, i) => signed(i, length)),
  );
});

test('secret keys at the ends of their range', () => {
  expectSigned([1n, 2n, r >> 1n, (r >> 1n) + 1n, r - 2n, r - 1n].map((k, i) => signed(i, 32, Fr.toBytes(k))));
});

test('prepared keys give the same answers, and are not those of secp256k1', () => {
  for (const item of range(6).map((i) => signed(i))) {
    const [secretKey, publicKey] = [schnorr.prepareSecretKey(item.secretKey), schnorr.preparePublicKey(item.publicKey)];
    expect(
      [secretKey.exportBytes(), secretKey.publicKey, publicKey.toBytes(), schnorr.getPublicKey(secretKey)].map(hex),
    ).toEqual([item.secretKey, item.publicKey, item.publicKey, item.publicKey].map(hex));
    expectAnswers(schnorr, 'sign', answering('signature', [item, { ...item, secretKey }]));
    expectAnswers(schnorr, 'verify', judged(true, [item, { ...item, publicKey }]));
    secretKey.destroy();
    expectError(() => schnorr.sign(item.message, secretKey), 'KEY_DESTROYED');
  }
  const { secretKey, message, signature } = signed();
  for (const [owner, user] of [
    [schnorr, secp256k1],
    [secp256k1, schnorr],
  ]) {
    const [secret, shown] = [owner.prepareSecretKey(secretKey), owner.preparePublicKey(owner.getPublicKey(secretKey))];
    expectError(() => user.sign(message, secret), 'INVALID_ARGUMENT', owner.id);
    expectError(() => user.getPublicKey(secret), 'INVALID_ARGUMENT', owner.id);
    expectError(() => user.verify(signature, message, shown), 'INVALID_ARGUMENT', owner.id);
  }
});

test('auxRand is fresh for each signature unless it is given', () => {
  const { secretKey, publicKey, message } = signed();
  const signatures = [
    ...range(2).map(() => schnorr.sign(message, secretKey)),
    ...schnorr.signEach(Array(9).fill({ message, secretKey })),
  ];
  expect(new Set(signatures.map(hex)).size).toBe(11);
  for (const signature of signatures) expect(tiny.verifySchnorr(message, publicKey, signature)).toBe(true);
  const pair = schnorr.keygen();
  expect(hex(pair.publicKey)).toBe(hex(tiny.xOnlyPointFromScalar(pair.secretKey)));

  vi.stubGlobal('crypto', { getRandomValues: (bytes: Uint8Array) => bytes.fill(0x5a) });
  const answer = reference.sign(message, secretKey, new Uint8Array(32).fill(0x5a));
  expectAnswers(schnorr, 'sign', Array(2).fill({ message, secretKey, answer }));

  vi.stubGlobal('crypto', undefined);
  expectError(() => schnorr.sign(message, secretKey), 'NO_RANDOMNESS');
  expectSigned([signed()]);
});

test("refuses a bad auxRand, and ECDSA's options", () => {
  const { secretKey, publicKey, message, signature, auxRand } = signed();
  for (const bad of [
    ...wrongLengths(32).map((length) => new Uint8Array(length)),
    null,
    true,
    hex(auxRand),
    { auxRand },
  ]) {
    expectError(() => schnorr.sign(message, secretKey, bad), 'INVALID_ARGUMENT', 'auxRand');
  }
  expectError(
    () => schnorr.signEach([{ message, secretKey, extraEntropy: auxRand }]),
    'INVALID_ARGUMENT',
    'extraEntropy',
  );
  expectError(() => schnorr.signEach([], { prehash: false }), 'INVALID_ARGUMENT', 'prehash');
  expectError(() => schnorr.verify(signature, message, publicKey, { prehash: false }), 'INVALID_ARGUMENT');
  expectError(() => schnorr.getPublicKey(secretKey, false), 'INVALID_ARGUMENT');
});

test('refuses bad secret keys', () => {
  const good = signed();
  const keys = [...badSecrets, ...wrongLengths(32).map((length) => new Uint8Array(length).fill(9))];
  const bad = keys.map((secretKey) => ({ ...good, secretKey, answer: 'INVALID_SECRET_KEY' }));
  expectAnswers(schnorr, 'getPublicKey', [...bad, { ...good, answer: good.publicKey }]);
  expectAnswers(schnorr, 'sign', [...bad, { ...good, answer: good.signature }]);
  for (const key of keys) expectError(() => schnorr.prepareSecretKey(key), 'INVALID_SECRET_KEY');
  expect([...keys, good.secretKey].filter((key) => schnorr.utils.isValidSecretKey(key))).toEqual([good.secretKey]);
});

test("refuses a public key on the twist, unreduced, or in SEC 1's form", () => {
  const good = signed();
  const small = pointFrom(group, 0n).x;
  const keys = [
    ...[0n, badPairs(group)[0].x, p, small + p, Fp.limit - 1n].map(Fp.toBytes),
    ...[true, false].map((compressed) => group.encode(group.lift(fromBigEndian(good.publicKey)), compressed)),
    good.publicKey.slice(1),
  ];
  expectAnswers(
    schnorr,
    'verify',
    judged(
      false,
      keys.map((publicKey) => ({ ...good, publicKey })),
    ),
  );
  for (const key of keys) expectError(() => schnorr.preparePublicKey(key), 'INVALID_PUBLIC_KEY');
  expect([...keys, Fp.toBytes(small)].filter((key) => schnorr.utils.isValidPublicKey(key))).toEqual([
    Fp.toBytes(small),
  ]);
});

/** Enough for a batch to be checked as one sum. */
const goodItems = () =>
  judged(
    true,
    range(20).map((i) => signed(i)),
  );

/** Signatures that satisfy the equation but for a sign or a range. */
function nearMisses() {
  const { secretKey, publicKey, message, signature } = signed();
  const d = reference.evenPair(fromBigEndian(secretKey)).scalar;
  const nonce = reference.evenPair(12345n);
  const response = (k: bigint, key: bigint, R: Uint8Array) => reference.respond(k, key, R, publicKey, message);
  expect(reference.verify(response(nonce.scalar, d, nonce.x), message, publicKey)).toBe(true);
  return [
    response(-nonce.scalar, d, nonce.x),
    response(nonce.scalar, -d, nonce.x),
    // R is the identity, under each x that a formula might leave for it.
    ...[0n, 1n, p].map((x) => response(0n, d, Fp.toBytes(x))),
    ...[0n, r, Fr.limit - 1n].map((s) => concat(signature.subarray(0, 32), Fr.toBytes(s))),
    ...[0, 255, 256, 511].map((bit) => flipBit(signature, bit)),
    ...[signature.slice(0, -1), concat(signature, Uint8Array.of(1)), new Uint8Array(0)],
  ].map((bad) => ({ signature: bad, message, publicKey, answer: false }));
}

test('refuses an odd R, an odd key, the identity and s out of range, alone or as the one doubt in a batch', () => {
  const good = goodItems();
  expectAnswers(schnorr, 'verify', nearMisses());
  nearMisses().forEach((bad, i) => {
    expectBatchAnswers(schnorr, 'verify', good.with(i, bad));
  });
});

test('two errors in s that would cancel in an unweighted sum', () => {
  const items = goodItems();
  const shifted = ({ signature, ...item }, by: bigint) => {
    const s = Fr.toBytes(Fr.mod(fromBigEndian(signature.subarray(32)) + by));
    return { ...item, signature: concat(signature.subarray(0, 32), s), answer: false };
  };
  expectBatchAnswers(schnorr, 'verify', items.with(0, shifted(items[0], 1n)).with(1, shifted(items[1], -1n)));
});

test('a full request and one item more', () => {
  const distinct = range(7).map((i) => signed(i));
  const items = range(MOST_ITEMS + 1).map((i) => distinct[i % 7]);
  expectBatchAnswers(schnorr, 'sign', answering('signature', items));
  expectBatchAnswers(schnorr, 'verify', judged(true, items));
});
