/** One asynchronous call, from the copy of its inputs until it settles. Nothing here throws into the scheduler. */
import { Copies, isBytes } from '../bytes.ts';
import type { DigestPlan, Hashing } from './digest.ts';
import { noteEnd, noteStart } from './lone.ts';
import type { OperationName } from './module.ts';
import { type Progress, reporter, stoppedBy, whenStopped } from './progress.ts';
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

/** An abort, or the closing of a pool, ranks as a failure before the first item. */
const STOPPED = -1;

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
  #digests: Hashing[] | undefined;
  #done = 0;
  /** Rows that a request has taken, and not yet answered. */
  #held = 0;
  #isReadInPlace = false;
  /** This is set until `onProgress` has heard of the last item, and has finished. */
  #wakeReporter: (() => void) | undefined;
  #stopListening: (() => void) | undefined;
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

  /** The job wipes that digest when it ends. */
  own(digest: Hashing): void {
    this.#digests ??= [];
    this.#digests.push(digest);
  }

  /** The call itself runs this. `isReadInPlace` says that other threads read the copies, as the addon's do. */
  start(isReadInPlace: boolean): void {
    this.#isReadInPlace = isReadInPlace;
    this.#stopListening = whenStopped(this.#progress, () => this.settle());
    if (!globalThis.WITHOUT_ADDON) noteStart();
    if (this.#progress.onProgress && this.#results.length > 0) void this.#report();
  }

  /** Each `await` here resumes in the call's own AsyncLocalStorage context, whichever call's request woke it. */
  async #report(): Promise<void> {
    const report = reporter(this.#progress, (error) => this.abandon(error));
    const total = this.#results.length;
    let pending: Promise<void> | undefined;
    for (let reported = 0; reported < total; ) {
      await new Promise<void>((wake) => {
        this.#wakeReporter = wake;
      });
      if (this.isOver) break;
      if (this.#done > reported) pending = report(this.#done, total);
      reported = this.#done;
      if (!this.#ending) return;
    }
    await pending;
    this.#wakeReporter = undefined;
    this.settle();
  }

  get isOver(): boolean {
    try {
      const signal = stoppedBy(this.#progress);
      if (signal) this.fail(signal.reason, STOPPED);
    } catch (error) {
      this.fail(error);
    }
    return this.#failure !== undefined;
  }

  /** Of several bad items, the first is named, whichever thread finds one first. */
  fail(error: unknown, index = Infinity): void {
    if (!this.#failure || index < this.#failure.index) this.#failure = { error, index };
  }

  /** Fails the call from outside any request. */
  abandon(error: unknown): void {
    this.fail(error);
    this.settle();
  }

  put(result: Result, row: Row, index: number, options: RequestOptions): void {
    if (!this.#ending) return void (isBytes(result) && result.fill(0));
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
    this.#wakeReporter?.();
    this.settle();
  }

  /** Ends the call if it can. One that was stopped waits for no turn and no worker, only for the addon's threads. */
  settle(): void {
    if (!this.#ending) return;
    if (!this.isOver && (this.#done < this.#results.length || this.#wakeReporter)) return;
    if (this.#held > 0 && (this.#isReadInPlace || this.#failure?.index !== STOPPED)) return;
    const [resolve, reject] = this.#ending;
    this.#ending = undefined;
    if (!globalThis.WITHOUT_ADDON) noteEnd();
    if (!this.#failure) this.#outputs.length = 0;
    this.wipe();
    if (this.#failure) reject(this.#failure.error);
    else resolve(this.#results);
    this.#wakeReporter?.();
    this.#stopListening?.();
  }

  wipe(): void {
    for (let snapshot = this.#lastSnapshot; snapshot; snapshot = snapshot.previous) snapshot.wipe();
    for (const output of this.#outputs) output.fill(0);
    for (const digest of this.#digests ?? []) digest.wipe();
    this.#copies.wipe();
  }
}
