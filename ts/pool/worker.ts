/** The whole of a worker. It knows no curve: it runs requests on the compiled modules that it is sent. */
import { reasonOf } from '../errors.ts';
import type { BackendInstance } from '../runtime/backend/instance.ts';
import { openWasm } from '../runtime/backend/wasm.ts';
import { GREETING, type Reply, type Task } from './messages.ts';

declare const self: MessagePort;

const instances: BackendInstance[] = [];

function serve({ id, compiled, buffer, streams }: Task): Reply['outcome'] {
  try {
    if (compiled) instances[id] = openWasm({ wasm: () => compiled });
    const instance = instances[id];
    instance.streams = streams;
    instance.buffer.set(buffer);
    const outcome = instance.call();
    // The module has wiped its request, so this wipes ours, and brings the response.
    buffer.set(instance.buffer.subarray(0, buffer.length));
    instance.buffer.fill(0);
    return outcome;
  } catch (error) {
    buffer.fill(0);
    return reasonOf(error);
  } finally {
    // The instance must not keep the messages either.
    for (const stream of streams.splice(0)) stream?.fill(0);
  }
}

self.onmessage = ({ data: task }: MessageEvent<Task>) => {
  const reply: Reply = { buffer: task.buffer, outcome: serve(task), cannotStart: !instances[task.id] };
  self.postMessage(reply, [task.buffer.buffer]);
};
self.postMessage(GREETING);
