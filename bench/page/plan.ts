/** What the page asks of its worker, and what it hears back. */
import { GROUP_OPERATIONS } from '../calls.ts';
import { OPERATIONS as KEY_OPERATIONS } from '../targets.ts';

export const OURS = 'curvelanes';

export const OPERATIONS = [...KEY_OPERATIONS, ...GROUP_OPERATIONS] as const;
export type Operation = (typeof OPERATIONS)[number];

export const MODES = ['single', 'batch', 'pool', 'repeated'] as const;
export type Mode = (typeof MODES)[number];

/** One worker for each core, up to the most that a pool takes. */
export const poolSize = (): number => Math.min(navigator.hardwareConcurrency || 1, 256);

/** Whether each call answers one item, and not a whole batch. */
export const isOneByOne = (mode: Mode): boolean => mode === 'single' || mode === 'repeated';

/** The pool gets a whole batch for each of its workers. */
export const batchesOf = (mode: Mode): number => (mode === 'pool' ? poolSize() : 1);

/** By the word for each in the URL. */
export const PEERS = {
  webcrypto: { name: 'WebCrypto', kind: 'native' },
  libsodium: { name: 'libsodium.js', kind: 'wasm' },
  noble: { name: 'noble', kind: 'JS' },
  libauth: { name: 'libauth', kind: 'wasm' },
  tiny: { name: 'tiny-secp256k1', kind: 'wasm' },
  dalek: { name: 'dalek', kind: 'wasm' },
  rustcrypto: { name: 'RustCrypto', kind: 'wasm' },
} as const;

export type PeerId = keyof typeof PEERS;
export const PEER_IDS = Object.keys(PEERS) as PeerId[];

export const needsRust = (peer: PeerId): boolean => peer === 'dalek' || peer === 'rustcrypto';

export interface Case {
  readonly curve: string;
  readonly operation: Operation;
}

export interface Effort {
  readonly rounds: number;
  readonly warmUpMilliseconds: number;
  readonly sampleMilliseconds: number;
}

/** Nine rounds are the fewest whose 95% interval survives a disturbed one. */
export const EFFORTS = {
  quick: { rounds: 9, warmUpMilliseconds: 60, sampleMilliseconds: 12 },
  careful: { rounds: 15, warmUpMilliseconds: 300, sampleMilliseconds: 25 },
} as const satisfies Record<string, Effort>;

export interface Plan {
  readonly cases: readonly Case[];
  readonly modes: readonly Mode[];
  readonly peers: readonly PeerId[];
  readonly effort: Effort;
}

export interface Entrant {
  readonly library: PeerId | typeof OURS;
  readonly mode: Mode;
}

export interface Timed extends Entrant {
  readonly status: 'timed';
  /** For one item, in each round. */
  readonly microseconds: readonly number[];
}

export interface Untimed extends Entrant {
  readonly status: 'unsupported' | 'not built' | 'not loaded' | 'disagrees' | 'failed';
  readonly reason?: string;
  /** What could not be loaded, in a visitor's words. */
  readonly part?: string;
}

export type Entry = Timed | Untimed;

export interface CaseResult extends Case {
  readonly entries: readonly Entry[];
}

export type Report =
  | { readonly type: 'progress'; readonly share: number; readonly activity: string }
  | { readonly type: 'loading'; readonly part: string }
  | { readonly type: 'loaded' }
  | { readonly type: 'result'; readonly result: CaseResult }
  | { readonly type: 'done' }
  | { readonly type: 'failed'; readonly reason: string };

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
