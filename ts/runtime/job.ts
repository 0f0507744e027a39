/** A job is one asynchronous call, from the copy of its inputs until it settles. Nothing here throws into the scheduler. */
import { Copies, isBytes } from '../bytes.ts';
import type { DigestPlan } from './digest.ts';
import { noteEnd, noteStart } from './lone.ts';
import type { FamilyModule, OperationName } from './module.ts';
import { type Progress, reporter, stoppedBy, whenStopped } from './progress.ts';
import type { RequestOptions, Result, Row } from './records.ts';

/** All single calls of one definition share this, and so do all its batches. So a job needs no closure of its own. */
export interface Procedure<Settings = unknown> {
  readonly module: FamilyModule;
  readonly name: OperationName;
  /** A single call resolves with its one value, and a batch with a list. */
  readonly isSingle: boolean;
  /** Says how a message can be hashed apart from the rest of its row, if it can. */
  digest?(options: RequestOptions): DigestPlan | undefined;
  /** Gives the caller's value for a result, or throws. `row` and `options` are those that ran. */
  finish(result: Result, row: Row, settings: Settings, options: RequestOptions, index: number): unknown;
}

/** This is a call whose arguments have been read. Its rows are still the caller's own arrays. */
export interface Work<Settings = unknown> {
  readonly procedure: Procedure<Settings>;
  readonly rows: readonly Row[];
  readonly settings: Settings;
  readonly options: RequestOptions;
}

/** A job keeps what it must wipe in a chain of these, which is smaller than an array. */
type Owned = { readonly secret: { wipe(): void }; readonly earlier?: Owned };

/** An abort, or the closing of a pool, ranks as a failure before the first item. */
const STOPPED = -1;

/** Thousands may wait, so each holds little: the garbage collector's time is most of what a call costs. */
export class Job {
  readonly procedure: Procedure;
  readonly #settings: unknown;
  readonly #progress: Progress;
  readonly #results: unknown[];
  readonly copies = new Copies();
  #owned: Owned | undefined;
  /** The job wipes these results of the kernels if the caller never gets them. */
  readonly #outputs: Uint8Array[] = [];
  #done = 0;
  /** This counts the rows that a request has taken, and not yet answered. */
  #held = 0;
  #isReadInPlace = false;
  /** This is set until `onProgress` has heard of the last item, and has finished. */
  #wakeReporter: (() => void) | undefined;
  #stopListening: (() => void) | undefined;
  #failure: { error: unknown; index: number } | undefined;
  /** This is set until the call has settled. */
  #resolve: ((value: never) => void) | undefined;
  #reject!: (error: unknown) => void;
  readonly promise = new Promise<never>((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  constructor(work: Work, progress: Progress) {
    this.procedure = work.procedure;
    this.#settings = work.settings;
    this.#progress = progress;
    this.#results = new Array(work.rows.length);
  }

  /** Gives `secret` back, and wipes it when the job ends. */
  own<Secret extends Owned['secret']>(secret: Secret): Secret {
    this.#owned = { secret, earlier: this.#owned };
    return secret;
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
      if (!this.#resolve) return;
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

  /** Takes one item's result. If the call has settled already, the result is wiped. */
  put(result: Result, row: Row, index: number, options: RequestOptions): void {
    if (!this.#resolve) return void (isBytes(result) && result.fill(0));
    if (isBytes(result)) this.#outputs.push(result);
    try {
      this.#results[index] = this.procedure.finish(result, row, this.#settings, options, index);
      this.#done++;
    } catch (error) {
      this.fail(error, index);
    }
  }

  /** A request calls this for each row that it takes, and `release` when it has finished with that row. */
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
    if (!this.#resolve) return;
    if (!this.isOver && (this.#done < this.#results.length || this.#wakeReporter)) return;
    if (this.#held > 0 && (this.#isReadInPlace || this.#failure?.index !== STOPPED)) return;
    const resolve = this.#resolve;
    this.#resolve = undefined;
    if (!globalThis.WITHOUT_ADDON) noteEnd();
    if (!this.#failure) this.#outputs.length = 0;
    this.wipe();
    if (this.#failure) this.#reject(this.#failure.error);
    else resolve((this.procedure.isSingle ? this.#results[0] : this.#results) as never);
    this.#wakeReporter?.();
    this.#stopListening?.();
  }

  wipe(): void {
    for (let owned = this.#owned; owned; owned = owned.earlier) owned.secret.wipe();
    for (const output of this.#outputs) output.fill(0);
    this.copies.wipe();
  }
}
