/** SM2 signatures beside node:crypto, the openssl command and the standard's equations. */
import { spawnSync } from 'node:child_process';
import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exportSecretKey } from 'curvelanes/keys';
import { sm2, sm2dsa } from 'curvelanes/sm2';
import { signStream, verifyStream } from 'curvelanes/stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FLAG, HASH, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { ENCODING } from '../../../native/abi/operations/keys.ts';
import { divide, modulo } from '../../../native/generator/integers.ts';
import { concat, flipBit, fromBigEndian, range, seeded, seededBelow, toBigEndian } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';
import { everySubject } from '../../support/subjects.ts';
import { given } from '../../support/suites.ts';

const { row, group, familyModule } = everySubject.find(({ id }) => id === 'sm2');
const n = row.r;
const bytesOf = (...values: bigint[]) => concat(...values.map((value) => toBigEndian(value, 32)));
const d = seededBelow('sm2 key', n);
const [secretKey, publicKey, message] = [bytesOf(d), group.encode(group.base(d)), seeded('message', 70)];
const pem = exportSecretKey(sm2, secretKey, 'pem');
const sm3 = (...parts: Uint8Array[]) =>
  createHash('sm3')
    .update(concat(...parts))
    .digest();

/** The standard's verification, on BigInt. */
function holds(signature: Uint8Array, text: Uint8Array, id: Uint8Array): boolean {
  const [r, s] = [0, 32].map((start) => fromBigEndian(signature.subarray(start, start + 32)));
  const [G, P] = [group.G, group.base(d)];
  const z = sm3(toBigEndian(BigInt(8 * id.length), 2), id, bytesOf(row.a, row.b, G.x, G.y, P.x, P.y));
  return (fromBigEndian(sm3(z, text)) + group.base((s + (r + s) * d) % n).x) % n === r;
}

test('goes both ways with node:crypto, whose id is empty', () => {
  const [theirs, options] = [createPrivateKey(pem), { id: new Uint8Array(), format: 'der' }];
  for (const text of [0, 23, 24, 32, REQUEST_BYTES + 1].map((length) => seeded('text', length))) {
    const signature = sign('sm3', text, theirs);
    expect(sm2dsa.verify(signature, text, publicKey, options)).toBe(true);
    expect(sm2dsa.verify(signature, text, publicKey, { format: 'der' })).toBe(false);
    for (const key of [secretKey, sm2.prepareSecretKey(secretKey), sm2dsa.prepareSecretKey(secretKey)])
      expect(verify('sm3', text, createPublicKey(theirs), sm2dsa.sign(text, key, options))).toBe(true);
  }
});

