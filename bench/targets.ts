/**
 * The floors. Each is the least that a peer's time, divided by ours, should be. The addon's were set on a Zen 3, for the
 * `avx2` kernel.
 */

export const OPERATIONS = ['getPublicKey', 'deriveSecret', 'sign', 'verify'] as const;
export type OperationName = (typeof OPERATIONS)[number];
export type Operation = OperationName | 'recover';

/** Of signing and verifying. */
export interface Options {
  readonly prehash?: boolean;
  readonly extraEntropy?: boolean;
}

export interface Row {
  readonly curve: string;
  readonly operation: OperationName;
  readonly options?: Options;
}

/** libsecp256k1 takes the 32 bytes as a digest, so we do too. */
const DIGEST: Options = { prehash: false };

export const optionsFor = (curve: string): Options | undefined => (curve === 'secp256k1' ? DIGEST : undefined);

export const BATCH = 256;
export const MESSAGE_BYTES = 32;

/** A repeated key is one of these many, each prepared with no option and used this often. */
export const REPEATED = { keys: 16, uses: 500 };

export const MODES = ['single', 'batch', 'repeated'] as const;
export type Mode = (typeof MODES)[number];

/** By curve and operation, and then in the order of `MODES`. */
export type Floors = Readonly<Record<`${string} ${Operation}`, readonly number[]>>;

/** The addon against the fastest of lib25519, aws-lc, dalek and libsecp256k1. */
export const nativeFloors: Floors = {
  'x25519 getPublicKey': [1.2, 1.8],
  'x25519 deriveSecret': [0.98, 1.08, 2.5],
  'ed25519 sign': [1.22, 1.7],
  'ed25519 verify': [1.55, 1.8, 3.8],
  'p256 deriveSecret': [1.1, 2.1, 5],
  'p256 sign': [1.55, 2.5],
  'p256 verify': [1.17, 2, 4.7],
  'p384 deriveSecret': [1, 1.8],
  'p384 sign': [2.2, 3.7],
  'p384 verify': [1.3, 2],
  'p521 deriveSecret': [1.1, 2],
  'p521 sign': [2.4, 4.6],
  'p521 verify': [1.35, 2.2],
  'secp256k1 deriveSecret': [1.4, 2.5, 4.3],
  'secp256k1 sign': [2.4, 3.2],
  'secp256k1 verify': [1.18, 1.7, 2.9],
  'secp256k1 recover': [1.14, 1.7],
  'schnorr verify': [1.18, 2.4],
};

/** The geometric means of those. The floor is where tuning starts, and the goal is where it should end. */
export const nativeMeans: Readonly<Record<Mode, { floor: number; goal: number }>> = {
  single: { floor: 1.4, goal: 1.6 },
  batch: { floor: 2.2, goal: 3 },
  repeated: { floor: 3.8, goal: 5 },
};

/** For a batch on the `ifma` kernel, on each curve that Intel's crypto_mb has. */
export const cryptoMb = { curves: ['x25519', 'ed25519', 'p256', 'p384', 'p521'], floor: 1.05 };

/** Wasm against the fastest package in wasm or JavaScript. */
export const wasmFloors: Floors = {
  'x25519 getPublicKey': [1.8, 4],
  'x25519 deriveSecret': [1.8, 1.8],
  'ed25519 sign': [1.75, 3.7],
  'ed25519 verify': [1.4, 4.4],
  'x448 deriveSecret': [10, 14],
  'ed448 sign': [13, 22],
  'ed448 verify': [12, 37],
  'p256 deriveSecret': [19, 30],
  'p256 sign': [11.5, 21],
  'p256 verify': [15, 16],
  'p384 deriveSecret': [17.5, 18],
  'p384 sign': [11, 16],
  'p384 verify': [14, 14.5],
  'p521 deriveSecret': [17.5, 17.5],
  'p521 verify': [15.5, 15.5],
  'secp256k1 deriveSecret': [1.55, 1.65],
  'secp256k1 sign': [2.8, 4],
  'secp256k1 verify': [2.2, 2.3],
  'schnorr verify': [3, 6],
  'brainpoolP256r1 deriveSecret': [17, 21],
  'brainpoolP256r1 verify': [13, 13.5],
};

