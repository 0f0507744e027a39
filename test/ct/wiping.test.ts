/**
 * Through the public API: no secret stays in the backend's memory after a call, or in a key after `destroy()`. The
 * curves of one form share this layer, and the residue check covers each one's kernel.
 */
import { invert } from '@noble/curves/abstract/modular.js';
import { ristretto255_hasher } from '@noble/curves/ed25519.js';
import { p256_hasher } from '@noble/curves/nist.js';
import { bytesToNumberBE, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { entryOf } from '../../scripts/lib/module-text.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import type { FamilyModule } from '../../ts/runtime/module.ts';
import type { Curve, EdwardsCurve, Secret, WeierstrassCurve } from '../../ts/types.ts';
import { KERNELS, lacking, WASM } from '../native/backends.ts';
import { seeded } from '../native/source.ts';
import { curve25519Secrets, ecdsaSecrets, type Secrets, type Signing, schnorrSecrets } from './derived-secrets.ts';

interface Scheme {
  /** The curve's id, and the export if that is another. */
  readonly id: string;
  readonly name?: string;
  readonly randomBytes: number;
  /** For an item of `signEach`, or else for the whole call. `sign` takes the first of these, or the bytes alone. */
  itemOptions?(random: Uint8Array): object;
  options?(random: Uint8Array): object;
  secrets(signing: Signing, publicKey: Uint8Array): Secrets;
  /** The curve that the signature's first half is a point of, or its x. */
  readonly signsOn?: string;
}

const ecdsa = (id: string): Scheme => ({
  id,
  randomBytes: 32,
  options: () => ({ hash: 'sha256' }),
  itemOptions: (extraEntropy) => ({ extraEntropy }),
  secrets: ecdsaSecrets,
});

const SCHEMES: readonly Scheme[] = [
  {
    id: 'x25519',
    randomBytes: 64,
    itemOptions: (random) => ({ random }),
    secrets: curve25519Secrets,
    signsOn: 'ed25519',
  },
  { id: 'ed25519', randomBytes: 64, secrets: curve25519Secrets },
  ...['p256', 'brainpoolP512r1'].map(ecdsa),
  {
    id: 'secp256k1',
    name: 'schnorr',
    randomBytes: 32,
    itemOptions: (auxRand) => ({ auxRand }),
    secrets: schnorrSecrets,
  },
];

/** Any 8 bytes of a secret count, since words get copied one at a time. */
function secretsIn(memory: Buffer, secrets: Secrets): string[] {
  const pieces = (secret: Uint8Array): Uint8Array[] =>
    Array.from({ length: Math.floor(secret.length / 8) }, (_, i) => secret.subarray(8 * i, 8 * i + 8));
  return Object.keys(secrets).filter((name) =>
    pieces(secrets[name]).some((piece) => memory.includes(Buffer.from(piece))),
  );
}

const rowOf = (id: string): CurveRow => curves.find((row) => row.id === id) as CurveRow;

async function open(
  id: string,
  backend: string,
  name = id,
): Promise<{ curve: Curve; familyModule: FamilyModule; memory: Buffer }> {
  vi.stubEnv('CURVELANES_BACKEND', backend);
  vi.resetModules();
  const { [name]: curve } = await import(fromRoot('dist', 'node', 'curve', `${entryOf(rowOf(id))}.js`));
  const { familyModule } = await import(fromRoot('dist', 'node', 'family', `${familyOf(id).name}.js`));
  expect(curve.backend().kernel).toBe(backend);
  // For wasm, this is the module's whole memory.
  return { curve, familyModule, memory: Buffer.from(familyModule.instance.buffer.buffer) };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe.each(SCHEMES.map((scheme) => ({ name: scheme.id, ...scheme })))('$name', (scheme) => {
  const { id, name } = scheme;
  const row = rowOf(id);
  const { size } = familyOf(id);
  const draw = seeded(id);
  // The first byte keeps a big-endian key below r.
  const [secretKey, peer] = [draw(size), draw(size)].map((key) => Uint8Array.from(key).fill(0x47, 0, 1));
  const random = draw(scheme.randomBytes);
  const messages = [draw(40), draw(REQUEST_BYTES + 1)];
  const [options, itemOptions] = [scheme.options?.(random), scheme.itemOptions?.(random)];
  const batchOf = <T>(item: T): T[] => Array(11).fill(item);

  const sign = (curve: Curve, message: Uint8Array, key: Secret): Uint8Array =>
    Reflect.apply(curve.sign, curve, [message, key, name === 'schnorr' ? random : { ...options, ...itemOptions }]);

  function secretsOf(curve: Curve, message: Uint8Array): Secrets {
    const signing = { row, secretKey, random, message, signature: sign(curve, message, secretKey) };
    return { secretKey, random, ...scheme.secrets(signing, curve.getPublicKey(secretKey)) };
  }

  for (const backend of [WASM, ...KERNELS]) {
    test(`${backend.name}: no call leaves a secret`, async ({ skip }) => {
      const missing = lacking(backend, 'none');
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      const { curve, familyModule } = await open(id, backend.name, name);
      // A module's memory grows when a key gets a table.
      const memory = (): Buffer => Buffer.from(familyModule.instance.buffer.buffer);
      const derived = messages.map((message) => secretsOf(curve, message));
      const publicKey = curve.getPublicKey(peer);
      const product = curve.Point.BASE.multiply(derived[0].scalar);
      const derives = name !== 'schnorr';
      const shared = derives ? { shared: curve.deriveSecret(secretKey, publicKey) } : {};

      const calls: Record<string, (key: Secret) => unknown> = {
        prepareSecretKey: () => curve.prepareSecretKey(secretKey),
        isValidSecretKey: () => curve.utils.isValidSecretKey(secretKey),
        getPublicKey: (key) => curve.getPublicKey(key),
        getPublicKeyEach: (key) => curve.getPublicKeyEach(batchOf(key)),
        sign: (key) => sign(curve, messages[0], key),
        'sign, streamed': (key) => sign(curve, messages[1], key),
        signEach: (key) => curve.signEach(batchOf({ message: messages[0], secretKey: key, ...itemOptions }), options),
        'multiply the base point': () => curve.Point.BASE.multiply(derived[0].scalar),
        multiplyEach: () => curve.Point.multiplyEach(batchOf(product), batchOf(derived[0].scalar)),
        ...Object.fromEntries(
          (['add', 'subtract', 'multiply', 'negate', 'invert', 'equals', 'isZero', 'isValid', 'reduce'] as const).map(
            (call) => [`Scalar.${call}`, () => curve.Scalar?.[call](derived[0].scalar, derived[0].negated)],
          ),
        ),
        multiply: () => product.multiply(derived[0].scalar),
        toMontgomerySecret: (key) => (curve.utils as Partial<EdwardsCurve['utils']>).toMontgomerySecret?.(key),
        getSharedSecret: (key) => (curve as Partial<WeierstrassCurve>).getSharedSecret?.(key, publicKey),
        ...(derives && {
          deriveSecret: (key) => curve.deriveSecret(key, publicKey),
          deriveSecretEach: (key) => curve.deriveSecretEach(batchOf({ secretKey: key, publicKey })),
          'deriveSecretEach, with a table for one item': (key) =>
            curve.deriveSecretEach(
              [publicKey, curve.preparePublicKey(publicKey, { precompute: true })].map((each) => ({
                secretKey: key,
                publicKey: each,
              })),
            ),
          'deriveSecret, refused': (key) =>
            expect(() =>
              curve.deriveSecret(
                key,
                publicKey.map(() => 0),
              ),
            ).toThrow(expect.objectContaining({ code: 'INVALID_PUBLIC_KEY' })),
        }),
      };
      for (const key of [secretKey, curve.prepareSecretKey(secretKey)]) {
        for (const [label, call] of Object.entries(calls)) {
          call(key);
          for (const secrets of derived) expect(secretsIn(memory(), { ...secrets, ...shared }), label).toEqual([]);
        }
      }
    });
  }

  test('the search finds secrets that are there, and they are the ones that signing uses', async () => {
    const { curve, familyModule, memory } = await open(id, WASM.name, name);
    const secrets = secretsOf(curve, messages[0]);
    const { instance } = familyModule;
    const call = instance.call;
    const found = new Set<string>();
    vi.spyOn(instance, 'call').mockImplementation(() => {
      for (const each of secretsIn(memory, secrets)) found.add(each);
      return call();
    });
    const signature = sign(curve, messages[0], curve.prepareSecretKey(secretKey));
    expect(found).toContain('secretKey');
    expect(found.has('scalar') || found.has('negated')).toBe(true);

    const { Point } = (await open(scheme.signsOn ?? id, WASM.name)).curve;
    const nonces = Object.keys(secrets).filter((each) => /^nonce \d+$/.test(each));
    const commitments = nonces.map((each) => Point.BASE.multiply(secrets[each]).toBytes().slice(-size));
    expect(commitments).toContainEqual(signature.slice(0, size));
  });

  test('destroy() wipes every array that a prepared key hands to the kernel', async () => {
    const { curve, familyModule } = await open(id, WASM.name, name);
    const { random: _callers, ...secrets } = secretsOf(curve, messages[0]);
    const publicKey = curve.getPublicKey(peer);
    const one = vi.spyOn(familyModule, 'one');
    const key = curve.prepareSecretKey(secretKey);
    curve.sign(messages[0], key);
    curve.deriveSecret?.(key, publicKey);
    const arrays = [...one.mock.calls.flatMap(([, fields]) => fields), ...one.mock.results.map(({ value }) => value)];
    const held = (): string[] =>
      secretsIn(
        Buffer.concat(arrays.flatMap((array) => (array instanceof Uint8Array ? new Uint8Array(array.buffer) : []))),
        secrets,
      );

    expect(held()).toContain('secretKey');
    expect(held().some((each) => each === 'scalar' || each === 'negated')).toBe(true);
    key.destroy();
    expect(held()).toEqual([]);
  });
});

describe.each([WASM, ...KERNELS.filter((backend) => lacking(backend, 'none').length === 0).slice(-1)])(
  '$name',
  (backend) => {
    const draw = seeded('protocols');
    const [password, long, info] = [draw(40), draw(REQUEST_BYTES + 1), draw(8)];
    const key = Uint8Array.from(draw(32)).fill(7, 0, 1).fill(7, -1);
    const load = (path: string) => import(fromRoot('dist', 'node', `${path}.js`));

    /** Makes each call, and then searches the buffers of these modules. */
    async function expectWiped(modules: string[], secrets: Secrets, calls: Record<string, () => unknown>) {
      const loaded = await Promise.all(modules.map((name) => load(`family/${name}`)));
      for (const [label, call] of Object.entries(calls)) {
        await call();
        for (const { familyModule } of loaded)
          expect(secretsIn(Buffer.from(familyModule.instance.buffer.buffer), secrets), label).toEqual([]);
      }
    }

    test.each([
      ['ristretto255', ['x25519_ristretto'], ristretto255_hasher],
      ['p256', ['p256', 'p256_map', 'p256_seed'], p256_hasher],
    ])('hashing and OPRFs on %s leave no secret', async (id, modules, hasher) => {
      await open('p256', backend.name);
      const [{ [id]: group }, { oprf, poprf }] = await Promise.all([load(`curve/group/${id}`), load('curve/oprf')]);
      const [plain, partial, dst] = [oprf(group), poprf(group, info), 'tag'];
      const { blind, blinded } = plain.blind(password);
      const evaluated = plain.blindEvaluate(key, blinded);
      const point = hasher.hashToCurve(password, { DST: dst });
      const { Fp, Fn } = hasher.Point;
      const secrets = {
        ...{ password, key, blind, tail: long.subarray(-64), inverse: group.Scalar.invert(blind) },
        ...{ encoded: point.toBytes().slice(-32), x: Fp.toBytes(point.x), output: plain.evaluate(key, password) },
        scalar: Fn.toBytes(hasher.hashToScalar(password, { DST: dst })),
      };
      await expectWiped(modules, secrets, {
        hashToCurve: () => group.hashToCurve(password, { dst }).toBytes(),
        'hashToCurve, streamed': () => group.hashToCurve(long, { dst }),
        hashToCurveEachAsync: () => group.hashToCurveEachAsync(Array(11).fill(password), { dst }),
        hashToScalar: () => group.hashToScalar(password, { dst }),
        deriveKeyPair: () => plain.deriveKeyPair(key, info),
        blind: () => plain.blind(password, () => draw(48)),
        blindEvaluateEach: () => plain.blindEvaluateEach(key, Array(11).fill(blinded)),
        finalize: () => plain.finalize(password, blind, evaluated),
        evaluate: () => plain.evaluate(key, password),
        'blindEvaluate, with a proof': () => partial.blindEvaluate(key, blinded),
      });
    });

    test('sm2dsa leaves neither its key nor its nonce', async () => {
      const { curve } = await open('sm2', backend.name, 'sm2dsa');
      const { r: n } = rowOf('sm2');
      for (const secretKey of [key, curve.prepareSecretKey(key)]) {
        for (const message of [password, long]) {
          const signature = curve.sign(message, secretKey);
          const [d, r, s] = [key, signature.subarray(0, 32), signature.subarray(32)].map(bytesToNumberBE);
          const numbers = { key: d, nonce: (s + (r + s) * d) % n, inverse: invert(1n + d, n) };
          const secrets = Object.entries(numbers).flatMap(([name, value]) => [
            [name, numberToBytesBE(value, 32)],
            [`${name}, as words`, numberToBytesLE(value, 32)],
          ]);
          await expectWiped(['sm2'], Object.fromEntries(secrets), { sign: () => {} });
        }
      }
    });
  },
);
