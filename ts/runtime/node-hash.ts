/** Hashes a public message with node:crypto, which reads it where it lies. The addon would first copy it twice. */
import { HASH } from '../../native/abi/frame.ts';
import type { DigestPlan, Hashing } from './digest.ts';
import type { FamilyModule } from './module.ts';

/** Every runtime that loads the addon has these, under any policy for OpenSSL. */
const NAMES: Record<number, string> = {
  [HASH.sha224]: 'sha224',
  [HASH.sha256]: 'sha256',
  [HASH.sha384]: 'sha384',
  [HASH.sha512]: 'sha512',
};

/** Loading node:crypto can hold the thread for 18 ms, so a program that has not loaded it keeps the kernel's hash. */
const isLoaded = (): boolean => Reflect.get(process, 'moduleLoadList')?.includes('NativeModule crypto');

/** Gives nothing if the kernel must hash a prefix, or if wasm runs: that does the same work in Node as in a browser. */
export function inNode(module: FamilyModule, { begin, hash }: DigestPlan): Hashing | undefined {
  if (begin || !NAMES[hash] || module.instance.backend.kind !== 'native' || !isLoaded()) return;
  // Node has getBuiltinModule from 20.16.
  const state = process.getBuiltinModule?.('node:crypto').createHash(NAMES[hash]);
  // The state holds only what the message gave it, so there is nothing to wipe.
  return state && { add: (piece) => state.update(piece), finish: () => state.digest(), wipe() {} };
}
