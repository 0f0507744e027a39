/** `convertSignature`: the same ECDSA signature in another format, with its recovery id found if need be. */
import { readNumber, toBigEndian } from '../../bytes.ts';
import { readBoolean, readOptions } from '../../call/arguments.ts';
import type { CurveContext } from '../../call/context.ts';
import { badArgument, CurveError } from '../../errors.ts';
import { badSignature, formatted, hasId, idTooLarge, readFormat, signatureField } from './formats.ts';

/** The options that say what was signed, and by whom. */
export type Signed = { readonly [Key in 'message' | 'publicKey' | 'prehash' | 'hash']?: unknown };

/** Checks those options, and gives a test of a `recovered` signature with either s. */
type Verifier = (signed: Signed) => (recovered: Uint8Array) => boolean;

/** Puts the id that passes at the start of `recovered`. The signature's point has an x below (h + 1) r. */
function findId({ params }: CurveContext, recovered: Uint8Array, passes: ReturnType<Verifier>): boolean {
  for (recovered[0] = 0; recovered[0] < 2n * (params.h + 1n); recovered[0]++) if (passes(recovered)) return true;
  return false;
}

/** Whether the number at `start` is from 1 to r - 1. Making a bigint of it would take longer than all the rest. */
function isInRange(bytes: Uint8Array, start: number, order: Uint8Array): boolean {
  let [zeros, same] = [0, 0];
  while (bytes[start + zeros] === 0) zeros++;
  while (same < order.length && bytes[start + same] === order[same]) same++;
  return zeros < order.length && same < order.length && bytes[start + same] < order[same];
}

/** `order` is r, in as many big-endian bytes as a scalar has. */
export function convertSignature(
  context: CurveContext,
  order: Uint8Array,
  verifier: Verifier,
  signature: unknown,
  options: unknown,
): Uint8Array<ArrayBuffer> {
  const { scalarBytes: width, params } = context;
  const values = readOptions(options, ['from', 'to', 'lowS', 'message', 'publicKey', 'prehash', 'hash']);
  const [from, to] = [readFormat(context, 'options.from', values.from), readFormat(context, 'options.to', values.to)];
  const lowS = values.lowS === undefined ? to === 'rsv' : readBoolean('options.lowS', values.lowS);
  const { message, publicKey, prehash, hash } = values;
  const isChecked = (hasId(to) && !hasId(from)) || [message, publicKey, prehash, hash].some((v) => v !== undefined);
  if (isChecked && (message === undefined || publicKey === undefined))
    throw badArgument(
      'options must have message and publicKey to find the id for recovered or rsv, or to use hash or prehash; pass both',
    );
  const passes = isChecked && verifier(values);

  const field = signatureField(context, signature, from);
  if (!field) throw badSignature(context, from);
  // A byte for the id can make the array slow to allocate, so it has one only if that is needed.
  const start = Number(isChecked || hasId(from));
  const bytes = new Uint8Array(start + 2 * width);
  bytes.set(field, hasId(from) ? 0 : start);
  const halfBefore = (end: number): bigint => readNumber(bytes, start + end - 1, width, -1);
  const liftsToX = !hasId(from) || halfBefore(width) + BigInt(bytes[0] >> 1) * params.r < params.p;
  if (!isInRange(bytes, start, order) || !isInRange(bytes, start + width, order) || !liftsToX)
    throw badSignature(context, from);
  if (passes && !(hasId(from) ? passes(bytes) : findId(context, bytes, passes))) {
    throw new CurveError(
      'INVALID_SIGNATURE',
      'signature must be by options.publicKey on options.message; check them, and hash and prehash',
    );
  }

  const s = lowS && halfBefore(2 * width);
  if (s && 2n * s > params.r) {
    bytes.set(toBigEndian(params.r - s, width), start + width);
    bytes[0] ^= start;
  }
  const result = formatted(hasId(to) || !start ? bytes : bytes.slice(1), to);
  if (!result) throw idTooLarge();
  return result;
}
