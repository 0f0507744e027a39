/** The goals. A speed target is the peer's time divided by ours; the addon's are for a CPU with AVX-512 IFMA. */

export type OperationName = 'getPublicKey' | 'deriveSecret' | 'sign' | 'verify';

export interface Target {
  readonly peer: string;
  readonly single: number;
  readonly batch: number;
}

export interface Row {
  readonly curve: string;
  readonly operation: OperationName;
  readonly native?: Target;
  readonly wasm?: Target;
}

const target = (peer: string, single: number, batch: number): Target => ({ peer, single, batch });

export const rows: readonly Row[] = [
  {
    curve: 'x25519',
    operation: 'getPublicKey',
    native: target('sodium-native', 2.2, 5),
    wasm: target('libsodium.js', 1.8, 2),
  },
  {
    curve: 'x25519',
    operation: 'deriveSecret',
    native: target('node:crypto', 1.8, 7.5),
    wasm: target('libsodium.js', 1.5, 1.7),
  },
  {
    curve: 'ed25519',
    operation: 'sign',
    native: target('sodium-native', 2.2, 5),
    wasm: target('libsodium.js', 1.7, 1.9),
  },
  {
    curve: 'ed25519',
    operation: 'verify',
    native: target('sodium-native', 2, 6),
    wasm: target('libsodium.js', 1.4, 3),
  },
];

export const BATCH = 256;
export const MESSAGE_BYTES = 32;

export const limits = { bundleBytes: 40_000, startMilliseconds: 15, wasmMemoryBytes: 2 << 20, growthBytes: 10_000_000 };
