/** Runs requests on a wasm module directly, with its whole memory in view. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../native/abi/frame.ts';
import type { Family } from '../../native/generator/family.ts';
import { root } from '../../scripts/lib/paths.ts';
import { moduleOf, type Request, STREAM_BYTE, type Stream } from './request.ts';

/** The shipped module. CURVELANES_WASM_FOLDER=build/wasm checks what `npm run build -- --wasm` made instead. */
export const modulePath = ({ module }: Family): string =>
  resolve(root, process.env.CURVELANES_WASM_FOLDER ?? 'wasm/prebuilt', `${module}.wasm`);

interface Exports {
  readonly memory: WebAssembly.Memory;
  buffer(): number;
  call(): number;
}

export interface Instance {
  readonly memory: Buffer;
  /** A view of the memory. */
  readonly response: Buffer;
  /** Returns the outcome. */
  call(request: Request): number;
}

export function instantiate(path: string): Instance {
  let stream: Stream;
  const pull = (_item: number, block: number): number => {
    const length = Math.min(stream.bytes - block * WINDOW_BYTES, WINDOW_BYTES);
    if (length <= 0) return stream.end;
    memory().fill(stream.secretByte ?? STREAM_BYTE, windowStart, windowStart + length);
    return length;
  };
  const module = new WebAssembly.Module(readFileSync(path));
  const exports = new WebAssembly.Instance(module, { host: { pull } }).exports as unknown as Exports;
  // It grows to hold keys' tables.
  const memory = (): Buffer => Buffer.from(exports.memory.buffer);
  const start = exports.buffer();
  const windowStart = start + REQUEST_BYTES + RESPONSE_BYTES;
  return {
    get memory() {
      return memory();
    },
    get response() {
      return memory().subarray(start + REQUEST_BYTES, windowStart);
    },
    call(request) {
      stream = request.stream;
      memory().set(request.bytes, start);
      return exports.call();
    },
  };
}

const instances = new Map<string, Instance>();

/** What the shipped module that has the operation `name` answers. */
export function wasmAnswer(family: Family, name: string, request: Request): { outcome: number; response: Buffer } {
  const path = modulePath(moduleOf(family, name));
  const instance = instances.get(path) ?? instantiate(path);
  instances.set(path, instance);
  const outcome = instance.call(request);
  return { outcome, response: Buffer.from(instance.response.subarray(0, request.responseLength)) };
}
