/** The whole of a worker. It knows no curve: it runs requests on the compiled modules that it is sent. */
import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../native/abi/frame.ts';
import { reasonOf } from '../errors.ts';
import type { BackendInstance } from '../runtime/backend/instance.ts';
import { openWasm } from '../runtime/backend/wasm.ts';
import { GREETING, type Reply, type Task } from './messages.ts';

declare const self: MessagePort;

const instances: BackendInstance[] = [];
let running: Task | undefined;

function pull(item: number, block: number): number {
  const { id, streams } = running as Task;
  const bytes = streams[item].subarray(block * WINDOW_BYTES, (block + 1) * WINDOW_BYTES);
  instances[id].buffer.set(bytes, REQUEST_BYTES + RESPONSE_BYTES);
  return bytes.length;
}

function serve({ id, compiled, buffer, streams }: Task): Reply['outcome'] {
  try {
    if (compiled) instances[id] = openWasm({ wasm: () => compiled }, pull);
    const instance = instances[id];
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
    for (const stream of streams) stream?.fill(0);
  }
}

self.onmessage = ({ data: task }: MessageEvent<Task>) => {
  running = task;
  const outcome = serve(task);
  self.postMessage({ buffer: task.buffer, outcome, cannotStart: !instances[task.id] } satisfies Reply, [
    task.buffer.buffer,
  ]);
  running = undefined;
};
self.postMessage(GREETING);
