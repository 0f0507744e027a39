/** Chooses a field for a modulus and an engine, and turns formulas into one header and one source file. */

import { translate } from './arm64/translate.ts';
import { lowerPlans, type Procedure as VectorProcedure } from './avx2/lower.ts';
import type { Engine } from './engines.ts';
import type { FieldChoice } from './family.ts';
import { floatArithmetic } from './float/print.ts';
import { ELEMENT, type Formula, formula } from './formulas/program.ts';
import { bitLength, modulo, power } from './integers.ts';
import { interleavedField, printInterleaved } from './interleaved.ts';
import { BoundError } from './interval.ts';
import type { LimbField } from './limbs/field.ts';
import { goldilocksField, isGoldilocks } from './limbs/goldilocks.ts';
import { machines } from './limbs/machines.ts';
import { fewestMontgomeryLimbs, montgomeryField } from './limbs/montgomery.ts';
import { type Plan, plan } from './limbs/plan.ts';
import { pseudoMersenneField } from './limbs/pseudo-mersenne.ts';
import { quadraticField } from './limbs/quadratic.ts';
import type { Arithmetic } from './output.ts';
import { printArm64, printAvx2, printX64 } from './print/assembly.ts';
import { type Inlining, printPlans } from './print/c.ts';
import { declarations, type Naming, scanDeclaration } from './print/declarations.ts';
import { defines, type Lines, numberLiteral } from './print/text.ts';
import type { WordField } from './x64/field.ts';
import { GoldilocksWords } from './x64/goldilocks.ts';
import { lower, type Procedure } from './x64/lower.ts';
import { MontgomeryWords } from './x64/montgomery.ts';
import { P521, P521Limbs } from './x64/p521.ts';
import { foldsInWords, PseudoMersenneWords } from './x64/pseudo-mersenne.ts';
import { QuadraticWords } from './x64/quadratic.ts';
import { SCANNED, withScan } from './x64/scan.ts';

/** This copies an element. Its value stays the same, and only its limbs change. */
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

const plansOf = (field: LimbField, formulas: readonly Formula[]): Plan[] =>
  formulas.map((each) => (each === normalize ? planNormalize(field) : plan(each, field)));

export function limbArithmetic(
  field: LimbField,
  formulas: readonly Formula[],
  naming: Naming,
  inlining: Inlining,
): Arithmetic {
  const all = [...formulas, normalize];
  return {
    declarations: declarations(all, field, naming, ''),
    definitions: printPlans(plansOf(field, all), field, naming, inlining),
    extension: 'c',
  };
}

export const isPseudoMersenne = (p: bigint): boolean => power(bitLength(p)) - p < power(34);

/** Chooses the pseudo-Mersenne shape, unless Montgomery's needs fewer limbs. */
function limbField(p: FieldChoice, { machine: name, tuning }: Engine): LimbField {
  const machine = machines[name];
  if (typeof p === 'object') return quadraticField(p.quadratic, machine);
  if (typeof p === 'bigint' && isGoldilocks(p)) return goldilocksField(p, machine);
  if (typeof p === 'bigint' && isPseudoMersenne(p)) {
    // The streamed product has half the multiplications of Montgomery's, which pays for a limb more.
    const mostLimbs = fewestMontgomeryLimbs(bitLength(p), machine) + (tuning?.streamed ? 1 : 0);
    try {
      return pseudoMersenneField(p, machine, tuning, mostLimbs);
    } catch (error) {
      if (!(error instanceof BoundError)) throw error;
    }
  }
  return montgomeryField(p, machine, tuning);
}

export function engineField(p: FieldChoice, engine: Engine): LimbField | WordField {
  if (!engine.assembly) return limbField(p, engine);
  if (p === P521) return new P521Limbs();
  const adx = engine.assembly === 'adx';
  if (typeof p === 'object') return new QuadraticWords(p.quadratic);
  if (typeof p === 'bigint' && isGoldilocks(p)) return new GoldilocksWords(p, adx);
  return typeof p === 'bigint' && foldsInWords(p) ? new PseudoMersenneWords(p, adx) : new MontgomeryWords(p, adx);
}

