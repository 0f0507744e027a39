/** A pool's threads in a browser. */
import type { StartThread } from './messages.ts';

export const cores = (): number => globalThis.navigator?.hardwareConcurrency || 1;

export const startThread: StartThread = (source, url, onMessage, onEnd) => {
  const blob = url === undefined ? URL.createObjectURL(new Blob([source], { type: 'text/javascript' })) : '';
  const revoke = (): void => void (blob && URL.revokeObjectURL(blob));
  try {
    const worker = new Worker(url ?? blob);
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onmessageerror = () => onEnd('a message could not be read');
    worker.onerror = (event) => {
      event.preventDefault();
      onEnd(event.message || 'its script was blocked or not found');
    };
    return {
      post: (task, transfer) => worker.postMessage(task, transfer),
      hold() {},
      stop() {
        worker.terminate();
        revoke();
      },
    };
  } catch (error) {
    revoke();
    throw error;
  }
};