given(spawnSync('openssl', ['version']).status === 0, 'openssl is not installed').test(
  'goes both ways with openssl',
  () => {
    const cwd = mkdtempSync(join(tmpdir(), 'sm2-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const files = { key: pem, message, ours: sm2dsa.sign(message, secretKey, { format: 'der' }) };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    const common = 'pkeyutl -inkey key -in message -rawin -digest sm3 -pkeyopt distid:1234567812345678'.split(' ');
    const run = (...more: string[]) => spawnSync('openssl', [...common, ...more], { cwd });
    expect(run('-verify', '-sigfile', 'ours').status).toBe(0);
    expect(sm2dsa.verify(run('-sign').stdout, message, publicKey, { format: 'der' })).toBe(true);
  },
);

test('takes an id of up to 8,191 bytes', () => {
  for (const id of [1, 256, 8191].map((length) => seeded('id', length))) {
    const signature = sm2dsa.sign(message, secretKey, { id });
    expect([holds(signature, message, id), sm2dsa.verify(signature, message, publicKey, { id })]).toEqual([true, true]);
    expect(sm2dsa.verify(signature, message, publicKey, { id: flipBit(id, 0) })).toBe(false);
  }
  for (const options of [{ id: new Uint8Array(8192) }, { id: 'text' }, { format: 'recovered' }, { hash: 'sha256' }])
    expectError(() => sm2dsa.sign(message, secretKey, options), 'INVALID_ARGUMENT', 'options');
});

test('each form of the calls makes and checks the same signatures', async () => {
  const [id, long] = [seeded('id', 5), seeded('long', 300_000)];
  const keys = [secretKey, sm2.prepareSecretKey(secretKey), new Uint8Array(32)];
  const items = range(20).map((i) => ({ message: i === 3 ? long : seeded('item', i), secretKey: keys[i % 3] }));
  const publicKeys = [publicKey, sm2.preparePublicKey(publicKey, { precompute: true })];
  for (const signatures of [sm2dsa.signEach(items, { id }), await sm2dsa.signEachAsync(items, { id })]) {
    const expected = range(20).map((i) => i % 3 !== 2);
    expect(signatures.map((each, i) => each !== null && holds(each, items[i].message, id))).toEqual(expected);
    const checks = items.map(({ message }, i) => ({
      signature: signatures[i] ?? signatures[0],
      message,
      publicKey: publicKeys[i % 2],
    }));
    expect(sm2dsa.verifyEach(checks, { id })).toEqual(expected);
    expect(await sm2dsa.verifyEachAsync(checks, { id })).toEqual(expected);
  }
  const pieces = [long.subarray(0, 77), long.subarray(77)];
  for (const signature of [
    await sm2dsa.signAsync(long, secretKey, { id }),
    await signStream(sm2dsa, pieces, keys[1], { id }),
  ]) {
    expect(holds(signature, long, id)).toBe(true);
    expect(sm2dsa.verify(signature, long, publicKeys[1], { id })).toBe(true);
    // These wait together, and their ids differ.
    const waiting = [id, flipBit(id, 0)].map((each) => sm2dsa.verifyAsync(signature, long, publicKey, { id: each }));
    expect(await Promise.all(waiting)).toEqual([true, false]);
    expect(await verifyStream(sm2dsa, signature, pieces, publicKey, { id })).toBe(true);
    expect(await verifyStream(sm2dsa, signature, pieces.slice(1), publicKey, { id })).toBe(false);
  }
});

test('signatures are fresh, and are not those of ECDSA', () => {
  const [first, second] = range(2).map(() => sm2dsa.sign(message, secretKey));
  expect(first).not.toEqual(second);
  expect([
    sm2.verify(first, message, publicKey),
    sm2dsa.verify(sm2.sign(message, secretKey), message, publicKey),
  ]).toEqual([false, false]);
});

test('the key n − 1 cannot sign, and is never made', () => {
  for (const key of [bytesOf(n - 1n), sm2.prepareSecretKey(bytesOf(n - 1n)), bytesOf(0n), bytesOf(n)])
    expectError(() => sm2dsa.sign(message, key), 'INVALID_SECRET_KEY');
  expect([n - 2n, n - 1n].map((key) => sm2dsa.utils.isValidSecretKey(bytesOf(key)))).toEqual([true, false]);
  // One bad key does not spoil the inversion that a batch shares.
  const [refused, signature] = sm2dsa.signEach([n - 1n, n - 2n].map((key) => ({ message, secretKey: bytesOf(key) })));
  expect([refused, sm2dsa.verify(signature, message, group.encode(group.base(n - 2n)))]).toEqual([null, true]);

  const draws = vi.spyOn(crypto, 'getRandomValues');
  onTestFinished(() => draws.mockRestore());
  for (const key of [n - 1n, 5n]) draws.mockImplementationOnce((array) => Object.assign(array, bytesOf(key)));
  expect(sm2dsa.keygen().secretKey).toEqual(bytesOf(5n));
});

/** The kernel on a digest e, where no hash stands between a test and the case that it wants. */
const onDigest = (name: string, fields) =>
  familyModule.one(name, fields, { flags: FLAG.digest, hash: HASH.sm3, curve: 0 });

test('refuses what only the rules on r, s, t and the identity exclude', () => {
  function verdict(r: bigint, s: bigint): boolean {
    const e = modulo(r - (group.base((s + (r + s) * d) % n)?.x ?? 0n), n);
    return onDigest('sm2Verify', [bytesOf(r, s), publicKey, Uint8Array.of(ENCODING.compressed), bytesOf(e)]) === true;
  }
  expect([verdict(5n, 7n), verdict(n - 1n, n - 1n)]).toEqual([true, true]);
  const cancelling = divide(-5n * d, 1n + d, n);
  for (const [r, s] of [
    [0n, 7n],
    [5n, 0n],
    [5n, n - 5n],
    [5n + n, 7n],
    [5n, 7n + n],
    [5n, cancelling],
  ])
    expect(verdict(r, s), `${r}, ${s}`).toBe(false);
});
