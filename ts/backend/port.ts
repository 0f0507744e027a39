import type { Operations, PairVariant } from '../abi.ts';
import type { Backend } from '../types.ts';

/** Puts a block of an item's message in the window, and returns its length. */
export type Pull = (item: number, block: number) => number;

/** One family's kernel, and the buffer that ts/abi.ts describes. */
export interface Port {
  readonly backend: Backend;
  readonly buffer: Uint8Array;
  /** Runs the request in the buffer, wipes it, and returns an `OUTCOME`. After it throws, the port is not used again. */
  call(): number;
  /** How many requests can run at once on other threads, if any can. */
  readonly threads?: number;
  /** Runs one there, from a buffer that has no window. `streams` must stay as they are until it is done. */
  start?(buffer: Uint8Array, streams: readonly Uint8Array[]): Promise<number>;
}

export interface Module {
  readonly name: string;
  /** Bytes in a coordinate. */
  readonly size: number;
  readonly variant?: PairVariant;
  /** Whether an array may be shorter than its field. The caller then checks lengths. */
  readonly padded?: true;
  operations(size: number, variant?: PairVariant): Operations;
  /** Its bytes; or, where the runtime compiles nothing from bytes, what it has compiled from a file. */
  wasm(): Uint8Array<ArrayBuffer> | WebAssembly.Module;
}
