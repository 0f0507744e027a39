/** Requests that no sound host would send. */
import type { Family } from '../../native/generator/curves.ts';
import { bytesOf, HEADER_BYTES, MOST_ITEMS, type OperationName, REQUEST_BYTES, STREAMED } from '../../ts/abi.ts';
import { requestOf } from '../native/cases.ts';
import { encodeRequest, operationIn, operationsIn, type Request, withHeader, words } from '../native/request.ts';
import type { Draw } from '../native/samples.ts';

const LARGEST_WORD = 0xffffffff;

/** Each is a valid request with one thing wrong, and must be refused as a whole. */
export function malformedRequests(family: Family, name: OperationName): Record<string, Request> {
  const valid = requestOf({ family, name, flags: 0, count: 1, keys: 'raw' });
  const { input } = operationIn(family, name);
  const frame = HEADER_BYTES + bytesOf(input);
  const requests: Record<string, Request> = {
    'the next operation code': withHeader(valid, { operation: operationsIn(family).length }),
    'the largest operation code': withHeader(valid, { operation: LARGEST_WORD }),
    'no items': withHeader(valid, { count: 0 }),
    'one item too many': withHeader(valid, { count: MOST_ITEMS + 1, length: REQUEST_BYTES }),
    'a count whose bytes wrap around': withHeader(valid, { count: Math.ceil(2 ** 32 / bytesOf(input)) }),
    'no length': withHeader(valid, { length: 0 }),
    'a record cut short': withHeader(valid, { length: frame - 1 }),
    'a length past the request': withHeader(valid, { length: REQUEST_BYTES + 1 }),
    'the largest length': withHeader(valid, { length: LARGEST_WORD }),
    'a context past the length': withHeader(valid, { contextLength: 1, length: frame }),
    'a context of 256 bytes': withHeader(valid, { contextLength: 256, length: REQUEST_BYTES }),
    'the largest context': withHeader(valid, { contextLength: LARGEST_WORD }),
  };

  let position = HEADER_BYTES;
  for (const [kind, bytes] of Object.values(input)) {
    const spans = [
      [REQUEST_BYTES, 1],
      [REQUEST_BYTES + 1, 0],
      [frame, LARGEST_WORD],
      [STREAMED - 1, 2],
    ];
    for (const span of kind === 'message' ? spans : []) {
      const request = withHeader(valid, { length: REQUEST_BYTES });
      request.bytes.set(words(...span), position);
      requests[`a message at ${span[0]} of ${span[1]} bytes`] = request;
    }
    position += bytes;
  }
  return requests;
}

/** A sound frame around arbitrary fields, the trusted ones too. Any answer will do. */
export function garbageRequest(family: Family, name: OperationName, count: number, draw: Draw): Request {
  const fields = Object.entries(operationIn(family, name).input);
  const items = Array.from({ length: count }, () =>
    Object.fromEntries(fields.map(([field, [, bytes]]) => [field, draw(bytes)])),
  );
  return encodeRequest(family, name, items, { flags: draw(1)[0] });
}
