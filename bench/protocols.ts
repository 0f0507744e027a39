/** Hashing to curves, ristretto255, OPRFs and SM2 signatures, each beside its peer. */
import { createPrivateKey, createPublicKey, randomBytes, sign, verify } from 'node:crypto';
import { createRequire } from 'node:module';
import * as curve448 from '@noble/curves/ed448.js';
import * as curve25519 from '@noble/curves/ed25519.js';
import * as nist from '@noble/curves/nist.js';
import * as koblitz from '@noble/curves/secp256k1.js';
import sodium from 'libsodium-wrappers-sumo';
import { GROUPS } from '../ts/accelerate/fields.ts';
import type { KeyFiles } from '../ts/key-files/types.ts';
import type { Oprfs } from '../ts/scheme/oprf/types.ts';
import type { RistrettoGroup } from '../ts/scheme/ristretto/types.ts';
import type { Sm2dsa } from '../ts/scheme/sm2dsa/types.ts';
import { rotating } from './calls.ts';
import { type Entry, quotient, type Reading, timeText } from './figure.ts';
import { type Answer, answerText, DST } from './inputs.ts';
import { measure } from './measure.ts';
import { loadCurve } from './ours.ts';
import { BATCH, MESSAGE_BYTES, protocolFloors } from './targets.ts';

await sodium.ready;

const require = createRequire(import.meta.url);
const noble: Record<string, unknown> = { ...curve25519, ...curve448, ...nist, ...koblitz };

/** The peers are slow, so single calls rotate through only this many of a batch's inputs. */
const SINGLES = 16;

type Result = Answer | { toBytes(): Uint8Array };

interface Match {
  ours(index: number): Result;
  theirs(index: number): Result;
  batch?(): Result[];
  /** Where the answers are random. */
  agree?(ours: Result, theirs: Result, index: number): boolean;
}

const textOf = (result: Result): string =>
  answerText(result && typeof result === 'object' && 'toBytes' in result ? result.toBytes() : result);

const drawn = (length: number): Uint8Array[] =>
  Array.from({ length: BATCH }, () => new Uint8Array(randomBytes(length)));

/** Every group has what these matches use of this one. */
const groupOf = (id: string): RistrettoGroup => require(`curvelanes/group/${id}`)[id];

function hashing(id: string): Match {
  const [group, messages] = [groupOf(id), drawn(MESSAGE_BYTES)];
  const hasher = noble[`${id}_hasher`] as typeof curve25519.ristretto255_hasher;
  return {
    ours: (i) => group.hashToCurve(messages[i], { dst: DST }),
    theirs: (i) => hasher.hashToCurve(messages[i], { DST }),
    batch: () => group.hashToCurveEach(messages, { dst: DST }),
  };
}

function operands(id: string) {
  const { Point, Scalar, hashToCurveEach } = groupOf(id);
  const points = hashToCurveEach(drawn(MESSAGE_BYTES), { dst: DST });
  return { Point, points, bytes: points.map((point) => point.toBytes()), scalars: points.map(() => Scalar.random()) };
}

function evaluating(id: string): Match {
  const { bytes, scalars } = operands(id);
  const ours = (require('curvelanes/oprf') as Oprfs).oprf(groupOf(id));
  const { oprf } = noble[`${id}_oprf`] as typeof nist.p256_oprf;
  return {
    ours: (i) => ours.blindEvaluate(scalars[0], bytes[i]),
    theirs: (i) => oprf.blindEvaluate(scalars[0], bytes[i]),
    batch: () => ours.blindEvaluateEach(scalars[0], bytes),
  };
}

function multiplying(): Match {
  const { Point, points, bytes, scalars } = operands('ristretto255');
  const Theirs = curve25519.ristretto255.Point;
  const [elements, numbers] = [bytes.map(Theirs.fromBytes), scalars.map((scalar) => Theirs.Fn.fromBytes(scalar))];
  return {
    ours: (i) => points[i].multiply(scalars[i]),
    theirs: (i) => elements[i].multiply(numbers[i]),
    batch: () => Point.multiplyEach(points, scalars),
  };
}

/** libsodium takes and gives encodings, so in these two we do too. */
function multiplyingBytes(): Match {
  const { Point, bytes, scalars } = operands('ristretto255');
  return {
    ours: (i) => Point.fromBytes(bytes[i]).multiply(scalars[i]).toBytes(),
    theirs: (i) => sodium.crypto_scalarmult_ristretto255(scalars[i], bytes[i]),
  };
}

