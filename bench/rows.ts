/** The rows of the speed tables: which there are, and which of them a selection names. */
import {
  cryptoMb,
  type Floors,
  MODES,
  MOST_SLOWDOWN,
  type Mode,
  nativeFloors,
  OPERATIONS,
  type Operation,
  wasmFloors,
} from './targets.ts';

/** A group says who the peers are. `npm` is for the addon, and `wasm` leaves out the packages that have native code. */
export const GROUPS = ['native', 'crypto_mb', 'npm', 'wasm'] as const;
/** The peer of `checkout` is another build of this library. */
export type Group = (typeof GROUPS)[number] | 'checkout';

export const ALL_OPERATIONS: readonly Operation[] = [...OPERATIONS, 'recover'];

export interface Call {
  readonly curve: string;
  readonly operation: Operation;
}

export interface SpeedRow extends Call {
  readonly group: Group;
  readonly mode: Mode;
  readonly kernel: string;
}

/** The times are microseconds for one item, and `peer` is the fastest of the group. */
export interface RowResult extends SpeedRow {
  readonly ours: number;
  readonly peer: string;
  readonly theirs: number;
}

/** An empty list leaves nothing out. */
export interface Selection {
  readonly groups: readonly string[];
  readonly modes: readonly string[];
  readonly curves: readonly string[];
  readonly operations: readonly string[];
  /** The folder of another checkout, which then takes the place of every peer. */
  readonly against?: string;
}

export const callName = ({ curve, operation }: Call): keyof Floors => `${curve} ${operation}`;

export const rowName = (row: SpeedRow): string => `${row.group} ${row.mode} ${callName(row)} ${row.kernel}`;

const allows = (list: readonly string[], word: string): boolean => list.length === 0 || list.includes(word);

const TABLED: readonly Call[] = Object.keys({ ...wasmFloors, ...nativeFloors })
  .map((name) => name.split(' '))
  .map(([curve, operation]) => ({ curve, operation: operation as Operation }));

const curveIndex = ({ curve }: Call): number => TABLED.findIndex((call) => call.curve === curve);

/** The order of the tables. */
export const byCall = (a: Call, b: Call): number =>
  curveIndex(a) - curveIndex(b) || ALL_OPERATIONS.indexOf(a.operation) - ALL_OPERATIONS.indexOf(b.operation);

/** Another checkout has every call, so against it a curve that is named is not held to those of the tables. */
export function callsIn({ curves, operations, against }: Selection): Call[] {
  const isOffered = ({ curve, operation }: Call): boolean =>
    operation === 'recover' ? curve === 'secp256k1' : curve !== 'schnorr' || operation !== 'deriveSecret';
  const calls =
    against && curves.length > 0
      ? curves.flatMap((curve) => ALL_OPERATIONS.map((operation) => ({ curve, operation }))).filter(isOffered)
      : TABLED.filter(({ curve }) => allows(curves, curve)).sort(byCall);
  return calls.filter(({ operation }) => allows(operations, operation));
}

const floorIn = (floors: Floors, row: SpeedRow): number | undefined => floors[callName(row)]?.[MODES.indexOf(row.mode)];

function exists(row: SpeedRow): boolean {
  const [onAddon, againstNative] = [row.kernel !== 'wasm', floorIn(nativeFloors, row) !== undefined];
  switch (row.group) {
    case 'native':
      return onAddon && againstNative;
    case 'crypto_mb':
      return row.kernel === 'ifma' && row.mode === 'batch' && cryptoMb.curves.includes(row.curve);
    case 'npm':
      return onAddon && row.operation !== 'recover' && (row.mode !== 'repeated' || againstNative);
    case 'wasm':
      return !onAddon && floorIn(wasmFloors, row) !== undefined;
    case 'checkout':
      return row.mode !== 'repeated' || againstNative;
  }
}

export function rowsOf(call: Call, kernels: readonly string[], { groups, modes, against }: Selection): SpeedRow[] {
  const chosen: readonly Group[] = against ? ['checkout'] : GROUPS.filter((group) => allows(groups, group));
  return chosen
    .flatMap((group) => MODES.flatMap((mode) => kernels.map((kernel) => ({ group, mode, ...call, kernel }))))
    .filter((row) => allows(modes, row.mode) && exists(row));
}

/** The addon's floors mean nothing for a kernel without vectors. */
export const hasNativeFloors = (kernel: string): boolean => kernel === 'avx2' || kernel === 'ifma';

export const floorOf = (row: SpeedRow): number | undefined =>
  ({
    native: hasNativeFloors(row.kernel) ? floorIn(nativeFloors, row) : undefined,
    crypto_mb: cryptoMb.floor,
    npm: undefined,
    wasm: floorIn(wasmFloors, row),
    checkout: 1 / MOST_SLOWDOWN,
  })[row.group];
