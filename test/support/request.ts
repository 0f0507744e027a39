/** Writes and reads the ABI's buffer directly, for requests that the public API never makes. */
import type { PairFamily } from '../../native/generator/curves.ts';
import {
  bytesOf,
  HEADER,
  HEADER_BYTES,
  type OperationName,
  operationsOf,
  REQUEST_BYTES,
  RESPONSE_HEADER_BYTES,
} from '../../ts/abi.ts';
import { range } from './bytes.ts';

type Header = Partial<Record<keyof typeof HEADER, number>>;

/** A record is its fields by name; one that is left out is zero. `overrides` replaces words of the true header. */
export function writeRequest(
  buffer: Uint8Array,
  { size, variant }: PairFamily,
  name: OperationName,
  records: readonly Record<string, Uint8Array>[],
  overrides: Header = {},
): void {
  const operations = operationsOf(size, variant);
  let length = HEADER_BYTES;
  buffer.fill(0, 0, REQUEST_BYTES);
  for (const record of records) {
    for (const [field, [, bytes]] of Object.entries(operations[name].input)) {
      if (record[field]) buffer.set(record[field], length);
      length += bytes;
    }
  }
  const header = { operation: Object.keys(operations).indexOf(name), count: records.length, length, ...overrides };
  const words = new DataView(buffer.buffer, buffer.byteOffset);
  for (const [word, value] of Object.entries(header)) words.setUint32(4 * HEADER[word], value, true);
}

/** Each item's output, or null if its status is a failure. */
export function readResponse(buffer: Uint8Array, { size, variant }: PairFamily, name: OperationName, count: number) {
  const stride = 1 + bytesOf(operationsOf(size, variant)[name].output);
  return range(count).map((i) => {
    const start = REQUEST_BYTES + RESPONSE_HEADER_BYTES + i * stride;
    return buffer[start] === 0 ? buffer.slice(start + 1, start + stride) : null;
  });
}
