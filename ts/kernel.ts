/** One family's kernel, opened on first use. No caller's code runs here. */
import { openPort } from '#backend';
import { type OperationName, type PairVariant, REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from './abi.ts';
import { checkOutcome, failureOf, type Module, type Port } from './backend/port.ts';
import { CurveError } from './errors.ts';
import {
  type Chunk,
  checkLengths,
  chunksOf,
  type Known,
  type Layout,
  layoutOf,
  type Request,
  type Result,
  type Row,
  readResponse,
  type Variant,
  writeRequest,
} from './records.ts';
import type { Backend } from './types.ts';

export const PLAIN: Variant = { flags: 0 };

/** From this many items, eight lanes without the keys' tables beat one at a time with them. */
const LEAST_ITEMS_TO_SKIP_TABLES = 16;
/** Each table makes a request of its own, and sending one to a thread costs what this many items save by it. */
const LEAST_ITEMS_FOR_A_TASK = 4;

export class Kernel<Name extends string = OperationName> {
  readonly size: number;
  readonly variant: PairVariant;
  readonly #module: Module;
  readonly #layouts: Record<string, Layout> = Object.create(null);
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

  layout(name: Name): Layout {
    if (!this.#layouts[name]) {
      const operations = this.#module.operations(this.size, this.variant);
      this.#layouts[name] = layoutOf(operations[name], Object.keys(operations).indexOf(name), this.#module.padded);
    }
    return this.#layouts[name];
  }

  one(name: Name, row: Row, variant = PLAIN): Result {
    const layout = this.layout(name);
    return (
      checkLengths(layout, row) ?? this.call({ layout, rows: [row], variant, table: row[layout.fields.length] })[0]
    );
  }

  chunks(
    layout: Layout,
    rows: readonly Row[],
    { known, inBackground }: { known?: Known; inBackground?: boolean },
    settle: (result: Result, index: number) => void,
  ): Chunk[] {
    if (rows.length < LEAST_ITEMS_TO_SKIP_TABLES) return chunksOf(layout, rows, 1, settle, known);
    const { backend, onThreads } = this.port;
    const least = inBackground && onThreads ? LEAST_ITEMS_FOR_A_TASK : 1;
    return chunksOf(layout, rows, backend.kernel === 'ifma' ? Infinity : least, settle, known);
  }

  /** A result for each row; or, if the operation folds and the rows have the right lengths, one for each call. */
  each(name: Name, rows: readonly Row[], variant = PLAIN, known?: Known): Result[] {
    const layout = this.layout(name);
    const results: Result[] = layout.folds ? [] : new Array(rows.length);
    const put = (result: Result, index: number): void => {
      results[layout.folds ? results.length : index] = result;
    };
    for (const { indexes, table } of this.chunks(layout, rows, { known }, put)) {
      const answers = this.call({ layout, rows: indexes.map((index) => rows[index]), variant, table });
      for (let i = 0; i < answers.length; i++) put(answers[i], indexes[i]);
    }
    return results;
  }

  call(request: Request): Result[] {
    const { port } = this;
    try {
      writeRequest(port.buffer, request, this.#streams);
      checkOutcome(port.call());
      return readResponse(port.buffer, request);
    } catch (cause) {
      // First, since whatever broke the port, such as a full stack, may break the next line too.
      this.#port = undefined;
      port.buffer.fill(0);
      if (cause instanceof CurveError) this.#port = port;
      throw failureOf(port, cause);
    } finally {
      if (this.#streams.length > 0) {
        this.#streams = [];
        port.buffer.fill(0, REQUEST_BYTES + RESPONSE_BYTES);
      }
    }
  }
}
