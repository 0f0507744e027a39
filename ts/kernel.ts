/** Carries rows of byte arrays through the ABI's buffer, in as many calls as they take. No caller's code runs here. */
import { openPort } from '#backend';
import {
  bytesOf,
  type Fields,
  HEADER,
  HEADER_BYTES,
  hasSecret,
  MOST_ITEMS,
  type OperationName,
  type Operations,
  OUTCOME,
  type PairVariant,
  REQUEST_BYTES,
  RESPONSE_BYTES,
  RESPONSE_HEADER_BYTES,
  STATUS,
  STREAMED,
  WINDOW_BYTES,
} from './abi.ts';
import type { Module, Port } from './backend/port.ts';
import { checkAttached, lengthOf, stableView } from './bytes.ts';
import { CurveError, changed, reasonOf } from './errors.ts';
import type { Backend } from './types.ts';

/** An operation's input fields, in order. One that is left out is zero. */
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

const PLAIN: Variant = { flags: 0 };

interface Layout {
  readonly code: number;
  readonly fields: readonly { readonly name: string; readonly bytes: number; readonly isMessage: boolean }[];
  readonly inputBytes: number;
  readonly outputBytes: number;
  readonly secretOutput: boolean;
  readonly folds: boolean;
}

function layoutsOf(operations: Operations): Record<string, Layout> {
  const fieldsOf = (fields: Fields): Layout['fields'] =>
    Object.entries(fields).map(([name, [kind, bytes]]) => ({ name, bytes, isMessage: kind === 'message' }));
  const entries = Object.entries(operations).map(([name, { input, output, folds = false }], code) => [
    name,
    {
      code,
      fields: fieldsOf(input),
      inputBytes: bytesOf(input),
      outputBytes: bytesOf(output),
      secretOutput: hasSecret(output),
      folds,
    },
  ]);
  return Object.fromEntries(entries);
}

function checkLengths({ fields }: Layout, row: Row): WrongLength | undefined {
  for (let i = 0; i < row.length; i++) {
    const part = row[i];
    const { name, bytes, isMessage } = fields[i];
    if (part && !isMessage && lengthOf(part) !== bytes) return { field: name, expected: bytes, actual: lengthOf(part) };
  }
  return undefined;
}

function setWord(buffer: Uint8Array, offset: number, value: number): void {
  for (let i = 0; i < 4; i++) buffer[offset + i] = value >>> (8 * i);
}

/** One family's kernel, opened on first use. */
export class Kernel<Name extends string = OperationName> {
  readonly size: number;
  readonly variant: PairVariant;
  readonly #module: Module;
  #layouts: Record<string, Layout> | undefined;
  #port: Port | undefined;
  /** The running call's long messages, by item. */
  #streams: Uint8Array[] = [];

  constructor(module: Module) {
    this.size = module.size;
    this.variant = module.variant ?? {};
    this.#module = module;
  }

  get port(): Port {
    this.#port ??= openPort(this.#module, (item, block) => {
      const bytes = this.#streams[item].subarray(block * WINDOW_BYTES, (block + 1) * WINDOW_BYTES);
      this.port.buffer.set(bytes, REQUEST_BYTES + RESPONSE_BYTES);
      return bytes.length;
    });
    return this.#port;
  }

  backend(): Backend {
    return { ...this.port.backend };
  }

  #layout(name: Name): Layout {
    this.#layouts ??= layoutsOf(this.#module.operations(this.size, this.variant));
    return this.#layouts[name];
  }

  one(name: Name, row: Row, variant = PLAIN): Result {
    const layout = this.#layout(name);
    return (this.#module.padded ? undefined : checkLengths(layout, row)) ?? this.#call(layout, [row], variant)[0];
  }

  /** A result for each row. */
  each(name: Name, rows: readonly Row[], variant = PLAIN): Result[] {
    const layout = this.#layout(name);
    const problems = rows.map((row) => checkLengths(layout, row));
    const results = this.all(
      name,
      rows.filter((_, i) => !problems[i]),
      variant,
    );
    let next = 0;
    return problems.map((problem) => problem ?? results[next++]);
  }

  /** For rows of the right lengths. An operation that folds gives one result for each call that it takes. */
  all(name: Name, rows: readonly Row[], variant = PLAIN): Result[] {
    const results: Result[] = [];
    for (let start = 0; start < rows.length; start += MOST_ITEMS) {
      results.push(...this.#call(this.#layout(name), rows.slice(start, start + MOST_ITEMS), variant));
    }
    return results;
  }

  #call(layout: Layout, rows: readonly Row[], variant: Variant): Result[] {
    const { port } = this;
    try {
      this.#write(port.buffer, layout, rows, variant);
      const outcome = port.call();
      if (outcome !== OUTCOME.done) throw new Error(`outcome ${outcome}`);
      return this.#read(port.buffer, layout, layout.folds ? 1 : rows.length, variant.outputBytes);
    } catch (cause) {
      // First, since whatever broke the port, such as a full stack, may break the next line too.
      this.#port = undefined;
      port.buffer.fill(0);
      if (cause instanceof CurveError) {
        this.#port = port;
        throw cause;
      }
      throw new CurveError(
        'BACKEND_UNAVAILABLE',
        `the ${port.backend.kind} backend failed (${reasonOf(cause)}); the next call starts it again`,
        { cause },
      );
    } finally {
      if (this.#streams.length > 0) {
        this.#streams = [];
        port.buffer.fill(0, REQUEST_BYTES + RESPONSE_BYTES);
      }
    }
  }

  #write(buffer: Uint8Array, layout: Layout, rows: readonly Row[], { flags, context, curve = 0 }: Variant): void {
    let position = HEADER_BYTES;
    let end = position + rows.length * layout.inputBytes;
    if (context) {
      buffer.set(context, end);
      end += context.length;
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
          this.#streams[item] = stableView(name, part);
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
    setWord(buffer, 4 * HEADER.curve, curve);

    setWord(buffer, 4 * HEADER.length, end);
    setWord(buffer, 4 * HEADER.contextLength, context?.length ?? 0);
  }

  #read(buffer: Uint8Array, { outputBytes, secretOutput }: Layout, count: number, wanted = outputBytes): Result[] {
    const results: Result[] = [];
    const start = REQUEST_BYTES + RESPONSE_HEADER_BYTES;
    let position = start;
    for (let item = 0; item < count; item++, position += outputBytes) {
      const status = buffer[position++];
      results.push(status !== STATUS.ok ? status : outputBytes === 0 || buffer.slice(position, position + wanted));
    }
    if (secretOutput) buffer.fill(0, start, position);
    return results;
  }
}
