/** Runs requests on a wasm module directly, with its whole memory in view. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Family } from '../../native/generator/curves.ts';
import { root } from '../../scripts/lib/paths.ts';
import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../ts/abi.ts';
import { type Request, STREAM_BYTE, type Stream } from './request.ts';

/** The shipped module. CURVELANES_WASM_FOLDER=build/wasm checks what `npm run build -- --wasm` made instead. */
export const modulePath = ({ name }: Family): string =>
  resolve(root, process.env.CURVELANES_WASM_FOLDER ?? 'wasm/prebuilt', `${name}.wasm`);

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
    memory.fill(STREAM_BYTE, windowStart, windowStart + length);
    return length;
  };
  const module = new WebAssembly.Module(readFileSync(path));
  const exports = new WebAssembly.Instance(module, { host: { pull } }).exports as unknown as Exports;
  const memory = Buffer.from(exports.memory.buffer);
  const start = exports.buffer();
  const windowStart = start + REQUEST_BYTES + RESPONSE_BYTES;
  return {
    memory,
    response: memory.subarray(start + REQUEST_BYTES, windowStart),
    call(request) {
      stream = request.stream;
      memory.set(request.bytes, start);
      return exports.call();
    },
  };
}
