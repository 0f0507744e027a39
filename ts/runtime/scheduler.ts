/**
 * The scheduler is under every asynchronous call. Rows wait in a queue for each kind of request, whichever call they came
 * from, so calls that wait together run together. The queues take turns to send a request to the executor.
 */
import { FLAG, MOST_ITEMS, STATUS } from '../../native/abi/frame.ts';
import { TRAIT } from '../../native/abi/outline.ts';
import type { Executor } from './backend/instance.ts';
import { addInTurns, type DigestPlan, inKernel, withDigest } from './digest.ts';
import { INLINE } from './inline.ts';
import { Job, type Work } from './job.ts';
import { handlesFor } from './key-tables.ts';
import type { Progress } from './progress.ts';
import { type Item, idOf, type Kind, type Portion, Queue } from './queue.ts';
import { chunksOf, type RequestOptions } from './records.ts';
import { Snapshot } from './snapshot.ts';
import { ensureNextTurn } from './turns.ts';

/** A request ends once its messages have this many bytes: on the calling thread, and elsewhere. */
const [INLINE_MESSAGE_BYTES, MOST_MESSAGE_BYTES] = [128 * 1024, 4 * 1024 * 1024];

/**
 * Once this many calls wait, the garbage collector takes milliseconds to move them. Requests on the calling thread then
 * have fewer rows, to leave it that time.
 */
const MANY_CALLS = 2048;
const MOST_AMONG_MANY = 64;

class Scheduler {
  /** The first queue has the next turn. */
  readonly #queues = new Map<string, Queue>();
  #serving = 0;

  constructor(readonly executor: Executor) {}

  /** `count` is the number of rows in the portion and in those that follow it. */
  add(kind: Kind, portion: Portion, count: number): void {
    const id = idOf(kind);
    const queue = this.#queues.get(id) ?? new Queue(id, kind);
    this.#queues.set(id, queue);
    queue.portions.add(portion);
    queue.rows += count;
    ensureNextTurn();
    for (let i = 0; i < count && this.#serving < this.executor.concurrency; i++) void this.#serve();
  }

  #addItem(kind: Kind, [job, index, row]: Item): void {
    this.add(kind, { job, indexes: [index], source: { take: () => row } }, 1);
  }

  /** The first turn comes after the running code, so the calls that it goes on to make are in time for it. */
  async #serve(): Promise<void> {
    this.#serving++;
    while (this.#queues.size > 0) await this.executor.turn(() => this.#serveNext());
    this.#serving--;
  }

  /** Sends one request from the first queue, which goes to the back. */
  #serveNext(): Promise<void> | undefined {
    const [queue] = this.#queues.values();
    if (!queue) return;
    const items = this.#gather(queue);
    this.#queues.delete(queue.id);
    if (queue.portions.size > 0) this.#queues.set(queue.id, queue);
    if (items.length > 0) return this.#run(queue, items);
  }

  /** Takes as many items as suit one request. Each holds its job until it has been answered. */
  #gather(queue: Queue): Item[] {
    const { kind } = queue;
    const { isInline } = this.executor;
    const isCrowded = isInline && queue.portions.size > MANY_CALLS;
    const mostItems = Math.min(this.executor.size(queue.id, queue.rows), isCrowded ? MOST_AMONG_MANY : MOST_ITEMS);
    const mostBytes = isInline ? INLINE_MESSAGE_BYTES : MOST_MESSAGE_BYTES;
    const items: Item[] = [];
    let bytes = 0;
    queue.offer((item) => {
      const [job, , row] = item;
      const length = row[kind.layout.messageField]?.length ?? 0;
      if (length > mostBytes && !kind.isLong) {
        queue.rows--;
        this.#setApart(kind, item);
      } else {
        job.hold();
        items.push(item);
      }
      bytes += length;
      return items.length < mostItems && bytes < mostBytes;
    });
    return items;
  }

  /** This never rejects: whatever goes wrong goes to the jobs that it concerns. */
  async #run(queue: Queue, items: Item[]): Promise<void> {
    const { kind, id } = queue;
    const { module, layout, options } = kind;
    // One bad signature would turn a sum that fits a turn into far more work, so that work gets turns of its own.
    const isSum = this.executor.isInline && layout.traits & TRAIT.sums && !(options.flags & FLAG.apart);
    const withFlag = (flag: number): RequestOptions => ({ ...options, flags: options.flags | flag });
    try {
      const rows = items.map(([, , row]) => row);
      const handles = handlesFor(module, layout, rows, this.executor);
      const request = { layout, rows, options: isSum ? withFlag(FLAG.together) : options, handles };
      const results = await this.executor.run(module, request, id);
      for (const [i, item] of items.entries()) {
        const [job, index, row] = item;
        if (!results) this.#addItem({ module, layout, options }, item);
        else if (isSum && results[i] === STATUS.retry) this.#addItem({ ...kind, options: withFlag(FLAG.apart) }, item);
        else job.put(results[i], row, index, options);
      }
    } catch (error) {
      for (const [job] of items) job.fail(error);
    }
    queue.rows -= items.length;
    for (const [job] of items) job.release();
  }

  /** A long message must not hold up short ones, nor the calling thread: there it is hashed in turns, if it can be. */
  #setApart(kind: Kind, item: Item): void {
    const [job] = item;
    const plan = this.executor.isInline && !(kind.options.flags & FLAG.digest) && job.procedure.digest?.(kind.options);
    if (plan) this.#hashInTurns(kind, plan, item).catch((error) => job.abandon(error));
    else this.#addItem({ ...kind, isLong: true }, item);
  }

  /** The item then joins another queue, with its digest in place of its message. */
  async #hashInTurns(kind: Kind, plan: DigestPlan, [job, index, row]: Item): Promise<void> {
    const { module, layout, options } = kind;
    const hashing = job.own(inKernel(module, { layout, rows: [row], options }, plan));
    await addInTurns(hashing.add, row[layout.messageField] as Uint8Array, () => job.isOver);
    if (job.isOver) return job.settle();
    this.#addItem({ ...kind, options: plan.options }, [job, index, withDigest(layout, row, hashing)]);
  }
}

const schedulers = /* @__PURE__ */ new WeakMap<Executor, Scheduler>();

/** Schedules the work. It copies the rows before it returns, and throws at once if it cannot. */
export function runLater<T>(work: Work, progress: Progress): Promise<T> {
  const { procedure, rows, options } = work;
  const { module, name } = procedure;
  const layout = module.layout(name);
  const job = new Job(work, progress);
  let count = rows.length;
  try {
    const chunks = chunksOf(layout, rows, (result, index) => {
      count--;
      job.put(result, [], index, options);
    });
    let first: Portion | undefined;
    for (const indexes of chunks.reverse()) {
      const chunk = indexes.map((index) => rows[index]);
      first = { job, indexes, source: job.own(new Snapshot(layout, chunk, job.copies)), following: first };
    }
    if (!first) {
      // No row needs a kernel, but the call must still settle after the running code. Jest fakes queueMicrotask.
      job.start(false);
      job.hold();
      void Promise.resolve().then(() => job.release());
      return job.promise;
    }
    const executor = module.instance.executor ?? progress.pool ?? INLINE;
    const scheduler = schedulers.get(executor) ?? new Scheduler(executor);
    if (!globalThis.AT_THE_EDGE) schedulers.set(executor, scheduler);
    job.start(executor === module.instance.executor);
    scheduler.add({ module, layout, options }, first, count);
    // A signal that is aborted already sends no event.
    job.settle();
    return job.promise;
  } catch (error) {
    job.wipe();
    throw error;
  }
}