function deriving(): Match {
  const [{ Point }, uniform] = [groupOf('ristretto255'), drawn(64)];
  return {
    ours: (i) => Point.fromUniformBytes(uniform[i]).toBytes(),
    theirs: (i) => sodium.crypto_core_ristretto255_from_hash(uniform[i]),
  };
}

/** node:crypto signs with an empty id, in DER, and only with a key that it has read from a file. */
function sm2Match(operation: 'sign' | 'verify'): Match {
  const { sm2, sm2dsa }: { sm2: never; sm2dsa: Sm2dsa } = require('curvelanes/sm2');
  const { exportSecretKey }: KeyFiles = require('curvelanes/keys');
  const options = { id: new Uint8Array(), format: 'der' } as const;
  const items = drawn(MESSAGE_BYTES).map((message) => {
    const secretKey = sm2dsa.prepareSecretKey(sm2dsa.keygen().secretKey);
    const signature = sm2dsa.sign(message, secretKey, options);
    return { message, secretKey, signature, publicKey: sm2dsa.getPublicKey(secretKey, false) };
  });
  const keys = items.slice(0, SINGLES).map(({ secretKey }) => createPrivateKey(exportSecretKey(sm2, secretKey, 'pem')));
  const publicKeys = keys.map(createPublicKey);
  const oursVerifies = (signature: Result, i: number): boolean =>
    sm2dsa.verify(signature as Uint8Array, items[i].message, items[i].publicKey, options);
  const theirsVerifies = (signature: Result, i: number): boolean =>
    verify('sm3', items[i].message, publicKeys[i], signature as Uint8Array);
  if (operation === 'verify') {
    return {
      ours: (i) => oursVerifies(items[i].signature, i),
      theirs: (i) => theirsVerifies(items[i].signature, i),
      batch: () => sm2dsa.verifyEach(items, options),
    };
  }
  return {
    ours: (i) => sm2dsa.sign(items[i].message, items[i].secretKey, options),
    theirs: (i) => sign('sm3', items[i].message, keys[i]),
    batch: () => sm2dsa.signEach(items, options),
    agree: (ours, theirs, i) => theirsVerifies(ours, i) && oursVerifies(theirs, i),
  };
}

function lead({ ours, theirs, batch, agree }: Match, peer: string, rounds: number): Reading {
  const same = agree ?? ((own: Result, other: Result) => textOf(own) === textOf(other));
  const inBatch = batch?.();
  for (let i = 0; i < SINGLES; i++) {
    const answer = theirs(i);
    if (!same(ours(i), answer, i) || (inBatch && !same(inBatch[i], answer, i))) throw new Error(`${peer} disagrees`);
  }
  const singles = [theirs, ours].map((call) => ({ name: '', items: 1, run: rotating(call, SINGLES) }));
  const [other, own, each] = measure([...singles, ...(batch ? [{ name: '', items: BATCH, run: batch }] : [])], rounds);
  const reading = quotient(other, own);
  return each ? { ...reading, beside: `${reading.beside}; in a batch, ${timeText(each)} µs` } : reading;
}

const MATCHES: readonly (readonly [name: string, peer: string, make: () => Match])[] = [
  ...GROUPS.map((id) => [`${id} hashToCurve`, 'noble', () => hashing(id)] as const),
  ['ristretto255 multiply', 'noble', multiplying],
  ...GROUPS.filter((id) => `${id}_oprf` in noble).map(
    (id) => [`${id} blindEvaluate`, 'noble', () => evaluating(id)] as const,
  ),
  ['ristretto255 multiply', 'libsodium.js', multiplyingBytes],
  ['ristretto255 fromUniformBytes', 'libsodium.js', deriving],
  ...(['sign', 'verify'] as const).map((call) => [`sm2dsa ${call}`, 'node:crypto', () => sm2Match(call)] as const),
];

export const protocolFigures = (backends: readonly string[], rounds: number): Entry[] =>
  MATCHES.flatMap(([name, peer, make]) =>
    backends.flatMap((backend): Entry[] => {
      // Wasm's peers have no native code, and the addon's are not wasm.
      if (peer === (backend === 'wasm' ? 'node:crypto' : 'libsodium.js')) return [];
      const least = peer === 'noble' ? protocolFloors[backend === 'wasm' ? 'wasm' : 'native'] : undefined;
      const measureIt = (): Reading => {
        // Everything that is required after this runs on that backend.
        loadCurve('x25519', backend);
        return { ...lead(make(), peer, rounds), least };
      };
      return [[`protocols: ${name} against ${peer}, ${backend}`, measureIt]];
    }),
  );
