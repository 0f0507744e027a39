/** Opens any source of bytes, to be read one chunk at a time. */
import { badArgument, isBytes, wrongType } from '../core.ts';
import { type NodeStream, readNodeStream } from './node-stream.ts';
import { claim, type Reading } from './reading.ts';

type Source = Partial<
  Blob &
    ReadableStream &
    AsyncIterable<unknown> &
    Iterable<unknown> &
    Pick<NodeStream, 'on' | 'destroy' | 'readable' | 'readableEnded' | 'readableDidRead'>
>;

/** Tells whether a web stream has been read or cancelled. Only Node says so; elsewhere, a Response refuses such a body. */
function isDisturbed(stream: ReadableStream): boolean {
  const saysNode = Reflect.get(stream, Symbol.for('nodejs.stream.disturbed'));
  try {
    if (saysNode === undefined && globalThis.Response) new Response(stream);
    return saysNode === true;
  } catch {
    return true;
  }
}

function readWebStream(stream: ReadableStream): Reading {
  const reader = stream.getReader();
  return {
    next: () => reader.read() as Promise<IteratorResult<unknown>>,
    release(isEarly) {
      const cancelled = isEarly && reader.cancel();
      reader.releaseLock();
      return cancelled;
    },
  };
}

/** The source may be a stream from a package that imitates Node's. An old one shows only that it has ended. */
function readIterator(source: Source, iterator: AsyncIterator<unknown> | Iterator<unknown>): Reading {
  if (iterator === source || source.on) claim(source, source.readableEnded ?? source.readable === false);
  // Such a stream would end the process if it failed before its first read, or after the last.
  source.on?.('error', () => {});
  return {
    next: () => iterator.next(),
    release(isEarly) {
      // Its iterator would first wait for a pending read, or not close a file that it never read.
      if (isEarly) source.destroy?.();
      return isEarly && iterator.return?.();
    },
  };
}

export function open(given: unknown): Reading {
  const source = (isBytes(given) ? [given] : given) as Source;
  if (typeof source === 'object' && source !== null) {
    if (typeof source.stream === 'function' && typeof source.size === 'number') return open(source.stream());
    if (typeof source.readableDidRead === 'boolean') return readNodeStream(source as NodeStream);
    if (typeof source.getReader === 'function') {
      if (source.locked) throw badArgument('source is locked to another reader; release that first');
      claim(source, isDisturbed(source as ReadableStream));
      return readWebStream(source as ReadableStream);
    }
    const iterator = source[Symbol.asyncIterator]?.() ?? source[Symbol.iterator]?.();
    if (iterator) return readIterator(source, iterator);
  }
  throw wrongType('source', 'a Blob, a ReadableStream, or an iterable of Uint8Arrays', given);
}
