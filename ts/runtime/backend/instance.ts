/** What a backend gives a FamilyModule, and how its failures are told. */
import { type FamilyShape, OUTCOME } from '../../../native/abi/frame.ts';
import type { Outline } from '../../../native/abi/outline.ts';
import { CurveError, reasonOf } from '../../errors.ts';
import type { Backend } from '../../types.ts';
import type { Executor } from '../executor.ts';

/** Puts a block of an item's message in the window, and returns its length. */
export type Pull = (item: number, block: number) => number;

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

export function checkOutcome(outcome: number): void {
  if (outcome !== OUTCOME.done) throw new Error(`outcome ${outcome}`);
}

export const failureOf = ({ backend }: BackendInstance, cause: unknown): CurveError =>
  cause instanceof CurveError
    ? cause
    : new CurveError(
        'BACKEND_UNAVAILABLE',
        `the ${backend.kind} backend failed (${reasonOf(cause)}); the next call starts it again`,
        { cause },
      );
