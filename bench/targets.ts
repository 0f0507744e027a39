/** The goals. A speed target is the peer's time divided by ours; the addon's are for a CPU with AVX-512 IFMA. */

export const OPERATIONS = ['getPublicKey', 'deriveSecret', 'sign', 'verify'] as const;
export type OperationName = (typeof OPERATIONS)[number];

export interface Target {
  readonly peer: string;
  readonly single: number;
  readonly batch: number;
}

/** Of signing and verifying. */
export interface Options {
  readonly prehash?: boolean;
}

export interface Row {
  readonly curve: string;
  readonly operation: OperationName;
  readonly options?: Options;
  readonly native?: Target;
  readonly wasm?: Target;
}

const target = (peer: string, single: number, batch: number): Target => ({ peer, single, batch });

/** libsecp256k1 takes the 32 bytes as a digest, so we do too. */
const DIGEST: Options = { prehash: false };

export const optionsFor = (curve: string): Options | undefined => (curve === 'secp256k1' ? DIGEST : undefined);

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
  { curve: 'x448', operation: 'deriveSecret', native: target('node:crypto', 2.2, 6), wasm: target('noble', 10, 11) },
  { curve: 'ed448', operation: 'sign', native: target('node:crypto', 4, 10), wasm: target('noble', 10, 11) },
  { curve: 'ed448', operation: 'verify', native: target('node:crypto', 2.2, 5), wasm: target('noble', 9, 18) },
  { curve: 'p256', operation: 'deriveSecret', native: target('node:crypto', 2.2, 7), wasm: target('noble', 16, 17) },
  { curve: 'p256', operation: 'sign', native: target('node:crypto', 1.7, 4.5), wasm: target('noble', 10, 11) },
  { curve: 'p256', operation: 'verify', native: target('node:crypto', 1.3, 4), wasm: target('noble', 11, 12) },
  { curve: 'p384', operation: 'deriveSecret', native: target('node:crypto', 8.5, 22), wasm: target('noble', 10, 11) },
  { curve: 'p384', operation: 'sign', native: target('node:crypto', 10, 35), wasm: target('noble', 7, 8) },
  { curve: 'p384', operation: 'verify', native: target('node:crypto', 3.5, 9), wasm: target('noble', 8, 9) },
  { curve: 'p521', operation: 'deriveSecret', native: target('node:crypto', 12, 42), wasm: target('noble', 12, 13) },
  { curve: 'p521', operation: 'verify', native: target('node:crypto', 4.5, 16), wasm: target('noble', 10, 11) },
  {
    curve: 'secp256k1',
    operation: 'deriveSecret',
    native: target('secp256k1', 1.7, 6),
    wasm: target('libauth', 1.3, 1.4),
  },
  {
    curve: 'secp256k1',
    operation: 'sign',
    options: DIGEST,
    native: target('secp256k1', 2.1, 7),
    wasm: target('libauth', 2.2, 2.4),
  },
  {
    curve: 'secp256k1',
    operation: 'verify',
    options: DIGEST,
    native: target('secp256k1', 1.6, 4.5),
    wasm: target('libauth', 1.6, 1.7),
  },
  {
    curve: 'schnorr',
    operation: 'verify',
    native: target('tiny-secp256k1', 8, 24),
    wasm: target('tiny-secp256k1', 3, 6),
  },
  {
    curve: 'brainpoolP256r1',
    operation: 'deriveSecret',
    native: target('node:crypto', 6.5, 30),
    wasm: target('noble', 15, 16),
  },
  {
    curve: 'brainpoolP256r1',
    operation: 'verify',
    native: target('node:crypto', 3.3, 15),
    wasm: target('noble', 10, 11),
  },
];

