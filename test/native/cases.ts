/** The shape of a call, and the request that has it. */

import {
  FLAG,
  type HASH,
  handlesSecrets,
  MOST_TABLE_BYTES,
  membersOf,
  STREAMED,
  smallTableBytes,
} from '../../native/abi/frame.ts';
import type { EngineName } from '../../native/generator/engines.ts';
import { windowsOf } from '../../native/generator/window-widths.ts';
import { type Backend, enginesFor, type Option, optionsFor } from './backends.ts';
import { encodeRequest, type Item, operationIn, type Request, type Stream, words } from './request.ts';
import { sampleOf, spoilerOf } from './samples.ts';
import type { Slot } from './slots.ts';
import { type Draw, ONES, seeded, ZEROS } from './source.ts';

export interface Case {
  readonly slot: Slot;
  readonly name: string;
  readonly flags: number;
  readonly hash?: keyof typeof HASH;
  readonly count: number;
  /** In a mixed batch, every other key is prepared. For ECDSA signing, that stands for added entropy and a retry. */
  readonly keys: 'raw' | 'prepared' | 'mixed';
  /** With one, the first message and every third after it is streamed. */
  readonly stream?: Stream;
  /** Which items have a bad signature, key or scalar. */
  readonly spoiled?: 'first' | 'all';
  /** Each item is the sample's cancelling one. */
  readonly cancelling?: boolean;
  /** Every item but each third has such a table. */
  readonly tabled?: 'small' | 'wide';
}

export function labelOf({ slot, name, flags, hash, count, keys, stream, spoiled, cancelling, tabled }: Case): string {
  const flagNames = membersOf(FLAG).flatMap(([flag, bit]) => (flags & bit ? [flag] : []));
  const streaming = stream && `streaming ${stream.bytes} bytes${stream.end ? ` then ${stream.end}` : ''}`;
  const flaws = [spoiled && `${spoiled} spoiled`, cancelling && 'cancelling', tabled && `with ${tabled} tables`];
  return [`${slot.name} ${name} of ${count}`, ...flagNames, hash, keys, streaming, ...flaws].filter(Boolean).join(', ');
}

export const isSecret = ({ slot, name }: Case): boolean => handlesSecrets(operationIn(slot.family, name));

export function methodOf(shape: Case): string | undefined {
  const { slot, name, flags, tabled } = shape;
  if (!tabled) return sampleOf(name).method?.(slot, flags);
  if (name.endsWith('KeyTable')) return undefined;
  return `${tabled === 'wide' ? 'key_windows' : 'key_comb'}${isSecret(shape) ? '' : '_vartime'}`;
}

export const optionsOf = (shape: Case, backend: Backend): Option[] =>
  optionsFor(shape.slot.family, backend, methodOf(shape));

export const enginesOf = (shape: Case, backend: Backend): EngineName[] =>
  enginesFor(optionsOf(shape, backend), shape.count * (sampleOf(shape.name).passes?.(shape.flags) ?? 1));

/** Enough items for a round of affine pairs on each engine that has them, if the case multiplies a Weierstrass base. */
export function countsForPairs(shape: Case, backend: Backend): number[] {
  if (!shape.slot.row || methodOf(shape) !== 'fixed_base' || shape.name !== 'pointsMultiply') return [];
  const [{ engine, lanes, least }] = optionsOf(shape, backend);
  if (windowsOf(shape.slot.family, engine).windowWidth) return [];
  if (lanes <= 2 || (engine === 'avx2_batch' && shape.slot.family.size === 32)) return [PAIRED_VECTORS * lanes];
  // Other lanes have no pairs, but the items that they pass on may fill a round.
  const pairsInScalar = Math.floor((Math.ceil(shape.slot.row.r.toString(2).length / 5) - 1) / 2);
  return backend.target === 'wasm' && (least - 1) * pairsInScalar >= PAIRS_IN_ROUND ? [least - 1] : [];
}

const PAIRS_IN_ROUND = 64;
/** The shortest scalars have 15 pairs. */
const PAIRED_VECTORS = Math.ceil(PAIRS_IN_ROUND / 15);

/** Whether the CPU's SHA instructions must run. */
export function usesSha({ name, hash }: Case, { features }: Backend): boolean {
  const isNarrow = hash === 'sha224' || hash === 'sha256';
  return (
    features.includes('SHA') && (name.startsWith('schnorr') || (isNarrow && /^(ecdsaSign|hashUpdate)$/.test(name)))
  );
}

export const hasVectorSha = ({ features }: Backend): boolean => features.includes('AVX2') && features.includes('BMI2');

