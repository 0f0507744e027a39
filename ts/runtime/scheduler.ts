/**
 * The one scheduler under every asynchronous call. Rows wait in a queue for each kind of request, whichever call they
 * came from, so calls that wait together run together. Queues take turns, and so do the calls in a queue.
 */
import { FLAG, MOST_ITEMS, STATUS } from '../../native/abi/frame.ts';
import { TRAIT } from '../../native/abi/outline.ts';
import type { Executor } from './backend/instance.ts';
import { addInTurns, type DigestPlan, inKernel, withMessage } from './digest.ts';
import { INLINE } from './inline.ts';
import { type Ending, Job, type Work } from './job.ts';
import { handlesFor } from './key-tables.ts';
import type { FamilyModule } from './module.ts';
import type { Progress } from './progress.ts';
import { chunksOf, type Layout, type RequestOptions, type Row, withKey } from './records.ts';
import { ensureNextTurn } from './turns.ts';

/** Some of one call's rows. */
interface Part {
  readonly job: Job;
  readonly indexes: number[];
  readonly source: { take(): Row };
  /** It joins the queue when this one is used up, so a long batch holds one place there. */
  readonly following?: Part;
}

/** What every row of a request must agree on. */
interface Kind {
  readonly module: FamilyModule;
  readonly layout: Layout;
  readonly options: RequestOptions;
  /** Whether each row's message fills a request alone. */
  readonly isLong?: true;
}

interface Queue extends Kind {
  readonly key: string;
  readonly parts: Set<Part>;
  /** Those that wait, and those that are running. */
  rows: number;
}

type Taken = readonly [job: Job, index: number, row: Row];

/** A request ends once its messages have this many bytes: on the calling thread, and elsewhere. */
const [INLINE_MESSAGE_BYTES, MOST_MESSAGE_BYTES] = [128 * 1024, 4 * 1024 * 1024];

/**
 * Once this many calls wait, the garbage collector takes milliseconds to move them. Requests on the calling thread then
 * have fewer rows, to leave it that time.
 */
const MANY_CALLS = 2048;
const MOST_AMONG_MANY = 64;

/** A custom curve's descriptor is long, and comes with every call. */
const contextTexts = /* @__PURE__ */ new WeakMap<Uint8Array, string>();

function keyOf({ module, layout, isLong, options: { curve, flags, hash, outputBytes, context } }: Kind): string {
  if (context && !contextTexts.has(context)) contextTexts.set(context, context.join());
  return `${module.source.name} ${layout.code} ${isLong} ${curve} ${flags} ${hash} ${outputBytes} ${context && contextTexts.get(context)}`;
}

class Scheduler {
  readonly #queues = new Map<string, Queue>();
  #serving = 0;

  constructor(readonly executor: Executor) {}

  /** `count` is the rows of the part and of those that follow it. */
  add(kind: Kind, part: Part, count: number): void {
    const key = keyOf(kind);
    const queue = this.#queues.get(key) ?? { ...kind, key, parts: new Set(), rows: 0 };
    this.#queues.set(key, queue);
    queue.parts.add(part);
    queue.rows += count;
    ensureNextTurn();
    for (let i = 0; i < count && this.#serving < this.executor.slots; i++) void this.#serve();
  }

  /** The first turn comes after the running code, so the calls that it goes on to make are in time for it. */
  async #serve(): Promise<void> {
    this.#serving++;
    while (this.#queues.size > 0) await this.executor.turn(() => this.#runNext());
    this.#serving--;
  }

  #addRow(kind: Kind, [job, index, row]: Taken): void {
    this.add(kind, { job, indexes: [index], source: { take: () => row } }, 1);
  }