/** The calls that are timed against npm's packages, under Node and in browsers. */
export const rows: readonly Row[] = Object.keys(wasmFloors).map((name) => {
  const [curve, operation] = name.split(' ') as [string, OperationName];
  return { curve, operation, options: optionsFor(curve) };
});

/** The most that a row's time may be, divided by its time in another checkout. */
export const MOST_SLOWDOWN = 1.03;

/** In Chromium and Firefox: every row against its best wasm or JS peer, and a few against the browser's own native code. */
export const inBrowsers = {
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

/** Each with the most that our time may be, divided by node:crypto's. */
export const longMessages = {
  bytes: 16 << 20,
  rows: [
    ['p256', 'verify', 1.2],
    ['ed25519', 'verify', 1.2],
    ['ed25519', 'sign', 1.75],
  ],
  streams: { chunkBytes: [1000, 64_000], limit: 1.25 },
} as const;

/** For bench/protocols.ts, against noble. */
export const protocolFloors = { native: 15, wasm: 6 };

/** What a browser bundle imports, and its limit when minified and gzipped. */
export const bundles = [
  { names: ['x25519', 'ed25519'], bytes: 48_000 },
  { names: ['secp256k1'], bytes: 44_000 },
  { names: ['group/ristretto255', 'oprf'], bytes: 44_000 },
] as const;

/** A job of a program in bench/programs/, and its least speed-up on the addon and in wasm. */
interface Program {
  readonly file: string;
  /** The package that it is written on, if that is not the file's name. */
  readonly on?: string;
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
  { file: 'solana.cjs', on: '@solana/web3.js', job: 'verifySignatures', least: [5, 3] },
  { file: 'bip32.mjs', on: '@scure/bip32', job: 'privateDerivation', least: [5, 3] },
  { file: 'bip32.mjs', on: '@scure/bip32', job: 'publicDerivation', least: [5, 3] },
  { file: 'tweetnacl.cjs', job: 'sign', least: [25, 10] },
  { file: 'tweetnacl.cjs', job: 'verify', least: [25, 10] },
  { file: 'tweetnacl.cjs', job: 'box.before', least: [25, 10] },
  { file: 'curve25519-js.cjs', job: 'sign', least: [25, 10] },
  { file: 'curve25519-js.cjs', job: 'verify', least: [25, 10] },
  { file: 'curve25519-js.cjs', job: 'sharedKey', least: [25, 10] },
  { file: 'noble-ed25519.mjs', on: '@noble/ed25519', job: 'sign', least: [5, 3] },
  { file: 'noble-ed25519.mjs', on: '@noble/ed25519', job: 'verify', least: [5, 3] },
  { file: 'noble-secp256k1.mjs', on: '@noble/secp256k1', job: 'sign', least: [5, 3] },
  { file: 'noble-secp256k1.mjs', on: '@noble/secp256k1', job: 'verify', least: [5, 3] },
  { file: 'eciesjs.cjs', job: 'encrypt', least: [5, 3] },
  { file: 'eciesjs.cjs', job: 'decrypt', least: [5, 3] },
  { file: 'ethers5.cjs', job: 'recoverAddress', least: [5, 3] },
  { file: 'elliptic.cjs', job: 'sign', least: [3, 2] },
];

/** These run under `curvelanes/register/crypto`, which works only with the addon. Each has a key that repeats. */
export const cryptoPrograms = [
  { file: 'jose.mjs', job: 'verifyES256', least: 3 },
  { file: 'jose.mjs', job: 'verifyEdDSA', least: 3 },
  { file: 'jsonwebtoken.cjs', job: 'verifyES256', least: 2.5 },
] as const;

export const limits = {
  startSpeedUp: 4,
  rootStartCost: 1.5,
  growthBytes: 10_000_000,
  longBatchCost: 1.2,
  badSignatureCost: 1.5,
  twoCoreSpeedUp: 1.7,
  stallMilliseconds: 10,
  /** A call that is slower than a peer's may take this many times tiny-secp256k1's `privateAdd`. */
  smallCallCost: 3,
  loneCallCost: 1.3,
  concurrentCost: 1.5,
  concurrentBytes: 100_000_000,
  streamBytes: 50_000_000,
};
