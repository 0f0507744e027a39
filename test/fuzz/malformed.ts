/** Requests that no sound host would send. */
import {
  bytesOf,
  HANDLE_BYTES,
  HASH,
  HEADER_BYTES,
  isMessage,
  KNOWN_FLAGS,
  MOST_ITEMS,
  MOST_TABLE_BYTES,
  MOST_TABLES,
  REQUEST_BYTES,
  STREAMED,
  smallTableBytes,
} from '../../native/abi/frame.ts';
import { singlesOf } from '../native/case-lists.ts';
import { requestOf } from '../native/cases.ts';
import { encodeRequest, operationIn, operationsIn, type Request, withHeader, words } from '../native/request.ts';
import { type Slot, slotsOf } from '../native/slots.ts';
import type { Draw } from '../native/source.ts';

const LARGEST_WORD = 0xffffffff;

function curveFlaws({ family, descriptor }: Slot, valid: Request): Record<string, Request> {
  const withContext = (contextLength: number): Request => withHeader(valid, { contextLength, length: REQUEST_BYTES });
  return {
    'the curve after the last': withHeader(valid, { curve: slotsOf(family).length }),
    'the largest curve': withHeader(valid, { curve: LARGEST_WORD }),
    ...(descriptor && {
      'no descriptor': withContext(0),
      'a descriptor cut short': withContext(descriptor.length - 1),
      'a descriptor with a word too many': withContext(descriptor.length + 8),
    }),
  };
}

/** Each is a valid request with one thing wrong, and must be refused as a whole. */
export function malformedRequests(slot: Slot, name: string): Record<string, Request> {
  const { family } = slot;
  const valid = requestOf(singlesOf(slot, name)[0]);
  const { input, hashes } = operationIn(family, name);
  const frame = HEADER_BYTES + bytesOf(input);
  const requests: Record<string, Request> = {
    'the next operation code': withHeader(valid, { operation: operationsIn(family).length }),
    'the largest operation code': withHeader(valid, { operation: LARGEST_WORD }),
    'a hash that it does not take': withHeader(valid, { hash: Math.max(...Object.values(HASH)) + 1 }),
    'a hash whose bit wraps around': withHeader(valid, { hash: 32 + (hashes ? HASH[hashes[0]] : 0) }),
    ...(hashes && { 'no hash': withHeader(valid, { hash: 0 }) }),
    'a flag that has no name': withHeader(valid, { flags: 2 ** 31 }),
    'no items': withHeader(valid, { count: 0 }),
    'one item too many': withHeader(valid, { count: MOST_ITEMS + 1, length: REQUEST_BYTES }),
    'a count whose bytes wrap around': withHeader(valid, { count: Math.ceil(2 ** 32 / bytesOf(input)) }),
    'no length': withHeader(valid, { length: 0 }),
    'a record cut short': withHeader(valid, { length: frame - 1 }),
    'a length past the request': withHeader(valid, { length: REQUEST_BYTES + 1 }),
    'the largest length': withHeader(valid, { length: LARGEST_WORD }),
    'a context past the length': withHeader(valid, { contextLength: 1, length: frame }),
    'the largest context': withHeader(valid, { contextLength: LARGEST_WORD }),
    'a handle past the length': withHeader(valid, { tableLength: HANDLE_BYTES, length: frame }),
    'part of a handle': withHeader(valid, { tableLength: HANDLE_BYTES - 1, length: REQUEST_BYTES }),
    'a handle too many': withHeader(valid, { tableLength: 2 * HANDLE_BYTES, length: REQUEST_BYTES }),
    'the most handles': withHeader(valid, { tableLength: LARGEST_WORD }),
    ...(family.kind === 'edwards'
      ? { 'a context of 256 bytes': withHeader(valid, { contextLength: 256, length: REQUEST_BYTES }) }
      : curveFlaws(slot, valid)),
  };

  let position = HEADER_BYTES;
  for (const field of Object.values(input)) {
    const spans = [
      [REQUEST_BYTES, 1],
      [REQUEST_BYTES + 1, 0],
      [frame, LARGEST_WORD],
      [STREAMED - 1, 2],
    ];
    for (const span of isMessage(field) ? spans : []) {
      const request = withHeader(valid, { length: REQUEST_BYTES });
      request.bytes.set(words(...span), position);
      requests[`a message at ${span[0]} of ${span[1]} bytes`] = request;
    }
    position += field[1];
  }
  return requests;
}

/** A sound frame around arbitrary fields, the trusted ones too. Any answer will do. */
export function garbageRequest(slot: Slot, name: string, count: number, draw: Draw): Request {
  const fields = Object.entries(operationIn(slot.family, name).input);
  const items = Array.from({ length: count }, () =>
    Object.fromEntries(fields.map(([field, [, bytes]]) => [field, draw(bytes)])),
  );
  // Slots and serial numbers collide, and both slots and sizes fall on either side of each limit.
  const small = smallTableBytes(slot.family);
  const oneOf = (...values: number[]): number => values[draw(1)[0] % values.length];
  const handle = (): Buffer =>
    words(
      oneOf(0, 0, 1, 70, MOST_TABLES, LARGEST_WORD),
      oneOf(0, 1),
      oneOf(0, 1, small - 1, small, small, small + 1, 4 * small, MOST_TABLE_BYTES, LARGEST_WORD),
    );
  const hasHandles = operationIn(slot.family, name).tables && draw(1)[0] % 2;
  const table = hasHandles ? Buffer.concat(items.map(handle)) : undefined;
  return encodeRequest(slot, name, items, { flags: Buffer.from(draw(4)).readUInt32LE() & KNOWN_FLAGS, table });
}
