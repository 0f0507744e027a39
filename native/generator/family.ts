/** A family is the curves that share a field, one compiled unit and one wasm module. */
import type { FamilyShape } from '../abi/frame.ts';
import type { SetName } from '../abi/protocols.ts';
import type { CurveRow, EdwardsRow, MontgomeryRow, WeierstrassRow } from './curves.ts';
import type { CurveShape } from './formulas/jacobian.ts';

/** A field has one prime; or any odd modulus of at most this many bits, which is then data; or a prime and i. */
export type FieldChoice = bigint | number | { readonly quadratic: bigint };

/**
 * Lists the methods, each with the answer of known-answers.ts that stands for it in a trial. A key's table is right if the
 * sum that is read from it is. native/engine/job.h and each form's job.h say what the methods do.
 */
export const ANSWERS = {
  add: 'ADD',
  multiply: 'MULTIPLY',
  fixed_base: 'FIXED_BASE',
  ladder: 'LADDER',
  root: 'ROOT',
  inverse_root: 'INVERSE_ROOT',
  wnaf_vartime: 'SHORT_SUM',
  key_table: 'KEY_SUM',
  key_comb: 'KEY_SUM',
  key_comb_vartime: 'KEY_SUM',
  key_windows_table: 'WIDE_KEY_SUM',
  key_windows: 'WIDE_KEY_SUM',
  key_windows_vartime: 'WIDE_KEY_SUM',
  buckets_vartime: 'LONG_SUM',
} as const;

export type Method = keyof typeof ANSWERS;

/** A part holds operations that few programs need. The addon has them, and wasm has a module of their own. */
export interface OptionalPart {
  readonly name: string;
  /** These may repeat the family's own sets, for a module that is used without the family's. */
  readonly sets: readonly SetName[];
  readonly methods: readonly Method[];
}

interface Common extends FamilyShape {
  readonly name: string;
  /** This names the wasm module. It is the family's name, unless the module is an optional part. */
  readonly module: string;
  readonly field: FieldChoice;
  readonly methods: readonly Method[];
  readonly sets: readonly SetName[];
  readonly optional: readonly OptionalPart[];
  /** The addon has the sets of every part. Their order here gives the operations their codes. */
  readonly allSets: readonly SetName[];
}

/** An Edwards curve, and the Montgomery curve that is birational or isogenous to it, if the table has one. */
export interface EdwardsFamily extends Common {
  readonly kind: 'edwards';
  readonly curves: readonly CurveRow[];
  readonly montgomery: MontgomeryRow | undefined;
  readonly edwards: EdwardsRow;
}

/** Weierstrass curves over one tuned field, or all those of one size that use the generic field, custom ones too. */
export interface WeierstrassFamily extends Common {
  readonly kind: 'weierstrass';
  readonly curves: readonly WeierstrassRow[];
  /** This is the prime of a tuned field, or the most bits of the generic one. */
  readonly field: bigint | number;
  readonly shape: CurveShape;
  /** The schemes compute on a generic field of this many bits. */
  readonly schemeBits: number;
}

export type Family = EdwardsFamily | WeierstrassFamily;
