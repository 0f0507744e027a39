/** What the generator asks of each form of curve. */
import type { Dispatch } from '../dispatch.ts';
import type { Engine, EngineName, Target } from '../engines.ts';
import type { Family, FieldChoice } from '../family.ts';
import type { Formula } from '../formulas/program.ts';
import type { Output } from '../output.ts';
import type { Lines } from '../print/text.ts';

/** What one engine of a family is compiled from. */
export interface EngineBuild {
  readonly engine: Engine;
  readonly field: FieldChoice;
  readonly formulas: readonly Formula[];
  /** Each unit is a list of sources under native/engine/. */
  readonly units: readonly (readonly string[])[];
}

export interface Form<F extends Family> {
  /** Gives the definitions in the header that all the family's units include. */
  constants(family: F, target: Target, dispatch: Dispatch): Lines;
  engine(family: F, name: EngineName, methods: readonly string[], target: Target): EngineBuild;
  /** Adds the units that give the family's entry, `name_call`. */
  addSchemes(output: Output, family: F, target: Target, dispatch: Dispatch): void;
}
