/** Chooses a field for a modulus and an engine, and turns formulas into one header and one source file. */

import { translate } from './arm64/translate.ts';
import { lowerToAvx2 } from './avx2/lower.ts';
import type { Engine } from './engines.ts';
import type { FieldChoice } from './family.ts';
import { floatArithmetic } from './float/print.ts';
import { normalize } from './formulas/field.ts';
import type { Formula } from './formulas/program.ts';
import { bitLength, modulo, power } from './integers.ts';
import { interleavedField, printInterleaved } from './interleaved.ts';
import { attempt } from './interval.ts';
import { LimbField } from './limbs/field.ts';
import { goldilocksField, isGoldilocks } from './limbs/goldilocks.ts';
import { machines } from './limbs/machines.ts';
import { fewestMontgomeryLimbs, montgomeryField } from './limbs/montgomery.ts';
import { pseudoMersenneField } from './limbs/pseudo-mersenne.ts';
import { quadraticField } from './limbs/quadratic.ts';
import type { Arithmetic } from './output.ts';
import { printArm64, printAvx2, printX64 } from './print/assembly.ts';
import { isAmong, printC } from './print/c.ts';
import { declarations, scanDeclaration } from './print/declarations.ts';
import { defines, type Lines, numberLiteral } from './print/text.ts';
import type { WordField } from './x64/field.ts';
import { GoldilocksWords } from './x64/goldilocks.ts';
import { lower, type Procedure } from './x64/lower.ts';
import { MontgomeryWords } from './x64/montgomery.ts';
import { P521, P521Limbs } from './x64/p521.ts';
import { foldsInWords, PseudoMersenneWords } from './x64/pseudo-mersenne.ts';
import { QuadraticWords } from './x64/quadratic.ts';
import { SCANNED, withScan } from './x64/scan.ts';

export const isPseudoMersenne = (p: bigint): boolean => power(bitLength(p)) - p < power(34);

/** Chooses the pseudo-Mersenne shape, unless Montgomery's needs fewer limbs. */
function limbField(p: FieldChoice, { machine: name, tuning }: Engine): LimbField {
  const machine = machines[name];
  if (typeof p === 'object') return quadraticField(p.quadratic, machine);
  if (typeof p === 'bigint' && isGoldilocks(p)) return goldilocksField(p, machine);
  if (typeof p === 'bigint' && isPseudoMersenne(p)) {
    // The streamed product has half the multiplications of Montgomery's, which pays for a limb more.
    const mostLimbs = fewestMontgomeryLimbs(bitLength(p), machine) + (tuning?.streamed ? 1 : 0);
    const field = attempt(() => pseudoMersenneField(p, machine, mostLimbs, tuning));
    if (field instanceof LimbField) return field;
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

export const lowerFor = ({ inlining }: Engine, formula: Formula, field: WordField): Procedure =>
  lower(formula, field, isAmong(inlining.products, formula) && field.offsets.length <= MOST_WORDS_TO_INLINE);

/** Keys are many, so their tables stay this narrow even where a base point's is wider. */
const MOST_KEY_WIDTH = 7;

/** The x64 assembly follows this convention on Windows too. */
const SYSTEM_V = '__attribute__((sysv_abi)) ';

/** Defines what hand-written C needs to bring a number into the field's form. */
function modulusDefines(p: FieldChoice, field: LimbField | WordField): Lines {
  if (typeof p === 'object') return [];
  const constants: Record<string, string | number> = { FE_DATA_WORDS: field.dataWords };
  if (field instanceof LimbField && field.precision) constants.FE_PRECISION = field.precision;
  if (typeof p === 'bigint' && field.montgomeryBits > 0)
    constants.FE_R_SQUARED = numberLiteral(modulo(power(2 * field.montgomeryBits), p), Math.ceil(bitLength(p) / 64));
  return defines(constants);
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
    const header = declarations(all, interleavedField(p.quadratic), naming);
    return { declarations: header, definitions: printInterleaved(p.quadratic, all, naming), extension: 'c' };
  }
  const field = engineField(p, engine);
  const withHeader = (extension: 'c' | 'S', definitions: Lines, attributes = '', more: Lines = []): Arithmetic => ({
    declarations: [declarations(all, field, naming, attributes), more, modulusDefines(p, field)],
    definitions,
    extension,
  });
  if (field instanceof LimbField) {
    if (engine.machine !== 'avx2') return withHeader('c', printC(all, field, naming, engine.inlining));
    return withHeader('S', printAvx2(lowerToAvx2(all, field, engine.inlining.products), naming), SYSTEM_V);
  }
  const procedures = all.map((each) => lowerFor(engine, each, field));
  if (engine.assembly === 'arm64') return withHeader('S', printArm64(procedures.map(translate), naming));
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
  const declared = scans.map(({ formula }) => scanDeclaration(formula, naming, SYSTEM_V));
  if (scans.length > 0) declared.push(defines({ SCAN_WIDTH: widths[0], BASE_WIDTH: widths[widths.length - 1] }));
  return withHeader('S', printX64([...procedures, ...scans], naming), SYSTEM_V, declared);
}