/** Inlined, the products of a larger field would overflow the CPU's cache of decoded instructions. */
const MOST_WORDS_TO_INLINE = 4;

const inlinesProducts = ({ inlining: { products } }: Engine, { name }: Formula): boolean =>
  products === 'all' || products.includes(name);

export const lowerFor = (engine: Engine, formula: Formula, field: WordField): Procedure =>
  lower(formula, field, inlinesProducts(engine, formula) && field.offsets.length <= MOST_WORDS_TO_INLINE);

export const lowerToAvx2 = (engine: Engine, formulas: readonly Formula[], field: LimbField): VectorProcedure[] =>
  lowerPlans(plansOf(field, formulas), field, (formula) => inlinesProducts(engine, formula));

/** Keys are many, so their tables stay this narrow even where a base point's is wider. */
const MOST_KEY_WIDTH = 7;

/** The x64 assembly follows this convention on Windows too. */
const SYSTEM_V = '__attribute__((sysv_abi)) ';

/** Defines what hand-written C needs to bring a number into the field's form. */
function modulusDefines(p: FieldChoice, field: LimbField | WordField): Lines {
  if (typeof p === 'object') return [];
  if (typeof p === 'number') {
    const precision = 'precision' in field && field.precision ? defines({ FE_PRECISION: field.precision }) : [];
    return [defines({ FE_DATA_WORDS: field.data(3n).length }), precision];
  }
  const rSquared = numberLiteral(modulo(power(2 * field.montgomeryBits), p), Math.ceil(bitLength(p) / 64));
  return defines({ FE_DATA_WORDS: 0, ...(field.montgomeryBits > 0 && { FE_R_SQUARED: rSquared }) });
}

export function engineArithmetic(
  p: FieldChoice,
  engine: Engine,
  formulas: readonly Formula[],
  prefix: string,
  takesData = false,
): Arithmetic {
  if (engine.floating) return floatArithmetic(p, formulas, prefix);
  const naming = { prefix, element: 'fe', takesData };
  // In full words, a reduced element is already below 2p.
  const all = [...formulas, normalize];
  if (engine.interleaved && typeof p === 'object') {
    return {
      declarations: declarations(all, interleavedField(p.quadratic), naming, ''),
      definitions: printInterleaved(p.quadratic, all, naming),
      extension: 'c',
    };
  }
  const field = engineField(p, engine);
  const constants = modulusDefines(p, field);
  if ('machine' in field && engine.machine === 'avx2') {
    return {
      declarations: [declarations(all, field, naming, SYSTEM_V), constants],
      definitions: printAvx2(lowerToAvx2(engine, all, field), naming),
      extension: 'S',
    };
  }
  if ('machine' in field) {
    const arithmetic = limbArithmetic(field, formulas, naming, engine.inlining);
    return { ...arithmetic, declarations: [arithmetic.declarations, constants] };
  }
  const procedures = all.map((each) => lowerFor(engine, each, field));
  if (engine.assembly === 'arm64') {
    return {
      declarations: [declarations(all, field, naming, ''), constants],
      definitions: printArm64(procedures.map(translate), naming),
      extension: 'S',
    };
  }
  const widths = engine.windowWidth
    ? [...new Set([Math.min(engine.windowWidth, MOST_KEY_WIDTH), engine.windowWidth])]
    : [];
  const scans = procedures
    .filter(({ formula }) => SCANNED.includes(formula.name))
    .flatMap((addition) =>
      widths.map((width) => ({
        formula: { ...addition.formula, name: `add_and_scan_${width}` },
        code: withScan(addition, field, width, takesData),
      })),
    );
  return {
    declarations: [
      declarations(all, field, naming, SYSTEM_V),
      scans.map(({ formula }) => scanDeclaration(formula, naming, SYSTEM_V)),
      scans.length > 0 ? defines({ SCAN_WIDTH: widths[0], BASE_WIDTH: widths[widths.length - 1] }) : [],
      constants,
    ],
    definitions: printX64([...procedures, ...scans], naming),
    extension: 'S',
  };
}
