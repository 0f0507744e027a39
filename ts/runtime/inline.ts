/** The executor for wasm on the calling thread. It sizes each request so that it fits a short turn. */
import { FLAG, MOST_ITEMS } from '../../native/abi/frame.ts';
import type { Executor } from './backend/instance.ts';
import type { Request } from './records.ts';
import { inTurn } from './turns.ts';

/** What a request aims at. Raw keys can cost twice what prepared ones did, but a sum of signatures varies little. */
const [USUAL_MILLISECONDS, SUM_MILLISECONDS] = [3.5, 6];

/** Valid signatures can be made cheap to verify, so time alone is no guide. A dear one costs about a field's bytes, cubed. */
const MOST_WORK = 800_000;

/** Contexts are the caller's, so their number has no bound. */
const MOST_SIZES = 256;
const sizes = /* @__PURE__ */ new Map<string, number>();

/** An item without a table takes up to this many times its time with one, more. */
const TABLE_SAVING = 2;

/** Building a table takes a step of its own, one at a time. If that fails, the next request reports why. */
function buildDueTable({ rows }: Request): void {
  const key = rows.find((row) => row.key?.due)?.key;
  if (key) inTurn(() => key.build()).catch(() => {});
}

export const INLINE: Executor = {
  concurrency: 1,
  isInline: true,
  turn: inTurn,
  size: (costKey) => sizes.get(costKey) ?? 1,
  run(module, request, costKey) {
    const start = performance.now();
    const results = module.call(request);
    // The next request may have no tables.
    const tabled = request.handles?.filter(Boolean).length ?? 0;
    const elapsed = (performance.now() - start) * (1 + (TABLE_SAVING * tabled) / results.length) + 0.01;
    buildDueTable(request);
    const isSum = request.options.flags & FLAG.together;
    const aim = isSum ? SUM_MILLISECONDS : USUAL_MILLISECONDS;
    const most = isSum ? MOST_ITEMS : Math.max(4, MOST_WORK / module.source.shape.size ** 3);
    // A refused item may have cost nothing, so only the others show that more would fit.
    const accepted = results.filter((result) => typeof result !== 'number').length;
    const fitting = (count: number): number => (count * aim) / elapsed;
    const wanted =
      elapsed > aim
        ? fitting(results.length)
        : Math.max(this.size(costKey, 0), Math.min(2 * accepted, fitting(accepted)));
    const size = Math.floor(Math.min(most, wanted)) || 1;
    if (sizes.size >= MOST_SIZES && !sizes.has(costKey)) sizes.clear();
    sizes.set(costKey, size > 4 ? size - (size % 4) : size);
    return results;
  },
};
