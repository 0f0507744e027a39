/** Ed25519 under `cofactored: false`, beside libsodium. */
import { createPublicKey, verify } from 'node:crypto';
import { ed448, ed25519 } from 'curvelanes';
import { explain } from 'curvelanes/explain';
import { verifyStream } from 'curvelanes/stream';
import sodium from 'libsodium-wrappers-sumo';
import { describe, expect, test } from 'vitest';
import { fromHex, range, seeded, seededBelow, toNumber } from '../support/bytes.ts';
import { nonCanonicalEncodings } from '../support/edge-cases.ts';
import { earnsWide, tablesReadBy } from '../support/engines.ts';
import { expectError } from '../support/errors.ts';
import { withTables } from '../support/key-tables.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { expectVerdicts } from '../support/verdicts.ts';

await sodium.ready;

const subject = edwardsSubjects.find(({ id }) => id === 'ed25519');
const { group, reference, sample, byDepth } = subject;
const OPTIONS = { cofactored: false };

const bySodium = ({ signature, message, publicKey }) =>
  sodium.crypto_sign_verify_detached(signature, message, publicKey);
const alone = ({ signature, message, publicKey }) => ed25519.verify(signature, message, publicKey, OPTIONS);

/** Gives the point of this logarithm with each part of small order. */
const withTorsion = (log: bigint) => {
  const point = group.base(log);
  return group.torsion.map((part) => ({ log, bytes: point.add(part).toBytes() }));
};

const signaturesOf = (keys, commitments, message: Uint8Array) =>
  keys.flatMap((A) =>
    commitments.map((R) => ({
      signature: reference.respond(R.log, A.log, R.bytes, A.bytes, message),
      message,
      publicKey: A.bytes,
    })),
  );

const [keys, commitments] = ['a', 'nonce'].map((label) => withTorsion(seededBelow(label, group.r)));
const small = withTorsion(0n);
const overMessages = (count: number, As, Rs) => range(count).flatMap((i) => signaturesOf(As, Rs, Uint8Array.of(i)));

describe.each([
  ['all 8 × 8 torsion parts of A and R', overMessages(byDepth(32, 6), keys, commitments), true],
  ['each R of small order', overMessages(2, keys, small), false],
])('%s', (_, items, someHold) => {
  const verdicts = items.map(bySodium);

  test('the default accepts all, and libsodium does not', () => {
    expect(ed25519.verifyEach(items)).not.toContain(false);
    expect([verdicts.includes(true), verdicts.includes(false)]).toEqual([someHold, true]);
  });

  test('alone and in batches', () => expectVerdicts(subject, items, verdicts, OPTIONS));

  test('asynchronously', async () => {
    expect(await ed25519.verifyEachAsync(items, OPTIONS)).toEqual(verdicts);
    const calls = items.map((item) => ed25519.verifyAsync(item.signature, item.message, item.publicKey, OPTIONS));
    expect(await Promise.all(calls)).toEqual(verdicts);
  });

  test('as streams', async () => {
    const calls = items
      .slice(0, 64)
      .map((item) => verifyStream(ed25519, item.signature, [item.message], item.publicKey, OPTIONS));
    expect(await Promise.all(calls)).toEqual(verdicts.slice(0, 64));
  });

  test('with a prepared key that has no table', () => {
    const prepared = items.map((item) => ({
      ...item,
      publicKey: ed25519.preparePublicKey(item.publicKey, { precompute: false }),
    }));
    expect(tablesReadBy(() => expect(prepared.map(alone)).toEqual(verdicts))).toEqual([]);
  });

  test.each(['small', 'wide'] as const)('with a %s table', (size) => {
    // A key is prepared anew for each eight signatures, which earn it no wider table.
    const eights = range(size === 'small' ? items.length / 8 : 0).map((i) => items.slice(8 * i, 8 * i + 8));
    const prepared =
      size === 'small' ? eights.flatMap((eight) => withTables(ed25519, eight)) : withTables(ed25519, items, size);
    const tables = tablesReadBy(() => expect(prepared.map(alone)).toEqual(verdicts));
    expect(tables).toContain(earnsWide(subject.family) ? size : 'small');
    expect(ed25519.verifyEach(prepared, OPTIONS)).toEqual(verdicts);
  });

  test('node:crypto accepts whatever libsodium does', () => {
    const refused = items.filter(({ signature, message, publicKey }, i) => {
      const key = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(publicKey).toString('base64url') };
      return verdicts[i] && !verify(null, message, createPublicKey({ key, format: 'jwk' }), signature);
    });
    expect(refused).toEqual([]);
  });
});

test('small keys, non-canonical points and an S with r added are refused', () => {
  const { signature, message } = sample();
  const aliases = nonCanonicalEncodings(group).map((bytes) => ({ log: 0n, bytes }));
  const items = [
    ...signaturesOf([...small, ...aliases], commitments, message),
    ...signaturesOf(keys, aliases, message),
    {
      ...sample(),
      signature: group.signatureOf(signature.subarray(0, 32), toNumber(signature.subarray(32)) + group.r),
    },
  ];
  expect(items.some(bySodium)).toBe(false);
  expectVerdicts(subject, items, false, OPTIONS);
});

test('honest signatures hold, with ph and a context too', () => {
  const { secretKey, publicKey, message } = sample();
  for (const variant of [{}, { ph: true }, { context: seeded('context', 5) }]) {
    const signature = reference.sign(message, secretKey, variant);
    expect(ed25519.verify(signature, message, publicKey, { ...variant, ...OPTIONS })).toBe(true);
  }
});

test('a signature that only the cofactor saves, and what explain says of it', () => {
  const publicKey = fromHex('012e3dd16434571affabbf568c1f4addc05aa8186ea0501b34390586633a41ca');
  const signature = fromHex(
    '78443ba2d28a3e4ec3056b9cc0b718b91b79307029ac005613ff3b07c4781192025dfea3dbecaefc28dfaa026eac713d1e29144d9a8c7ad40825e7aa6a97f206',
  );
  const message = Buffer.from('hello');
  const settings = [undefined, { cofactored: true }, { cofactored: true, zip215: true }, OPTIONS];
  expect(settings.map((options) => ed25519.verify(signature, message, publicKey, options))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(explain(ed25519, signature, message, publicKey, OPTIONS)).toMatch(/if you leave out cofactored \(.*libsodium/);
});

test('the option is refused where it would not apply', () => {
  const { secretKey, message } = sample();
  for (const call of [
    () => ed25519.verifyEach([], { ...OPTIONS, zip215: true }),
    () => ed25519.verifyEach([], { cofactored: 0 }),
    () => ed25519.verifyEach([{ ...sample(), ...OPTIONS }]),
    () => ed25519.sign(message, secretKey, OPTIONS),
    () => ed448.verifyEach([], OPTIONS),
  ])
    expectError(call, 'INVALID_ARGUMENT', 'cofactored');
});
