/** One worker, seen from its pool: it takes one request at a time, and always answers or fails. */
import { startThread } from '#threads';
import { REQUEST_BYTES, RESPONSE_BYTES } from '../../native/abi/frame.ts';
import { checkOutcome, readResponse, reasonOf, writeRequest } from '../core.ts';
import type { Request, Result } from '../runtime/records.ts';
import { GREETING, type Reply, type ScriptUrl, type Thread } from './messages.ts';

/** The bundle of worker.ts, which the build puts here. */
declare const WORKER_SOURCE: string;

/** A browser gives no sign when it kills a worker, so silence counts as death: this long, and more for long messages. */
const PATIENCE_MILLISECONDS = 10_000;
const GRACE_MILLISECONDS = 1000;
const SLOWEST_BYTES_A_MILLISECOND = 5000;

/** A worker could not start, or could not start a module. Another would fare no better. */
export class StartFailure extends Error {
  constructor(reason: string, fix: string) {
    super(`a worker could not start (${reason}); ${fix}`);
  }
}

const noMemory = (reason: unknown) => new StartFailure(`${reason}`, 'each worker also needs memory of its own');

export class Link {
  readonly #thread: Thread;
  readonly #sent: WebAssembly.Module[] = [];
  #buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES);
  #waiting: [resolve: (message: unknown) => void, reject: (error: Error) => void] | undefined;
  #ended: Error | undefined;

  private constructor(url: ScriptUrl) {
    const onMessage = (message: unknown): void => this.#waiting?.[0](message);
    this.#thread = startThread(WORKER_SOURCE, url, onMessage, (reason, lacksMemory) =>
      this.stop(lacksMemory ? noMemory(reason) : new Error(reason)),
    );
  }

  static async start(url: ScriptUrl): Promise<Link> {
    try {
      const link = new Link(url);
      if ((await link.#nextMessage(PATIENCE_MILLISECONDS)) === GREETING) return link;
      link.stop();
      throw new Error('its script is not curvelanes/pool/worker.js of this release');
    } catch (error) {
      throw new StartFailure(
        reasonOf(error),
        'under a Content-Security-Policy, allow blob: in worker-src, or host curvelanes/pool/worker.js and pass its url',
      );
    }
  }

  stop(reason: Error = new Error('it was stopped')): void {
    if (!this.#ended) this.#thread.stop();
    this.#ended ??= reason;
    this.#waiting?.[1](this.#ended);
  }

  async #nextMessage(milliseconds: number): Promise<unknown> {
    // A test may fake the timers meanwhile, and only the pair that set a timer can clear it.
    const { setTimeout, clearTimeout } = globalThis;
    // If this thread was the one that stood still, the answer may be waiting behind the timer.
    let timer = setTimeout(() => {
      timer = setTimeout(() => this.stop(new Error('it gave no answer')), GRACE_MILLISECONDS);
    }, milliseconds);
    this.#thread.hold(true);
    try {
      return await new Promise((...waiting) => {
        this.#waiting = waiting;
        if (this.#ended) waiting[1](this.#ended);
      });
    } finally {
      this.#waiting = undefined;
      clearTimeout(timer);
      this.#thread.hold(false);
    }
  }

  /** After it throws, the worker is stopped. A later `attempt` waits longer, in case the machine is only slow. */
  async run(compiled: WebAssembly.Module, request: Request, attempt: number): Promise<Result[]> {
    const views: Uint8Array[] = [];
    let streams: Uint8Array<ArrayBuffer>[] = [];
    try {
      if (this.#ended) throw this.#ended;
      writeRequest(this.#buffer, request, views);
      // A view's buffer may hold other items' keys.
      streams = views.map((view) => view.slice());
      const bytes = streams.reduce((sum, { length }) => sum + length, 0);
      const isNew = !this.#sent.includes(compiled);
      if (isNew) this.#sent.push(compiled);
      const id = this.#sent.indexOf(compiled);
      const transfer = [this.#buffer, ...streams].flatMap((array) => array?.buffer ?? []);
      this.#thread.post({ id, compiled: isNew ? compiled : undefined, buffer: this.#buffer, streams }, transfer);
      const patience = attempt * (PATIENCE_MILLISECONDS + bytes / SLOWEST_BYTES_A_MILLISECOND);
      const { buffer, outcome, cannotStart } = (await this.#nextMessage(patience)) as Reply;
      this.#buffer = buffer;
      if (cannotStart) throw noMemory(outcome);
      if (typeof outcome === 'string') throw new Error(outcome);
      checkOutcome(outcome);
      return readResponse(buffer, request);
    } catch (error) {
      // An array that has been transferred has no length, and nothing left to wipe.
      for (const array of [this.#buffer, ...streams]) if (array?.length) array.fill(0);
      this.stop();
      throw error;
    }
  }
}
