/** Reads any source of bytes one chunk at a time, and lets go of it. */
import type { Readable } from 'node:stream';
import { CurveError, checkAttached, checkBytes, isBytes, plainView, wrongType } from '../core.ts';

export interface Reading {
  next(): Promise<IteratorResult<unknown>> | IteratorResult<unknown>;
  /** `isEarly` tells the source that the rest is not wanted. */
  release(isEarly: boolean): unknown;
}

type Source = Partial<
  Blob &
    ReadableStream &
    AsyncIterable<unknown> &
    Iterable<unknown> &
    Pick<Readable, 'on' | 'destroy' | 'readableEnded'>
>;

/** Read again, such a source would look like an empty message, and that would be signed. */
const spent = /* @__PURE__ */ new WeakSet<object>();

function spend(source: Source): void {
  if (spent.has(source) || source.readableEnded)
    throw new CurveError('INVALID_ARGUMENT', 'source has been read or cancelled already; open it again');
  spent.add(source);
}

export function open(given: unknown): Reading {
  const source = (isBytes(given) ? [given] : given) as Source;
  if (typeof source === 'object' && source !== null) {
    if (typeof source.stream === 'function' && typeof source.size === 'number') return open(source.stream());
    if (typeof source.getReader === 'function') {
      if (source.locked)
        throw new CurveError('INVALID_ARGUMENT', 'source is locked to another reader; release that first');
      spend(source);
      const reader = source.getReader();
      return {
        next: () => reader.read() as Promise<IteratorResult<unknown>>,
        release(isEarly) {
          const cancelled = isEarly && reader.cancel();
          reader.releaseLock();
          return cancelled;
        },
      };
    }
    const iterator = source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]?.();
    if (iterator) {
      if (iterator === source || source.on) spend(source);
      // A Node stream that fails before its first read, or after the last, would otherwise end the process.
      source.on?.('error', () => {});
      return {
        next: () => iterator.next(),
        release(isEarly) {
          // A Node stream's iterator would first wait for its pending read, or not close a file that it never read.
          if (isEarly) source.destroy?.();
          return isEarly && iterator.return?.();
        },
      };
    }
  }
  throw wrongType('source', 'a Blob, a ReadableStream, or an iterable of Uint8Arrays', given);
}

/** Settles as `step` does, unless the signal is aborted first: a source may never answer. */
async function unlessAborted<T>(step: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  if (signal?.aborted) throw signal.reason;
  let abort = (): void => {};
  try {
    return await new Promise<T>((resolve, reject) => {
      abort = () => reject(signal?.reason);
      signal?.addEventListener?.('abort', abort);
      Promise.resolve(step()).then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener?.('abort', abort);
  }
}

/** A source may reuse its buffer, since the next chunk is asked for only when this one has been hashed. */
export async function* chunksOf(
  reading: Reading,
  signal?: AbortSignal,
  onProgress?: (bytesRead: number) => void,
): AsyncGenerator<Uint8Array> {
  for (let total = 0; ; ) {
    const { done, value } = await unlessAborted(reading.next, signal);
    if (done) return;
    const name = 'each chunk of source';
    checkAttached(name, checkBytes(name, value));
    const chunk = plainView(value as Uint8Array);
    total += chunk.length;
    yield chunk;
    if (!signal?.aborted) onProgress?.(total);
  }
}
