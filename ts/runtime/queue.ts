/** A queue holds the rows that could share a request, and is fair to the calls that they came from. */
import type { Job } from './job.ts';
import type { FamilyModule } from './module.ts';
import type { Layout, RequestOptions, Row } from './records.ts';

/** Every row of a request must agree on these. */
export interface Kind {
  readonly module: FamilyModule;
  readonly layout: Layout;
  readonly options: RequestOptions;
  /** This is set if each row's message fills a request alone. */
  readonly isLong?: true;
}

/** A custom curve's descriptor is long, and comes with every call. */
const contextTexts = /* @__PURE__ */ new WeakMap<Uint8Array, string>();

/** Gives a text that is the same for equal kinds. */
export function idOf({ module, layout, isLong, options }: Kind): string {
  const { curve, flags, hash, outputBytes, outputStart, context } = options;
  if (context && !contextTexts.has(context)) contextTexts.set(context, context.join());
  return `${module.source.name} ${layout.code} ${isLong} ${curve} ${flags} ${hash} ${outputBytes} ${outputStart} ${context && contextTexts.get(context)}`;
}

/** A portion is as many of one call's rows as fit in a request. */
export interface Portion {
  readonly job: Job;
  readonly indexes: number[];
  readonly source: { take(): Row };
  /** This joins the queue when the portion is used up, so a long batch holds one place there. */
  readonly following?: Portion;
}

export type Item = readonly [job: Job, index: number, row: Row];

export class Queue {
  readonly portions = new Set<Portion>();
  /** This counts the rows that wait, and those that are running. */
  rows = 0;

  constructor(
    readonly id: string,
    readonly kind: Kind,
  ) {}

  /** Gives items to `take` until it returns false. What is left of a call goes to the back, and a call that is over leaves. */
  offer(take: (item: Item) => boolean): void {
    const { portions } = this;
    let wantsMore = true;
    for (const portion of portions) {
      const { job, indexes, source, following } = portion;
      portions.delete(portion);
      if (job.isOver) {
        for (let rest: Portion | undefined = portion; rest; rest = rest.following) this.rows -= rest.indexes.length;
        job.settle();
        continue;
      }
      while (wantsMore && indexes.length > 0) wantsMore = take([job, indexes.shift() as number, source.take()]);
      const rest = indexes.length > 0 ? portion : following;
      if (rest) portions.add(rest);
      if (!wantsMore) return;
    }
  }
}
