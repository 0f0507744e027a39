/** Through the public API: no secret stays in the backend's memory after a call, or in a key after `destroy()`. */
import { createHash } from 'node:crypto';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { type CurveRow, curves, familyOf } from '../../native/generator/curves.ts';
import { entryOf } from '../../scripts/lib/package.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { REQUEST_BYTES } from '../../ts/abi.ts';
import type { Kernel } from '../../ts/kernel.ts';
import type { Curve, EdwardsCurve, Secret } from '../../ts/types.ts';
import { KERNELS, lacking, WASM } from '../native/backends.ts';
import { seeded } from '../native/samples.ts';

type Secrets = Record<string, Uint8Array>;

const sha512 = (...parts: Uint8Array[]): Buffer => createHash('sha512').update(Buffer.concat(parts)).digest();

/** What RFC 7748, RFC 8032 and XEdDSA derive from a key, worked out without the library. */
function derivedFrom(row: CurveRow, secretKey: Uint8Array, message: Uint8Array, random: Uint8Array): Secrets {
  const { size, montgomery } = familyOf(row.id);
  const bytes = (value: bigint): Uint8Array => numberToBytesLE(value, size);
  const top = 1n << BigInt(montgomery.clamp.top_bit);
  const low = BigInt(montgomery.clamp.clear_low_bits);
  const digest = sha512(secretKey);
  const unclamped = bytesToNumberLE(row.form === 'edwards' ? digest.subarray(0, size) : secretKey);
  const clamped = top + (((unclamped % top) >> low) << low);
  const scalars = { reduced: bytes(clamped % row.r), negated: bytes(row.r - (clamped % row.r)) };
  const padding = bytes((1n << BigInt(8 * size)) - 2n);
  // XEdDSA signs with one of the two scalars, so there are two candidates.
  const nonceHashes =
    row.form === 'edwards'
      ? [sha512(digest.subarray(size), message)]
      : Object.values(scalars).map((scalar) => sha512(padding, scalar, message, random));
  const nonces = nonceHashes.flatMap((hash, i) => [
    [`nonce hash ${i}`, hash],
    [`nonce ${i}`, bytes(bytesToNumberLE(hash) % row.r)],
  ]);
  const key = { secretKey, clamped: bytes(clamped), ...scalars, prefix: digest.subarray(size), random };
  return { ...key, ...Object.fromEntries(nonces) };
}

/** Any 8 bytes of a secret count, since words get copied one at a time. */
function secretsIn(memory: Buffer, secrets: Secrets): string[] {
  const pieces = (secret: Uint8Array): Uint8Array[] =>
    Array.from({ length: Math.floor(secret.length / 8) }, (_, i) => secret.subarray(8 * i, 8 * i + 8));
  return Object.keys(secrets).filter((name) =>
    pieces(secrets[name]).some((piece) => memory.includes(Buffer.from(piece))),
  );
}

