/** Reads one of Node's streams, which other code may pipe or read at the same time. */
import type { Readable } from 'node:stream';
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
  let isHeld = false;
  let wake = (): void => {};
  const onChange = (): void => wake();
  // Every chunk that leaves the stream is also an event, whoever asked for it. Its iterator would miss the others' chunks.
  const onData = (chunk: unknown): void => {
    unread.push(chunk);
    wake();
  };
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

  return {
    async next() {
      if (!isHeld) for (const [event, listener] of listeners) stream.on(event, listener);
      isHeld = true;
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
      if (isEarly) stream.destroy();
    },
  };
}
