import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../abi.ts';
import { CurveError, reasonOf } from '../errors.ts';
import type { Module, Port, Pull } from './port.ts';

interface Exports {
  readonly memory: WebAssembly.Memory;
  buffer(): number;
  call(): number;
}

function diagnosis(module: Module): string {
  if (typeof WebAssembly === 'undefined') return 'this engine has no WebAssembly';
  const wasm = module.wasm();
  return 'buffer' in wasm && !WebAssembly.validate(wasm)
    ? 'this engine or CPU has no WebAssembly SIMD'
    : "a Content-Security-Policy must allow 'wasm-unsafe-eval'";
}

function instantiate(module: Module, pull: Pull, fallbackReason?: string): Exports {
  try {
    const wasm = module.wasm();
    const compiled = 'buffer' in wasm ? new WebAssembly.Module(wasm) : wasm;
    return new WebAssembly.Instance(compiled, { host: { pull } }).exports as unknown as Exports;
  } catch (cause) {
    const message = `the wasm backend did not start (${reasonOf(cause)}); ${diagnosis(module)}`;
    throw new CurveError('BACKEND_UNAVAILABLE', fallbackReason ? `${message}; ${fallbackReason}` : message, { cause });
  }
}

export function openWasm(module: Module, pull: Pull, fallbackReason?: string): Port {
  const { memory, buffer, call } = instantiate(module, pull, fallbackReason);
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
