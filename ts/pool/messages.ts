/** What passes between a pool and its workers. Arrays are transferred, never cloned, so there is one copy to wipe. */
import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../native/abi/frame.ts';

/** A worker's first message. A hosted worker may be from another release, and this is all that it must agree on. */
export const GREETING = `curvelanes ${REQUEST_BYTES} ${RESPONSE_BYTES} ${WINDOW_BYTES}`;

export interface Task {
  /** Names the module among those that the worker has been sent. */
  readonly id: number;
  readonly compiled?: WebAssembly.Module;
  /** The ABI's buffer, without its window. */
  readonly buffer: Uint8Array<ArrayBuffer>;
  readonly streams: Uint8Array<ArrayBuffer>[];
}

export interface Reply {
  readonly buffer: Uint8Array<ArrayBuffer>;
  /** An `OUTCOME`, or why there is none. */
  readonly outcome: number | string;
  /** Whether the worker could not start the module, as when it gets no memory for it. */
  readonly cannotStart: boolean;
}

/** A Web Worker, or a worker thread of Node's. */
export interface Thread {
  post(task: Task, transfer: ArrayBuffer[]): void;
  /** Whether it keeps the process alive. */
  hold(isBusy: boolean): void;
  stop(): void;
}

/** A string, a URL, or a browser's `TrustedScriptURL`. */
export type ScriptUrl = string | URL | undefined;

/** Starts the script at `url`, or else `source`. `onEnd` is told why it has failed. */
export type StartThread = (
  source: string,
  url: ScriptUrl,
  onMessage: (message: unknown) => void,
  onEnd: (reason: string, lacksMemory?: boolean) => void,
) => Thread;
