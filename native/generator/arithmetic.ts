/** Turns formulas into one header and one source file, in C or in assembly. */
import type { Engine } from './engines.ts';
import { ELEMENT, type Formula, formula } from './formulas/program.ts';
import type { LimbField } from './limbs/field.ts';
import { machines } from './limbs/machines.ts';
import { type Plan, plan } from './limbs/plan.ts';
import { pseudoMersenneField } from './limbs/pseudo-mersenne.ts';
import { printProcedures } from './print/assembly.ts';
import { type Inlining, printPlans } from './print/c.ts';
import { declarations, type Naming } from './print/declarations.ts';
import type { Lines } from './print/text.ts';
import { lower } from './x64/lower.ts';
import { SaturatedField } from './x64/pseudo-mersenne.ts';

export interface Arithmetic {
  readonly declarations: Lines;
  readonly definitions: Lines;
  readonly extension: 'c' | 'S';
}

/** As a formula it is a copy; what changes is the limbs. */
export const normalize: Formula = formula(
  'fe_normalize',
  'a, below 2p, in limbs that do not overlap',
  { out: ELEMENT, a: ELEMENT },
  ({ a }) => a,
);

export function planNormalize(field: LimbField): Plan {
  const [{ value, place }] = normalize.results;
  const steps = [{ value, inputs: [value], routine: field.normalize, carries: true }];
  const slots = [{ output: place, inputs: [{ ...place, parameter: 'a' }] }];
  return { formula: normalize, steps, slots, copies: [], temporaries: 0 };
}

export function limbArithmetic(
  field: LimbField,
  formulas: readonly Formula[],
  naming: Naming,
  inlining: Inlining,
): Arithmetic {
  const plans = [...formulas.map((each) => plan(each, field)), planNormalize(field)];
  return {
    declarations: [`/* ${field.description} */`, declarations([...formulas, normalize], field.offsets, naming, '')],
    definitions: printPlans(plans, field, naming, inlining),
    extension: 'c',
  };
}

export function engineField(p: bigint, engine: Engine): LimbField | SaturatedField {
  return engine.assembly
    ? new SaturatedField(p, engine.assembly === 'adx')
    : pseudoMersenneField(p, machines[engine.machine], engine.tuning);
}

export function engineArithmetic(p: bigint, engine: Engine, formulas: readonly Formula[], prefix: string): Arithmetic {
  const naming = { prefix, element: 'fe', takesData: false };
  const field = engineField(p, engine);
  if (!(field instanceof SaturatedField)) return limbArithmetic(field, formulas, naming, engine.inlining);
  // A reduced element is already below 2p.
  const all = [...formulas, normalize];
  return {
    declarations: [
      `/* ${field.description} */`,
      declarations(all, field.offsets, naming, '__attribute__((sysv_abi)) '),
    ],
    definitions: printProcedures(
      all.map((each) => lower(each, field)),
      naming,
    ),
    extension: 'S',
  };
}
