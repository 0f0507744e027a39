/** Node, Bun and Deno get the addon where one fits, and otherwise wasm. CURVELANES_BACKEND overrides that. */

import { CurveError, reasonOf } from '../../errors.ts';
import { openAddon } from './addon.ts';
import { environment } from './installed.ts';
import type { BackendInstance, ModuleSource } from './instance.ts';
import { openWasm } from './wasm.ts';

function fallBack(module: ModuleSource, fallbackReason: string): BackendInstance {
  try {
    const instance = openWasm(module);
    return Object.assign(instance, { backend: { ...instance.backend, fallbackReason } });
  } catch (cause) {
    throw new CurveError('BACKEND_UNAVAILABLE', `${fallbackReason}; and ${reasonOf(cause)}`, { cause });
  }
}

/** More than opening the addon takes, in arguments of 8 bytes. */
const STACK_PROBE = 16 * 1024;

/** A full stack can make any step fail, in the guise of a damaged or missing addon. That must not decide the backend. */
function hasStackRoom(): boolean {
  try {
    return Reflect.apply(Boolean, undefined, new Array(STACK_PROBE).fill(true));
  } catch {
    return false;
  }
}

export function openBackend(module: ModuleSource): BackendInstance {
  const forced = environment('CURVELANES_BACKEND');
  if (forced === 'wasm') return openWasm(module);
  try {
    return openAddon(module, forced);
  } catch (cause) {
    if (!hasStackRoom())
      throw new CurveError(
        'BACKEND_UNAVAILABLE',
        'the stack is too full to open a backend; call from a shallower place',
        { cause },
      );
    const reason = `the addon for ${process.platform}-${process.arch} cannot be used: ${reasonOf(cause)}`;
    if (!forced) return fallBack(module, reason);
    const message = `CURVELANES_BACKEND is ${JSON.stringify(forced)}, but ${reason}; unset it, or set it to wasm`;
    throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
  }
}
