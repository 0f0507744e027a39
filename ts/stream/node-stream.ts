/** Reads one of Node's streams, which other code may pipe or read at the same time. */
import type { Readable } from 'node:stream';
import { isBytes, lengthOf } from '../core.ts';
import { claim, type Reading } from './reading.ts';

/** Node sets `_dumped` once it throws a request's unread body away. */
export type NodeStream = Readable & { _dumped?: boolean };

const prematureClose = (): Error =>
  Object.assign(new Error('source was closed before its end'), { code: 'ERR_STREAM_PREMATURE_CLOSE' });

export function readNodeStream(stream: NodeStream): Reading {
  const isCancelled = stream.destroyed && !stream.readableEnded && !stream.errored;
  claim(stream, stream.readableDidRead || stream._dumped || isCancelled);

  const unread: unknown[] = [];
  let failure: unknown = stream.errored;
  /** The bytes, or in object mode the chunks, at the front of the stream that have left it once already. */
  let givenBack = 0;
  let isHeld = false;
  let wake = (): void => {};
  const onChange = (): void => wake();
  // Every chunk that leaves the stream is also an event, whoever asked for it. Its iterator would miss the others' chunks.
  const onData = (chunk: unknown): void => {
    const length = stream.readableObjectMode || !isBytes(chunk) ? 1 : lengthOf(chunk);
    const seen = Math.min(givenBack, length);
    givenBack -= seen;
    // An empty chunk stands for one that was seen before, so that the stream is read again.
    unread.push(seen === 0 ? chunk : seen === length ? new Uint8Array(0) : (chunk as Uint8Array).subarray(seen));
    wake();
  };
  // What other code gives back leaves the stream a second time, and no event tells of that.
  const { unshift } = stream;
  const ownUnshift = Object.getOwnPropertyDescriptor(stream, 'unshift');
  function countingUnshift(...given: Parameters<Readable['unshift']>): unknown {
    const before = stream.readableLength;
    const result = unshift.apply(stream, given);
    givenBack += stream.readableLength - before;
    wake();
    return result;
  }
  // This listener stays, since a stream that fails after the call would otherwise end the process.
  stream.on('error', (error) => {
    failure ??= error;
    wake();
  });
  const onClose = (): void => {
    if (!stream.readableEnded) failure ??= prematureClose();
    wake();
  };
  // A listener for 'readable' stops the flow, so the stream then moves only as fast as it is read.
  const listeners = Object.entries({ readable: onChange, data: onData, end: onChange, close: onClose });

  function hold(): void {
    isHeld = true;
    for (const [event, listener] of listeners) stream.on(event, listener);
    // Each chunk must be seen before another listener can give some of it back. Only `on` starts a stream.
    stream.removeListener('data', onData).prependListener('data', onData);
    Object.defineProperty(stream, 'unshift', { value: countingUnshift, configurable: true, writable: true });
  }

  return {
    async next() {
      if (!isHeld) hold();
      for (;;) {
        if (unread.length === 0 && !stream.destroyed) stream.read();
        if (unread.length > 0) return { value: unread.shift() };
        if (stream.readableEnded) return { done: true, value: undefined };
        if (failure) throw failure;
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    },
    release(isEarly) {
      if (isHeld) for (const [event, listener] of listeners) stream.removeListener(event, listener);
      if (stream.unshift === countingUnshift) {
        if (ownUnshift) Object.defineProperty(stream, 'unshift', ownUnshift);
        else Reflect.deleteProperty(stream, 'unshift');
      }
      if (isEarly) stream.destroy();
    },
  };
}
