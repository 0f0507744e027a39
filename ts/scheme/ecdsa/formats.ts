/** The formats of an ECDSA signature. Signatures are public. */

import { checkBytes, lengthOf } from '../../bytes.ts';
import { readChoice } from '../../call/arguments.ts';
import type { CurveContext } from '../../call/context.ts';
import { badArgument, CurveError } from '../../errors.ts';
import type { Bytes, SignatureFormat } from '../../types.ts';

export const FORMATS: readonly SignatureFormat[] = ['compact', 'der', 'recovered', 'rsv'];

/** What Ethereum adds to a recovery id, to make v. */
const V_OFFSET = 27;

const SEQUENCE = 0x30;
const INTEGER = 0x02;
/** Starts a length from 128 to 255; no signature is longer. */
const ONE_MORE_BYTE = 0x81;

/** One array serves every signature, since a new one, or a view, costs more than all the rest. */
const END = 258;
const written = /* @__PURE__ */ new Uint8Array(END);

/** Writes backwards from the end of `written`. */
export function toDer(compact: Uint8Array): Bytes {
  const width = compact.length / 2;
  let position = END;
  for (let end = 2 * width; end > 0; end -= width) {
    const after = position;
    let start = end - width;
    while (start < end - 1 && compact[start] === 0) start++;
    for (let i = end; i > start; ) written[--position] = compact[--i];
    if (written[position] >= 0x80) written[--position] = 0;
    const digits = after - position;
    written[--position] = digits;
    written[--position] = INTEGER;
  }
  const length = END - position;
  written[--position] = length;
  if (length >= 0x80) written[--position] = ONE_MORE_BYTE;
  written[--position] = SEQUENCE;
  return written.slice(position);
}

/** Reads into `compact`, which is blank. Only the one minimal encoding passes. */
export function fromDer(der: Uint8Array, compact: Uint8Array): Uint8Array | undefined {
  const width = compact.length / 2;
  const head = der[1] === ONE_MORE_BYTE ? 3 : 2;
  let position = head;
  for (let end = width; end <= 2 * width; end += width) {
    const size = der[position + 1];
    // A leading zero may stand only before a top bit, which would otherwise be a sign.
    const isPadded = der[position + 2] === 0 && size > 1;
    const digits = size - Number(isPadded);
    const hasTopBit = der[position + 2 + Number(isPadded)] >= 0x80;
    if (der[position] !== INTEGER || !(digits > 0 && digits <= width) || hasTopBit !== isPadded) return undefined;
    position += 2 + size;
    for (let i = digits; i > 0; i--) compact[end - i] = der[position - i];
  }
  const length = position - head;
  const isFramed = der[0] === SEQUENCE && der[head - 1] === length && head === (length < 0x80 ? 2 : 3);
  return isFramed && position === lengthOf(der) ? compact : undefined;
}

export const hasId = (format: SignatureFormat): boolean => format === 'recovered' || format === 'rsv';

/** With a cofactor, many signatures have an id that `rsv` cannot hold. */
export function readFormat(
  { params }: CurveContext,
  name: string,
  value: unknown,
  formats = FORMATS,
  usual?: SignatureFormat,
): SignatureFormat {
  const format = readChoice(name, value, formats, usual);
  if (format !== 'rsv' || params.h === 1n) return format;
  throw badArgument(`${name} must not be rsv on a curve with a cofactor; use recovered`);
}

function fromRsv(signature: Uint8Array): Uint8Array | undefined {
  const bytes = new Uint8Array(signature);
  const v = bytes[bytes.length - 1];
  bytes.copyWithin(1, 0)[0] = v < V_OFFSET ? v : v - V_OFFSET;
  return bytes[0] < 2 ? bytes : undefined;
}

/** Gives r and s as the kernel takes them, after the id if the format has one; or nothing, if that is not the format. */
export function signatureField({ scalarBytes }: CurveContext, signature: unknown, format: SignatureFormat) {
  const bytes = checkBytes('signature', signature);
  if (format === 'der') return fromDer(bytes, new Uint8Array(2 * scalarBytes));
  if (lengthOf(bytes) !== 2 * scalarBytes + Number(hasId(format))) return undefined;
  return format === 'rsv' ? fromRsv(bytes) : bytes;
}

/** Does the reverse, and may reuse `field`. It gives nothing if the format cannot hold the id. */
export function formatted(field: Bytes, format: SignatureFormat): Bytes | undefined {
  if (format !== 'rsv') return format === 'der' ? toDer(field) : field;
  const id = field[0];
  field.copyWithin(0, 1)[field.length - 1] = V_OFFSET + id;
  return id < 2 ? field : undefined;
}

export const idTooLarge = (): CurveError =>
  new CurveError('INVALID_SIGNATURE', 'signature has a recovery id above 1, which rsv cannot hold; use recovered');

export function badSignature({ scalarBytes }: CurveContext, format: SignatureFormat, more = ''): CurveError {
  const shape = {
    compact: `${2 * scalarBytes} bytes`,
    der: 'strict DER',
    recovered: `${2 * scalarBytes + 1} bytes, id first (or last, as format: 'rsv')`,
    rsv: `${2 * scalarBytes + 1} bytes, the last 0, 1, 27 or 28`,
  };
  const expected = `${shape[format]}, with both halves from 1 to r - 1${more}`;
  return new CurveError('INVALID_SIGNATURE', `signature must be ${expected}; check its format and its curve`);
}
