/** The three formats of an ECDSA signature. Signatures are public. */

import { checkBytes, fromBigEndian, lengthOf, sameBytes, toBigEndian } from '../bytes.ts';
import { readBoolean, readChoice, readOptions } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { CurveError } from '../errors.ts';
import type { SignatureFormat } from '../types.ts';

export const FORMATS: readonly SignatureFormat[] = ['compact', 'der', 'recovered'];

const SEQUENCE = 0x30;
const INTEGER = 0x02;
/** Starts a length from 128 to 255; no signature is longer. */
const ONE_MORE_BYTE = 0x81;

/** Byte by byte: a view or a spread of so short an array costs more than all the rest. */
export function toDer(compact: Uint8Array): Uint8Array {
  const width = compact.length / 2;
  const body: number[] = [];
  for (const end of [width, 2 * width]) {
    let start = end - width;
    while (start < end - 1 && compact[start] === 0) start++;
    if (compact[start] < 0x80) body.push(INTEGER, end - start);
    else body.push(INTEGER, end - start + 1, 0);
    while (start < end) body.push(compact[start++]);
  }
  const header = body.length < 0x80 ? [SEQUENCE, body.length] : [SEQUENCE, ONE_MORE_BYTE, body.length];
  return new Uint8Array(header.concat(body));
}

/** Reads loosely and then encodes again, so that only the one minimal encoding passes. */
function fromDer(signature: Uint8Array, width: number): Uint8Array | undefined {
  const length = lengthOf(signature);
  if (length < 8 || length > 2 * width + 9) return undefined;
  const der = new Uint8Array(signature);
  const compact = new Uint8Array(2 * width);
  let position = der[1] === ONE_MORE_BYTE ? 3 : 2;
  for (const end of [width, 2 * width]) {
    const digits = der[position + 1] ?? 0;
    position += 2 + digits;
    for (let i = Math.min(digits, width); i > 0; i--) compact[end - i] = der[position - i];
  }
  const minimal = toDer(compact);
  return minimal.length === der.length && sameBytes(minimal, der) ? compact : undefined;
}

/** As the kernel takes it: r and s, after the id if the format has one. Nothing, if it is not in this format. */
export function signatureField(
  { scalarBytes }: CurveContext,
  signature: unknown,
  format: SignatureFormat,
): Uint8Array | undefined {
  const bytes = checkBytes('signature', signature);
  if (format === 'der') return fromDer(bytes, scalarBytes);
  return lengthOf(bytes) === 2 * scalarBytes + Number(format === 'recovered') ? bytes : undefined;
}

export function badSignature({ scalarBytes }: CurveContext, format: SignatureFormat, more = ''): CurveError {
  const shape = {
    compact: `${2 * scalarBytes} bytes`,
    der: 'strict DER',
    recovered: `${2 * scalarBytes + 1} bytes, id first`,
  };
  const expected = `${shape[format]}, with both halves from 1 to r - 1${more}`;
  return new CurveError('INVALID_SIGNATURE', `signature must be ${expected}; check its format and its curve`);
}

export function convertSignature(context: CurveContext, signature: unknown, options: unknown): Uint8Array {
  const { scalarBytes: width, params } = context;
  const values = readOptions(options, ['from', 'to', 'lowS']);
  const [from, to] = [readChoice('options.from', values.from, FORMATS), readChoice('options.to', values.to, FORMATS)];
  const lowS = readBoolean('options.lowS', values.lowS);
  if (to === 'recovered' && from !== 'recovered') {
    throw new CurveError(
      'INVALID_ARGUMENT',
      `options.to must not be recovered: ${from} has no id; sign in that format`,
    );
  }
  const field = signatureField(context, signature, from);
  if (!field) throw badSignature(context, from);
  const bytes = new Uint8Array(field);
  const compact = bytes.subarray(-2 * width);
  const [r, s] = [0, width].map((start) => fromBigEndian(compact.subarray(start, start + width)));
  const liftsToX = from !== 'recovered' || r + BigInt(bytes[0] >> 1) * params.r < params.p;
  if ([r, s].some((half) => half === 0n || half >= params.r) || !liftsToX) throw badSignature(context, from);
  if (lowS && 2n * s > params.r) {
    compact.set(toBigEndian(params.r - s, width), width);
    if (from === 'recovered') bytes[0] ^= 1;
  }
  return to === 'der' ? toDer(compact) : to === 'compact' ? compact.slice() : bytes;
}