  /** The rows of one request. Each holds its call until it is released. */
  #gather(queue: Queue): Taken[] {
    const { layout, parts } = queue;
    const { executor } = this;
    const mostBytes = executor.isInline ? INLINE_MESSAGE_BYTES : MOST_MESSAGE_BYTES;
    const taken: Taken[] = [];
    const most = executor.isInline && parts.size > MANY_CALLS ? MOST_AMONG_MANY : MOST_ITEMS;
    const size = Math.min(executor.size(queue.key, queue.rows), most);
    let bytes = 0;
    for (const part of parts) {
      const { job, indexes } = part;
      if (job.isOver) {
        parts.delete(part);
        for (let rest: Part | undefined = part; rest; rest = rest.following) queue.rows -= rest.indexes.length;
        job.settle();
        continue;
      }
      while (indexes.length > 0 && taken.length < size && bytes < mostBytes) {
        const item: Taken = [job, indexes.shift() as number, part.source.take()];
        const length = item[2][layout.messageField]?.length ?? 0;
        if (length > mostBytes && !queue.isLong) {
          queue.rows--;
          this.#setApart(queue, item);
        } else {
          job.hold();
          taken.push(item);
        }
        bytes += length;
      }
      parts.delete(part);
      const rest = indexes.length > 0 ? part : part.following;
      if (rest) parts.add(rest);
      if (taken.length >= size || bytes >= mostBytes) break;
    }
    return taken;
  }

  /** A long message must not hold up short ones, nor the calling thread: there it is hashed in turns, if it can be. */
  #setApart(kind: Kind, item: Taken): void {
    const [job] = item;
    const plan = this.executor.isInline && !(kind.options.flags & FLAG.digest) && job.work.digest?.();
    if (plan) this.#hashInTurns(kind, plan, item).catch((error) => job.abandon(error));
    else this.#addRow({ ...kind, isLong: true }, item);
  }

  async #hashInTurns(kind: Kind, plan: DigestPlan, [job, index, row]: Taken): Promise<void> {
    const { module, layout, options } = kind;
    const hashing = inKernel(module, layout, options, plan, row);
    job.own(hashing);
    await addInTurns(hashing, row[layout.messageField] as Uint8Array, () => job.isOver);
    if (job.isOver) return job.settle();
    const hashed = withKey(withMessage(layout, row, hashing.finish()), row.key);
    this.#addRow({ ...kind, options: plan.options }, [job, index, hashed]);
  }

  /** It never rejects: whatever goes wrong goes to the calls that it concerns. */
  async #runNext(): Promise<void> {
    const [queue] = this.#queues.values();
    if (!queue) return;
    const taken = this.#gather(queue);
    this.#queues.delete(queue.key);
    if (queue.parts.size > 0) this.#queues.set(queue.key, queue);
    if (taken.length === 0) return;

    // One bad signature would turn a sum that fits a turn into far more work, so that work gets turns of its own.
    const { module, layout, options } = queue;
    const isSum = this.executor.isInline && layout.traits & TRAIT.sums && !(options.flags & FLAG.apart);
    const withFlag = (flag: number): RequestOptions => ({ ...options, flags: options.flags | flag });
    try {
      const rows = taken.map(([, , row]) => row);
      const { isInline, copies } = this.executor;
      const handles = handlesFor(module, layout, rows, copies, !isInline);
      const request = { layout, rows, options: isSum ? withFlag(FLAG.together) : options, handles };
      const results = await this.executor.run(module, request, queue.key);
      for (const [i, item] of taken.entries()) {
        if (!results) this.#addRow({ module, layout, options }, item);
        else if (isSum && results[i] === STATUS.retry) this.#addRow({ ...queue, options: withFlag(FLAG.apart) }, item);
        else item[0].put(results[i], item[2], item[1], options);
      }
    } catch (error) {
      for (const [job] of taken) job.fail(error);
    }
    queue.rows -= taken.length;
    for (const [job] of taken) job.release();
  }
}

const schedulers = /* @__PURE__ */ new WeakMap<Executor, Scheduler>();

/** The rows are copied before this returns, and it throws if they cannot be. */
export function runLater<T>(module: FamilyModule, work: Work<T>, progress: Progress, ...ending: Ending<T>): void {
  const { name, rows, options, known } = work;
  const layout = module.layout(name);
  const job = new Job(work, progress, ending as Ending<unknown>);
  let count = rows.length;
  try {
    const chunks = chunksOf(
      layout,
      rows,
      (result, index) => {
        count--;
        job.put(result, [], index, options);
      },
      known,
    );
    const first = chunks.reduceRight<Part | undefined>(
      (following, indexes) => ({ job, indexes, source: job.copy(layout, indexes), following }),
      undefined,
    );
    if (!first) {
      job.start(false);
      job.hold();
      // Jest's fake timers replace queueMicrotask.
      void Promise.resolve().then(() => job.release());
      return;
    }
    const executor = module.instance.executor ?? progress.pool ?? INLINE;
    const scheduler = schedulers.get(executor) ?? new Scheduler(executor);
    if (!globalThis.AT_THE_EDGE) schedulers.set(executor, scheduler);
    job.start(executor === module.instance.executor);
    scheduler.add({ module, layout, options }, first, count);
    // A signal that is aborted already sends no event.
    job.settle();
  } catch (error) {
    job.wipe();
    throw error;
  }
}
