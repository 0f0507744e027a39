/** One asynchronous call, from the copy of its inputs until it settles. Nothing here throws into the scheduler. */
import { Copies, isBytes } from '../bytes.ts';
import type { DigestPlan } from './digest.ts';
import type { Executor } from './executor.ts';
import type { OperationName } from './module.ts';
import type { Known, Layout, RequestOptions, Result, Row } from './records.ts';
import { Snapshot } from './snapshot.ts';

export interface Work<T> {
  readonly name: OperationName;
  readonly rows: readonly Row[];
  readonly options: RequestOptions;
  readonly known?: Known;
  /** `row` and `options` are those that ran. */
  finish(result: Result, row: Row, index: number, options: RequestOptions): T;
  /** How its messages can be hashed apart from the rest, if they can. */
  digest?(): DigestPlan | undefined;
}

export interface Progress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
  readonly pool?: Executor;
}

/** A promise's two functions. */
export type Ending<T> = readonly [resolve: (results: T[]) => void, reject: (error: unknown) => void];

/** Thousands may wait, so each holds little: the garbage collector's time is most of what a call costs. */
export class Job {
  readonly work: Work<unknown>;
  readonly #progress: Progress;
  readonly #results: unknown[];
  #lastSnapshot: Snapshot | undefined;
  readonly #copies = new Copies();
  /** What the kernels gave, to be wiped if the caller never gets it. */
  readonly #outputs: Uint8Array[] = [];
  #done = 0;
  #reported = 0;
  /** Rows that a request may still be reading. */
  #held = 0;
  #failure: { error: unknown; index: number } | undefined;
  #ending: Ending<unknown> | undefined;

  constructor(work: Work<unknown>, progress: Progress, ending: Ending<unknown>) {
    this.work = work;
    this.#progress = progress;
    this.#ending = ending;
    this.#results = new Array(work.rows.length);
  }

  copy(layout: Layout, indexes: readonly number[]): Snapshot {
    const rows = indexes.map((index) => this.work.rows[index]);
    this.#lastSnapshot = new Snapshot(layout, rows, this.#copies, this.#lastSnapshot);
    return this.#lastSnapshot;
  }

  get isOver(): boolean {
    try {
      const { signal } = this.#progress;
      if (signal?.aborted) this.#failure = { error: signal.reason, index: -1 };
    } catch (error) {
      this.fail(error);
    }
    return this.#failure !== undefined;
  }

  /** Of several bad items, the first is named, whichever thread finds one first. */
  fail(error: unknown, index = Infinity): void {
    if (!this.#failure || index < this.#failure.index) this.#failure = { error, index };
  }

  put(result: Result, row: Row, index: number, options: RequestOptions): void {
    if (isBytes(result)) this.#outputs.push(result);
    try {
      this.#results[index] = this.work.finish(result, row, index, options);
      this.#done++;
    } catch (error) {
      this.fail(error, index);
    }
  }

  hold(): void {
    this.#held++;
  }

  release(): void {
    this.#held--;
    try {
      if (this.#done > this.#reported && !this.isOver) {
        this.#reported = this.#done;
        const { onProgress } = this.#progress;
        onProgress?.(this.#done, this.#results.length);
      }
    } catch (error) {
      this.fail(error);
    }
    this.settle();
  }

  /** Only once no request can be reading its copies. */
  settle(): void {
    if (this.#held > 0 || !this.#ending || (!this.isOver && this.#done < this.#results.length)) return;
    const [resolve, reject] = this.#ending;
    this.#ending = undefined;
    if (!this.#failure) this.#outputs.length = 0;
    this.wipe();
    if (this.#failure) reject(this.#failure.error);
    else resolve(this.#results);
  }

  wipe(): void {
    for (let snapshot = this.#lastSnapshot; snapshot; snapshot = snapshot.previous) snapshot.wipe();
    for (const output of this.#outputs) output.fill(0);
    this.#copies.wipe();
  }
}