/** In Chromium: every row against its best wasm or JS peer, and a few against the browser's own native code. */
export const inChromium = {
  bestPortablePeer: 1.3,
  webCrypto: [
    { curve: 'ed25519', operation: 'verify', mode: 'batch', least: 1.5 },
    { curve: 'p521', operation: 'deriveSecret', mode: 'single', least: 1.3 },
    { curve: 'p521', operation: 'verify', mode: 'single', least: 1.3 },
    { curve: 'p384', operation: 'sign', mode: 'single', least: 2.5 },
    // WebCrypto's own batch may use other threads, so these face its single calls.
    { curve: 'x25519', operation: 'deriveSecret', mode: 'batch', against: 'single', least: 1 },
    { curve: 'p256', operation: 'deriveSecret', mode: 'batch', against: 'single', least: 1 },
    { curve: 'p256', operation: 'verify', mode: 'batch', against: 'single', least: 1 },
  ],
} as const;

export const BATCH = 256;
export const MESSAGE_BYTES = 32;

const EVERY_CALL = ['deriveSecret', 'sign', 'verify'] as const;

/** On any x64 CPU with ADX. `least` is for each row, and with IFMA also for each batch against crypto_mb. */
export const againstNative = {
  rows: [
    ['x25519', 'getPublicKey'],
    ['x25519', 'deriveSecret'],
    ['ed25519', 'sign'],
    ['ed25519', 'verify'],
    ...['p256', 'p384', 'p521', 'secp256k1'].flatMap((id) => EVERY_CALL.map((call) => [id, call] as const)),
    ['secp256k1', 'recover'],
    ['schnorr', 'verify'],
  ],
  least: 1.05,
  leastMean: 1.3,
  leastOnDalekBatch: 1.6,
} as const;

/** Our single call's time, divided by our time for an item of a batch. */
export const leastBatchGain = (operation: string): number => (/getPublicKey|sign/.test(operation) ? 1.5 : 1.25);

/** Each with the most that our time may be, divided by node:crypto's. */
export const longMessages = {
  bytes: 16 << 20,
  rows: [
    ['p256', 'sign', 1.15],
    ['p256', 'verify', 1.15],
    ['ed25519', 'verify', 1.15],
    ['ed25519', 'sign', 1.7],
  ],
} as const;

/** For bench/protocols.ts, by peer. */
export const protocolTargets: Record<'noble' | 'libsodium.js' | 'node:crypto', { native?: number; wasm?: number }> = {
  noble: { native: 15, wasm: 6 },
  'libsodium.js': { wasm: 1.3 },
  'node:crypto': { native: 3 },
};

/** What a browser bundle imports, and its limit when minified and gzipped. */
export const bundles = [
  { names: ['x25519', 'ed25519'], bytes: 44_000 },
  { names: ['secp256k1'], bytes: 44_000 },
  { names: ['group/ristretto255', 'oprf'], bytes: 44_000 },
] as const;

/** A job of a program in bench/programs/, and its least speed-up on the addon and in wasm. */
interface Program {
  readonly file: string;
  readonly job: string;
  readonly least: readonly [number, number];
  /** Those hooks slow every `import()`, and viem makes one in each call. */
  readonly underAsynchronousHooks?: readonly [number, number];
}

export const programs: readonly Program[] = [
  { file: 'viem.mjs', job: 'recoverAddress', least: [15, 7], underAsynchronousHooks: [3, 2.5] },
  { file: 'ethers.cjs', job: 'recoverAddress', least: [15, 7] },
  { file: 'nostr-tools.mjs', job: 'verifyEvent', least: [15, 7] },
  { file: 'viem.mjs', job: 'signTransaction', least: [5, 3] },
  { file: 'ethers.cjs', job: 'sign', least: [5, 3] },
  { file: 'solana.cjs', job: 'verifySignatures', least: [5, 3] },
  { file: 'bip32.mjs', job: 'privateDerivation', least: [5, 3] },
  { file: 'bip32.mjs', job: 'publicDerivation', least: [5, 3] },
];

export const limits = {
  registerMilliseconds: 20,
  startMilliseconds: 15,
  wasmMemoryBytes: 2 << 20,
  growthBytes: 10_000_000,
  longBatchCost: 1.2,
  badSignatureCost: 1.5,
  twoCoreSpeedUp: 1.7,
  stallMilliseconds: 10,
  concurrentCost: 1.5,
  concurrentBytes: 100_000_000,
  loneCallSpeedUp: 1.3,
  slicedCost: 1.2,
  streamBytes: 50_000_000,
  precomputeSpeedUp: 2,
};
