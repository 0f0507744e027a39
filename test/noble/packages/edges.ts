/** Inputs at the edges of the mathematics, for the scripts beside this file. Numbers are decimal text, and bytes hex. */
import { createHash } from 'node:crypto';
import { ED25519_TORSION_SUBGROUP, ed25519 } from '@noble/curves/ed25519.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { bytesToHex, bytesToNumberBE, bytesToNumberLE, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';

const seeded = (label: string, length: number) =>
  createHash('shake128', { outputLength: length }).update(label).digest();
const little = (value: bigint) => bytesToHex(numberToBytesLE(value, 32));
const TOP_BIT = 1n << 255n;

function edwards() {
  const { BASE, Fp, Fn, fromHex } = ed25519.Point;
  const [p, r] = [Fp.ORDER, Fn.ORDER];
  const torsion = ED25519_TORSION_SUBGROUP.map((point) => fromHex(point));
  const [a, nonce] = ['key', 'nonce'].map((label) => bytesToNumberLE(seeded(label, 64)) % r);
  const [A, R] = [a, nonce].map((k) => BASE.multiply(k));
  const uOf = (key: string) => Fp.mul(Fp.create(1n + yOf(key)), Fp.pow(Fp.create(1n - yOf(key)), p - 2n));
  const yOf = (key: string) => bytesToNumberLE(Buffer.from(key, 'hex')) % TOP_BIT;

  function signed(key: string, commitment: string, secret: bigint, k: bigint, more = 0n, message = 'edce') {
    const h =
      bytesToNumberLE(
        createHash('sha512')
          .update(commitment + key + message, 'hex')
          .digest(),
      ) % r;
    return { key, u: little(uOf(key)), message, signature: commitment + little(((k + h * secret) % r) + more) };
  }

  // These have y ≥ p, or the sign bit of an x that is zero.
  const noncanonical = [p, p + 1n, p + 1n + TOP_BIT, 1n + TOP_BIT, p - 1n + TOP_BIT].map(little);
  const small = [...ED25519_TORSION_SUBGROUP, ...noncanonical];
  const good = signed(A.toHex(), R.toHex(), a, nonce);
  // The last two have order 8, and p − 1 is on the twist.
  const smallU = [0n, 1n, p - 1n, p, p + 1n, ...ED25519_TORSION_SUBGROUP.filter((_, i) => i % 2).map(uOf)];
  return {
    p,
    n: r,
    signatures: [
      good,
      ...['', 'ab'.repeat(200)].map((message) => signed(A.toHex(), R.toHex(), a, nonce, 0n, message)),
      { ...good, message: 'edcf' },
      { ...good, key: little(2n), u: little(2n) },
      ...[r, 14n * r].map((more) => signed(A.toHex(), R.toHex(), a, nonce, more)),
      ...small.flatMap((point) => [signed(point, R.toHex(), 0n, nonce), signed(A.toHex(), point, a, 0n)]),
      ...small.map((point) => signed(point, point, 0n, 0n)),
      ...torsion.flatMap((T) => torsion.map((U) => signed(A.add(T).toHex(), R.add(U).toHex(), a, nonce))),
    ],
    encodings: [A.toHex(), little(2n), ...small, ...torsion.map((T) => A.add(T).toHex())],
    // 2 is on the twist.
    largeU: [uOf(A.toHex()), 2n, 9n, p + 9n, 9n + TOP_BIT, 2n * TOP_BIT - 1n].map(little),
    smallU: smallU.map(little),
    seeds: [bytesToHex(seeded('seed', 32)), '00'.repeat(32), 'ff'.repeat(32), little(1n), little(r)],
    // Each of the last two makes a partial sum of signed bytes meet the last term, mod r.
    scalars: [nonce, 1n, 2n, 8n, 0xffffn, 0x10000n, r - 1n, r >> 1n, (1n << 253n) - r, 1n << 252n],
  };
}

function weierstrass(id: string, { Point }: typeof p256) {
  const [p, n, size] = [Point.Fp.ORDER, Point.Fn.ORDER, Point.Fn.BYTES];
  const big = (value: bigint) => bytesToHex(numberToBytesBE(value, size));
  const [d, k] = ['key', 'nonce'].map((label) => bytesToNumberBE(seeded(id + label, 80)) % n);
  const digest = bytesToNumberBE(seeded(id, 31));
  const [Q, R] = [d, k].map((scalar) => Point.BASE.multiply(scalar));
  const { Fn } = Point;
  const lifts = (x: bigint) => {
    try {
      return Point.fromHex(`02${big(x)}`);
    } catch {
      return undefined;
    }
  };
  const firstX = (x: bigint, isOnCurve: boolean): bigint => (!!lifts(x) === isOnCurve ? x : firstX(x + 1n, isOnCurve));

  /** The key under which (r, s) is a signature of e, with this commitment. */
  function signed(commitment: typeof R, s: bigint, e: bigint) {
    const r = commitment.x % n;
    const key = commitment.multiplyUnsafe(Fn.div(s, r)).add(Point.BASE.multiplyUnsafe(Fn.neg(Fn.div(e, r))));
    return { r, s, digest: big(e).slice(-64), key: (key.is0() ? Q : key).toHex(false) };
  }

  const r = R.x % n;
  const good = signed(R, Fn.div((digest + r * d) % n, k), digest);
  return {
    p,
    n,
    signatures: [
      good,
      signed(R, n - good.s, digest),
      ...[0n, 1n].map((e) => signed(R, d, e)),
      ...[1n, n - 1n].map((s) => signed(R, s, digest)),
      // The commitment's x is above n, and then tiny.
      ...[n + 1n, 1n].map((x) => signed(lifts(firstX(x, true)) as typeof R, d, digest)),
      // Recovery gives the identity. Then the two terms of verifying are equal, and then opposite.
      signed(R, Fn.div(digest, k), digest),
      signed(R, Fn.div(Fn.mul(2n, digest), k), digest),
      { ...good, key: Point.BASE.multiply(Fn.neg(Fn.div(digest, r))).toHex(false) },
      { ...good, key: Point.BASE.toHex(false) },
      { ...good, key: `04${big(Q.x)}${big(Q.y + 1n)}` },
      ...[0n, n, firstX(1n, false)].flatMap((bad) => [
        { ...good, r: bad },
        { ...good, s: bad },
      ]),
    ],
    encodings: [
      ...[Q, Q.negate(), Point.BASE].map((point) => point.toHex(true)),
      ...[0n, firstX(1n, true), firstX(1n, false), p, p + firstX(1n, true)].map((x) => `03${big(x)}`),
      Q.toHex(false),
      `04${big(Q.x)}${big(Q.y + 1n)}`,
    ],
    scalars: [k, 1n, 2n, 0xffffn, 0x10000n, n - 1n, n >> 1n, 1n << 128n],
  };
}

export const edges = (): string =>
  JSON.stringify(
    {
      ed25519: edwards(),
      ...Object.fromEntries(
        Object.entries({ secp256k1, p256, p384, p521 }).map(([id, curve]) => [id, weierstrass(id, curve)]),
      ),
    },
    (_, value) => (typeof value === 'bigint' ? String(value) : value),
  );