/** Whether SHA-384 or SHA-512 must run with AVX2. */
export function usesVectorSha({ slot, name, hash }: Case, backend: Backend): boolean {
  const named = (hash === 'sha384' || hash === 'sha512') && /^(ecdsaSign|hashUpdate)$/.test(name);
  const ofCurve =
    name === 'eddsaSign' && slot.family.kind === 'edwards' && slot.family.edwards.eddsa?.hash === 'sha512';
  return hasVectorSha(backend) && (named || ofCurve);
}

/** ECDSA's message is one unless the prehash flag is set. */
export const takesDigest = ({ name, flags }: Case): boolean =>
  (flags & FLAG.digest) !== 0 || (name.startsWith('ecdsa') && !(flags & FLAG.prehash));

export const spoilerFor = ({ slot, name }: Case) => spoilerOf(slot, name, operationIn(slot.family, name));

/** Samples cost arithmetic, so a long batch repeats this many. */
const DISTINCT_ITEMS = 18;

/** The longest message that every item of the largest batch can have, and still fit a request. */
const SHORT_MESSAGE_BYTES = 32;

/** A module keeps its tables between requests, so each key has a serial number of its own. */
function handleOf({ slot, name, tabled }: Case, { publicKey, encoding, prepared }: Item, i: number): Buffer {
  if (i % 3 === 2) return words(0, 0, 0);
  const serial = seeded([slot.name, name, tabled, publicKey, encoding, prepared].join(' '))(4);
  const bytes = tabled === 'wide' ? MOST_TABLE_BYTES : smallTableBytes(slot.family);
  return Buffer.concat([words(i), serial, words(bytes)]);
}

export function requestOf(shape: Case, seed = 'secret', secretPoint?: Draw): Request {
  const { slot, name, flags, count, keys, stream, spoiled, cancelling } = shape;
  const variant = { flags, hash: shape.hash, stream, ...(flags & FLAG.context && { context: seeded('context')(255) }) };
  const sample = sampleOf(name);
  const longest = takesDigest(shape) || count > DISTINCT_ITEMS ? SHORT_MESSAGE_BYTES : 140;
  const distinct = Array.from({ length: Math.min(count, DISTINCT_ITEMS) }, (_, i): Item => {
    const open = seeded(`public ${i}`);
    const item = (cancelling ? sample.cancelling : sample.item)?.({
      slot,
      secret: seeded(`${seed} ${i}`),
      secretPoint: secretPoint ?? seeded(`${seed} point ${i}`),
      open,
      prepared: keys === 'prepared' || (keys === 'mixed' && i % 2 === 1),
      // These lengths fall on both sides of a hash block's padding.
      message: stream && i % 3 === 0 ? STREAMED : seeded(`message ${i}`)((47 * (i + 1)) % (longest + 1)),
      variant,
    });
    return item as Item;
  });
  const items = Array.from({ length: count }, (_, i) => {
    const item = distinct[i % DISTINCT_ITEMS];
    const spoiler = (spoiled === 'all' || (spoiled && i === 0)) && spoilerFor(shape);
    return spoiler ? { ...item, ...spoiler[1](item[spoiler[0]] as Uint8Array) } : item;
  });
  const table = shape.tabled && Buffer.concat(items.map((item, i) => handleOf(shape, item, i)));
  return withSecretStream(encodeRequest(slot, name, items, { ...variant, table }), seeded(`${seed} stream`));
}

const withSecretStream = (request: Request, draw: Draw): Request =>
  request.stream.secretByte === undefined
    ? request
    : { ...request, stream: { ...request.stream, secretByte: draw(1)[0] } };

export function withSecrets(request: Request, draw: Draw): Request {
  const bytes = Buffer.from(request.bytes);
  for (const [start, length] of request.secrets) bytes.set(draw(length), start);
  return withSecretStream({ ...request, bytes }, draw);
}

/** Requests that differ only in their secrets. The first two are valid; then come keys and scalars at and past the ends. */
export function secretVariantsOf(shape: Case): Record<string, Request> {
  const usual = requestOf(shape);
  const { input } = operationIn(shape.slot.family, shape.name);
  return {
    'the usual secrets': usual,
    'other secrets': requestOf(shape, 'another'),
    'secrets of zeros': withSecrets(usual, ZEROS),
    'secrets of ones': withSecrets(usual, ONES),
    ...(('point' in input || 'right' in input) && { 'the identity': requestOf(shape, 'secret', ZEROS) }),
  };
}
