import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../abi.ts';
import { CurveError, reasonOf } from '../errors.ts';
import type { Module, Port, Pull } from './port.ts';

interface Exports {
  readonly memory: WebAssembly.Memory;
  buffer(): number;
  call(): number;
}

function decodeHex(text: string): Uint8Array<ArrayBuffer> {
  // Decoding in JavaScript takes longer than compiling the module, so use the runtime's decoder if it has one.
  const runtime = globalThis as {
    Uint8Array: { fromHex?(text: string): Uint8Array<ArrayBuffer> };
    Buffer?: { from(text: string, encoding: 'hex'): Uint8Array<ArrayBuffer> };
  };
  const decoded = runtime.Uint8Array.fromHex?.(text) ?? runtime.Buffer?.from(text, 'hex');
  if (decoded) return decoded;
  const digit = (i: number): number => (text.charCodeAt(i) & 15) + 9 * (text.charCodeAt(i) >> 6);
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}

function instantiate(module: Module, pull: Pull): Exports {
  try {
    const compiled = new WebAssembly.Module(decodeHex(module.wasm()));
    return new WebAssembly.Instance(compiled, { host: { pull } }).exports as unknown as Exports;
  } catch (cause) {
    const needs = "it needs WebAssembly with SIMD, and 'wasm-unsafe-eval' under a Content-Security-Policy";
    throw new CurveError('BACKEND_UNAVAILABLE', `the wasm backend did not start (${reasonOf(cause)}); ${needs}`, {
      cause,
    });
  }
}

export function openWasm(module: Module, pull: Pull, fallbackReason?: string): Port {
  const { memory, buffer, call } = instantiate(module, pull);
  return {
    backend: { kind: 'wasm', kernel: 'wasm', ...(fallbackReason && { fallbackReason }) },
    buffer: new Uint8Array(memory.buffer, buffer(), REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES),
    call() {
      try {
        return call();
      } catch (error) {
        // An exception, such as a stack overflow, unwinds past the module's own wiping.
        new Uint8Array(memory.buffer).fill(0);
        throw error;
      }
    },
  };
}
