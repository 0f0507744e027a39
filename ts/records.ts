/** Rows of byte arrays, to and from the ABI's buffer. No caller's code runs here. */
import {
  bytesOf,
  HEADER,
  HEADER_BYTES,
  hasSecret,
  MOST_ITEMS,
  type Operation,
  REQUEST_BYTES,
  RESPONSE_HEADER_BYTES,
  STATUS,
  STREAMED,
} from './abi.ts';
import { checkAttached, lengthOf, stableView } from './bytes.ts';
import { changed } from './errors.ts';

/** An operation's input fields, in order; one that is left out is zero. After them may come its public key's table. */
export type Row = readonly (Uint8Array | undefined)[];

export interface WrongLength {
  readonly field: string;
  readonly expected: number;
  readonly actual: number;
}

/** The output's bytes (`true` if it has none), or a failed `STATUS`, or a field that never reached the kernel. */
export type Result = Uint8Array | true | number | WrongLength;

export interface Variant {
  readonly flags: number;
  readonly context?: Uint8Array;
  readonly curve?: number;
  /** How much of an output's record is wanted, if not all. */
  readonly outputBytes?: number;
}

export interface Layout {
  readonly code: number;
  readonly fields: readonly { readonly name: string; readonly bytes: number; readonly isMessage: boolean }[];
  readonly inputBytes: number;
  readonly outputBytes: number;
  readonly secretOutput: boolean;
  readonly folds?: true;
  /** Whether an array may be shorter than its field. */
  readonly padded?: true;
}

/** One call's worth of rows, which share their table if they have one. */
export interface Request {
  readonly layout: Layout;
  readonly rows: readonly Row[];
  readonly variant: Variant;
  readonly table?: Uint8Array;
}

export const layoutOf = ({ input, output, folds, padded }: Operation, code: number, allPadded?: true): Layout => ({
  code,
  fields: Object.entries(input).map(([name, [kind, bytes]]) => ({ name, bytes, isMessage: kind === 'message' })),
  inputBytes: bytesOf(input),
  outputBytes: bytesOf(output),
  secretOutput: hasSecret(output),
  folds,
  padded: padded ?? allPadded,
});

export function checkLengths({ fields, padded }: Layout, row: Row): WrongLength | undefined {
  for (let i = 0; !padded && i < fields.length; i++) {
    const part = row[i];
    const { name, bytes, isMessage } = fields[i];
    if (part && !isMessage && lengthOf(part) !== bytes) return { field: name, expected: bytes, actual: lengthOf(part) };
  }
  return undefined;
}

/** The rows that one request can take, by their indexes. */
export interface Chunk {
  readonly indexes: number[];
  readonly table?: Uint8Array;
}

/** By index, the results that need no kernel. */
export type Known = readonly (Uint8Array | undefined)[];

/**
 * A row that is known, or has the wrong lengths, is in no chunk, and is given to `settle`. A key's table is used if at
 * least `leastForTable` rows have it.
 */
export function chunksOf(
  layout: Layout,
  rows: readonly Row[],
  leastForTable: number,
  settle: (result: Result, index: number) => void,
  known: Known = [],
): Chunk[] {
  const chunks: Chunk[] = [];
  const filling = new Map<Uint8Array | undefined, Chunk>();
  const uses = new Map<Uint8Array, number>();
  if (leastForTable > 1 && leastForTable < Infinity)
    for (const { [layout.fields.length]: table } of rows) if (table) uses.set(table, (uses.get(table) ?? 0) + 1);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const result = known[index] ?? checkLengths(layout, row);
    if (result) {
      settle(result, index);
      continue;
    }
    const own = row[layout.fields.length];
    const table = own && (uses.get(own) ?? 1) >= leastForTable ? own : undefined;
    let chunk = filling.get(table);
    // A table leaves room for a quarter of the largest records.
    if (!chunk || chunk.indexes.length === (table ? MOST_ITEMS / 4 : MOST_ITEMS)) {
      chunk = { indexes: [], table };
      filling.set(table, chunk);
      chunks.push(chunk);
    }
    chunk.indexes.push(index);
  }
  return chunks;
}

function setWord(buffer: Uint8Array, offset: number, value: number): void {
  for (let i = 0; i < 4; i++) buffer[offset + i] = value >>> (8 * i);
}

/** A message that does not fit goes into `streams`, at its item's index. */
export function writeRequest(
  buffer: Uint8Array,
  { layout, rows, variant, table }: Request,
  streams: Uint8Array[],
): void {
  const { flags, context, curve = 0 } = variant;
  let position = HEADER_BYTES;
  let end = position + rows.length * layout.inputBytes;
  if (context) {
    buffer.set(context, end);
    end += context.length;
  }
  if (table) {
    buffer.set(table, end);
    end += table.length;
  }
  for (let item = 0; item < rows.length; item++) {
    for (let i = 0; i < layout.fields.length; i++) {
      const { name, bytes, isMessage } = layout.fields[i];
      const part = rows[item][i];
      const start = position;
      position += bytes;
      if (!part) continue;
      const length = isMessage ? lengthOf(part) : Math.min(lengthOf(part), bytes);
      if (isMessage && length > REQUEST_BYTES - end) {
        streams[item] = stableView(name, part);
        setWord(buffer, start, STREAMED);
        continue;
      }
      if (length === 0) checkAttached(name, part);
      buffer.set(part, isMessage ? end : start);
      // Another thread can grow a shared buffer, and the copy would then have run past its place.
      if (lengthOf(part) !== length) throw changed(name);
      if (!isMessage) continue;
      setWord(buffer, start, end);
      setWord(buffer, start + 4, length);
      end += length;
    }
  }
  setWord(buffer, 4 * HEADER.operation, layout.code);
  setWord(buffer, 4 * HEADER.count, rows.length);
  setWord(buffer, 4 * HEADER.flags, flags);
  setWord(buffer, 4 * HEADER.length, end);
  setWord(buffer, 4 * HEADER.contextLength, context?.length ?? 0);
  setWord(buffer, 4 * HEADER.curve, curve);
  setWord(buffer, 4 * HEADER.tableLength, table?.length ?? 0);
}

export function readResponse(buffer: Uint8Array, { layout, rows, variant }: Request): Result[] {
  const { outputBytes, secretOutput, folds } = layout;
  const wanted = variant.outputBytes ?? outputBytes;
  const results: Result[] = [];
  const start = REQUEST_BYTES + RESPONSE_HEADER_BYTES;
  let position = start;
  for (let item = folds ? 1 : rows.length; item > 0; item--, position += outputBytes) {
    const status = buffer[position++];
    results.push(status !== STATUS.ok ? status : outputBytes === 0 || buffer.slice(position, position + wanted));
  }
  if (secretOutput) buffer.fill(0, start, position);
  return results;
}
