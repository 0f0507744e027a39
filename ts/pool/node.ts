/** A pool's threads in Node, which has no use for a hosted script. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { StartThread } from './messages.ts';

export const cores = availableParallelism;

export const startThread: StartThread = (source, _url, onMessage, onEnd) => {
  // The program's own flags would load its hooks again, or read this script as a module.
  const script = `((self) => {${source}})(require('node:worker_threads').parentPort)`;
  const worker = new Worker(script, { eval: true, execArgv: [] });
  worker.on('message', onMessage);
  // Node 26 ends a worker that gets no memory for a module, where Node 20 throws an error inside it.
  worker.on('error', (error: NodeJS.ErrnoException) => onEnd(String(error), error.code === 'ERR_WORKER_OUT_OF_MEMORY'));
  worker.on('exit', (code) => onEnd(`it exited with code ${code}`));
  return {
    post: (task, transfer) => worker.postMessage(task, transfer),
    hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
};
