/** What a backend gives the kernel, and how its failures are told. */
import { type Operations, OUTCOME, type PairVariant } from '../abi.ts';
import { CurveError, reasonOf } from '../errors.ts';
import type { Request, Result } from '../records.ts';
import type { Backend } from '../types.ts';

/** Puts a block of an item's message in the window, and returns its length. */
export type Pull = (item: number, block: number) => number;

/** One family's kernel, and the buffer that ts/abi.ts describes. */
export interface Port {
  readonly backend: Backend;
  readonly buffer: Uint8Array;
  /** Runs the request in the buffer, wipes it, and returns an `OUTCOME`. After it throws, the port is not used again. */
  call(): number;
  /** Shares out that many rows, where there are other threads. */
  onThreads?(total: number): Runner[];
}

/** Runs an asynchronous call's requests, one at a time, and says how many rows the next should have. */
export interface Runner {
  size: number;
  run(request: Request): Promise<Result[]>;
}

/** A runner's size is a whole number of vectors, where it can be. */
export const LANES = 8;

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

export function checkOutcome(outcome: number): void {
  if (outcome !== OUTCOME.done) throw new Error(`outcome ${outcome}`);
}

export const failureOf = ({ backend }: Port, cause: unknown): CurveError =>
  cause instanceof CurveError
    ? cause
    : new CurveError(
        'BACKEND_UNAVAILABLE',
        `the ${backend.kind} backend failed (${reasonOf(cause)}); the next call starts it again`,
        { cause },
      );
