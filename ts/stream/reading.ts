/** What every kind of source becomes. */
import { badArgument } from '../core.ts';

export interface Reading {
  /** The first call takes hold of the source before it returns, so that no chunk can pass unseen. */
  next(): Promise<IteratorResult<unknown>> | IteratorResult<unknown>;
  /** `isEarly` tells the source that the rest is not wanted. */
  release(isEarly: boolean): unknown;
}

const claimed = /* @__PURE__ */ new WeakSet<object>();

/** Refuses a source that other code or an earlier call has used: its remains would be taken for the whole message. */
export function claim(source: object, isUsed?: boolean): void {
  if (isUsed || claimed.has(source))
    throw badArgument(
      'source has been read or cancelled already; pass it before other code reads from it, or open it again',
    );
  claimed.add(source);
}
