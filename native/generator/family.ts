/** A family is the curves that share a field, one compiled unit and one wasm module. A form says how to build one. */
import type { FamilyShape } from '../abi/frame.ts';
import type * as sets from '../abi/operations/index.ts';
import type { FieldChoice } from './arithmetic.ts';
import type { CurveRow, EdwardsRow, MontgomeryRow, WeierstrassRow } from './curves.ts';
import type { Dispatch, Method } from './dispatch.ts';
import type { Engine, EngineName, Target } from './engines.ts';
import type { CurveShape } from './formulas/jacobian.ts';
import type { Formula } from './formulas/program.ts';
import type { Output } from './output.ts';
import type { Lines } from './print/text.ts';

export type SetName = keyof typeof sets extends `${infer Name}Operations` ? Name : never;

/** Operations that few programs need. The addon has them, and wasm has a module of their own. */
export interface OptionalPart {
  readonly name: string;
  /** They may repeat the family's own, for a module that is used without the family's. */
  readonly sets: readonly SetName[];
  readonly methods: readonly Method[];
}

interface Common extends FamilyShape {
  readonly name: string;
  /** Its wasm module's name, which is the family's unless this is an optional part. */
  readonly module: string;
  readonly field: FieldChoice;
  readonly methods: readonly Method[];
  readonly sets: readonly SetName[];
  /** Those of the whole family. The addon has them all, and their order gives the operations their codes. */
  readonly optional: readonly OptionalPart[];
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
  /** The prime, or the bits of the generic field. */
  readonly field: bigint | number;
  readonly shape: CurveShape;
  /** The bits that the schemes' generic field takes. */
  readonly schemeBits: number;
}

export type Family = EdwardsFamily | WeierstrassFamily;

/** What one engine of a family is compiled from. */
export interface EngineBuild {
  readonly engine: Engine;
  readonly field: FieldChoice;
  readonly formulas: readonly Formula[];
  /** For each of its units, the sources under native/engine/. */
  readonly units: readonly (readonly string[])[];
}

export interface Form<F extends Family> {
  /** Whether this engine, which takes one item at a time, is worth its compile time for this method. */
  builds(family: F, engine: EngineName, method: Method): boolean;
  /** The definitions in the header that all the family's units include. */
  constants(family: F, target: Target, dispatch: Dispatch): Lines;
  engine(family: F, name: EngineName, methods: readonly string[], target: Target): EngineBuild;
  /** Adds the units that give the family's entry, `name_call`. */
  addSchemes(output: Output, family: F, target: Target, dispatch: Dispatch): void;
}
