/** What a backend gives a FamilyModule, where requests run, and how a backend's failures are told. */
import { type FamilyShape, REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../../native/abi/frame.ts';
import type { Outline } from '../../../native/abi/outline.ts';
import { CurveError, reasonOf } from '../../errors.ts';
import type { Backend } from '../../types.ts';
import type { Request, Result } from '../records.ts';

/** The places where a backend keeps keys' tables. */
export interface Slots {
  /** How many have been given out, and those of them that have come back. */
  count: number;
  readonly free: number[];
  /** The memory that earned tables have left in free slots, and that the backend could not give back. */
  idleBytes: number;
  /** Gives back the memory of a slot that has just become free, or else counts `earnedBytes` as idle. */
  release(slot: number, earnedBytes: number): void;
}

/** One family's running code, and the buffer that native/abi/frame.ts describes. */
export interface BackendInstance {
  readonly backend: Backend;
  /** In wasm, a call may replace this. */
  readonly buffer: Uint8Array;
  /** These are the request's messages that did not fit in the buffer, by item. */
  streams: Uint8Array[];
  readonly slots: Slots;
  /** Runs the request in the buffer, wipes it, and returns an `OUTCOME`. After it throws, the instance is not used again. */
  call(): number;
  /** Whether an engine has failed its self-test since this was opened. It then answers nothing, and another must be. */
  isStale?(): boolean;
  /** The addon's threads. */
  readonly executor?: Executor;
  /** The wasm module, which a pool's workers can share. */
  readonly compiled?: WebAssembly.Module;
}

/** A family's operations, or one of its optional parts. */
export interface ModuleSource {
  /** The family's, by which the addon knows it. */
  readonly name: string;
  /** `hash` is the number of the family's first. */
  readonly shape: Omit<FamilyShape, 'hashes'> & { readonly hash: number };
  readonly operations: Readonly<Record<string, Outline>>;
  /** Its bytes; or, where the runtime compiles nothing from bytes, what it has compiled from a file. */
  wasm(): Uint8Array<ArrayBuffer> | WebAssembly.Module;
}

/** Executors and keys' tables need only this much of a `FamilyModule`. */
export interface Module {
  readonly source: ModuleSource;
  /** Reading this starts a backend, if none is running. */
  readonly instance: BackendInstance;
  /** Runs one request on the calling thread. */
  call(request: Request): Result[];
}

/** An executor runs the scheduler's requests: on the addon's threads, on a pool's workers, or on the calling thread. */
export interface Executor {
  /** It takes this many requests at once. */
  readonly concurrency: number;
  /** This is true if its requests run on the calling thread. */
  readonly isInline?: boolean;
  /** This many threads each need a copy of a key's table, if they do not share one. */
  readonly copies?: number;
  /** A pool's `close` aborts this, which stops its calls on either backend. */
  readonly closed?: AbortSignal;
  /** Runs `step`, which makes one request, when there is room for it, and never before this returns. */
  turn(step: () => Promise<void> | undefined): Promise<void>;
  /** Says how many rows the next request should have, of the `rows` with this key that wait or run. */
  size(costKey: string, rows: number): number;
  /** Gives nothing if it has just become inline, so that the rows must be gathered again, in smaller requests. */
  run(module: Module, request: Request, costKey: string): Promise<Result[] | undefined> | Result[];
}

/** Gives one thread's share of the rows, as a whole number of the widest vectors. */
export const shareOf = (rows: number, threads: number): number => 8 * Math.ceil(rows / threads / 8);

/** Puts a block of an item's message in the window, and returns its length. */
export function fillWindow({ buffer, streams }: BackendInstance, item: number, block: number): number {
  const bytes = streams[item].subarray(block * WINDOW_BYTES, (block + 1) * WINDOW_BYTES);
  buffer.set(bytes, REQUEST_BYTES + RESPONSE_BYTES);
  return bytes.length;
}

/** Like an exit code, an `OUTCOME` is zero if the request was done. */
export function checkOutcome(outcome: number): void {
  if (outcome !== 0) throw new Error(`outcome ${outcome}`);
}

export const failureOf = ({ backend }: BackendInstance, cause: unknown): CurveError =>
  cause instanceof CurveError
    ? cause
    : new CurveError(
        'BACKEND_UNAVAILABLE',
        `the ${backend.kind} backend failed (${reasonOf(cause)}); the next call starts it again`,
        { cause },
      );