async function open(row: CurveRow, backend: string): Promise<{ curve: Curve; kernel: Kernel; memory: Buffer }> {
  vi.stubEnv('CURVELANES_BACKEND', backend);
  vi.resetModules();
  const { [row.id]: curve } = await import(fromRoot('dist', 'node', 'curve', `${entryOf(row)}.js`));
  const { kernel } = await import(fromRoot('dist', 'node', 'family', `${familyOf(row.id).name}.js`));
  expect(curve.backend().kernel).toBe(backend);
  // For wasm, this is the module's whole memory.
  return { curve, kernel, memory: Buffer.from(kernel.port.buffer.buffer) };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe.each(curves)('$id', (row) => {
  const { size } = familyOf(row.id);
  const draw = seeded(row.id);
  const [secretKey, random, peer] = [draw(size), draw(64), draw(size)];
  const messages = [draw(40), draw(REQUEST_BYTES + 1)];
  const signing = row.form === 'montgomery' ? { random } : {};
  const derived = messages.map((message) => derivedFrom(row, secretKey, message, random));
  const batchOf = <T>(item: T): T[] => Array(11).fill(item);

  for (const backend of [WASM, ...KERNELS]) {
    test(`${backend.name}: no call leaves a secret`, async ({ skip }) => {
      const missing = lacking(backend, 'none');
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      const { curve, memory } = await open(row, backend.name);
      const sign: (message: Uint8Array, key: Secret, options: object) => Uint8Array = curve.sign;
      const publicKey = curve.getPublicKey(peer);
      const shared = curve.deriveSecret(secretKey, publicKey);
      const product = curve.Point.BASE.multiply(derived[0].reduced);

      const calls: Record<string, (key: Secret) => unknown> = {
        prepareSecretKey: () => curve.prepareSecretKey(secretKey),
        getPublicKey: (key) => curve.getPublicKey(key),
        getPublicKeyEach: (key) => curve.getPublicKeyEach(batchOf(key)),
        deriveSecret: (key) => curve.deriveSecret(key, publicKey),
        deriveSecretEach: (key) => curve.deriveSecretEach(batchOf({ secretKey: key, publicKey })),
        'deriveSecret, refused': (key) => expect(() => curve.deriveSecret(key, new Uint8Array(size))).toThrow(),
        sign: (key) => sign(messages[0], key, signing),
        'sign, streamed': (key) => sign(messages[1], key, signing),
        signEach: (key) => curve.signEach(batchOf({ message: messages[0], secretKey: key, ...signing })),
        'multiply the base point': () => curve.Point.BASE.multiply(derived[0].reduced),
        multiply: () => product.multiply(derived[0].reduced),
        toMontgomerySecret: (key) => (curve.utils as Partial<EdwardsCurve['utils']>).toMontgomerySecret?.(key),
      };
      for (const key of [secretKey, curve.prepareSecretKey(secretKey)]) {
        for (const [name, call] of Object.entries(calls)) {
          call(key);
          for (const secrets of derived) expect(secretsIn(memory, { ...secrets, shared }), name).toEqual([]);
        }
      }
    });
  }

  test('the search finds secrets that are there, and they are the ones that signing uses', async () => {
    const { curve, kernel, memory } = await open(row, WASM.name);
    const { port } = kernel;
    const call = port.call;
    const found = new Set<string>();
    vi.spyOn(port, 'call').mockImplementation(() => {
      for (const name of secretsIn(memory, derived[0])) found.add(name);
      return call();
    });
    const sign: (message: Uint8Array, key: Secret, options: object) => Uint8Array = curve.sign;
    const signature = sign(messages[0], curve.prepareSecretKey(secretKey), signing);
    expect(found).toContain('secretKey');
    expect(found.has('reduced') || found.has('negated')).toBe(true);

    const { curve: edwards } = await open(familyOf(row.id).edwards, WASM.name);
    const nonces = Object.keys(derived[0]).filter((name) => /^nonce \d/.test(name));
    const commitments = nonces.map((name) => edwards.Point.BASE.multiply(derived[0][name]).toBytes());
    expect(commitments).toContainEqual(signature.slice(0, size));
  });

  test('destroy() wipes every array that a prepared key hands to the kernel', async () => {
    const { curve, kernel } = await open(row, WASM.name);
    const publicKey = curve.getPublicKey(peer);
    const one = vi.spyOn(kernel, 'one');
    const key = curve.prepareSecretKey(secretKey);
    curve.sign(messages[0], key);
    curve.deriveSecret(key, publicKey);
    const arrays = [...one.mock.calls.flatMap(([, fields]) => fields), ...one.mock.results.map(({ value }) => value)];
    const held = (): string[] =>
      secretsIn(
        Buffer.concat(arrays.flatMap((array) => (array instanceof Uint8Array ? new Uint8Array(array.buffer) : []))),
        derived[0],
      );

    expect(held()).toContain('secretKey');
    expect(held().some((name) => name === 'reduced' || name === 'negated')).toBe(true);
    key.destroy();
    expect(held()).toEqual([]);
  });
});
