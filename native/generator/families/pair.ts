/** A Montgomery curve and its Edwards partner: their constants, engines and schemes. */
import { operationsOf } from '../../../ts/abi.ts';
import { engineArithmetic, limbArithmetic } from '../arithmetic.ts';
import { curveConstants } from '../constants.ts';
import type { PairFamily as Family } from '../curves.ts';
import { baseEngine, choicesFor, type Engine, engines, METHODS, type Target } from '../engines.ts';
import { edwardsFormulas, quadEdwardsFormulas } from '../formulas/edwards.ts';
import { fieldFormulas } from '../formulas/field.ts';
import { a24Of, ladderFormulas, quadLadderFormulas } from '../formulas/montgomery.ts';
import type { Formula } from '../formulas/program.ts';
import { bitLength, modulo, power } from '../integers.ts';
import { machines } from '../limbs/machines.ts';
import { montgomeryField } from '../limbs/montgomery.ts';
import { addEngine, addUnit, emptyOutput, include, type Options, type Output } from '../output.ts';
import { printChoices, printOperations, printRecords } from '../print/abi.ts';
import { defines, file, numberLiteral, wordList } from '../print/text.ts';

export function generatePair(target: Target, family: Family, _options: Options): Output {
  const output = emptyOutput();
  const { p, A } = family.montgomery;
  output.files.set(`${family.name}.h`, printConstants(family));
  const used = METHODS.flatMap((method) => choicesFor(target, method).map(([engine]) => engine));
  for (const name of new Set([baseEngine(target), ...used])) {
    const engine: Engine = engines[name];
    const arithmetic = engineArithmetic(p, engine, formulasFor(engine, A), `${family.name}_${name}`);
    const methods = METHODS.filter((method) => choicesFor(target, method).some(([chosen]) => chosen === name));
    addEngine(output, family.name, [name, engine], arithmetic, methods, 'group/engine.c');
  }
  addSchemes(output, family, target);
  return output;
}

function printConstants(family: Family): string {
  const { edwards, montgomery } = family;
  const { p, r, h, d } = edwards;
  const words = Math.ceil(bitLength(p) / 64);
  const number = (value: bigint): string => numberLiteral(value, words);
  const numbers = (values: readonly bigint[]): string => `{${values.map(number).join(', ')}}`;
  const derived = curveConstants(family);
  return file(
    '#pragma once',
    defines({
      FAMILY: family.name,
      NUMBER_WORDS: words,
      FIELD_BITS: bitLength(p),
      FIELD_P: number(p),
      ORDER_BITS: bitLength(r),
      GROUP_R: number(r),
      COFACTOR_BITS: bitLength(h) - 1,
      CLAMP_LOW_BITS: montgomery.clamp.clear_low_bits,
      CLAMP_TOP_BIT: montgomery.clamp.top_bit,
      LADDER_A24: String(a24Of(montgomery.A)),
      EDWARDS_D: number(d),
      EDWARDS_2D: number(modulo(2n * d, p)),
      EDWARDS_BASE: `{.at = ${numbers(derived.base)}}`,
      ROOT_EXPONENT: number(derived.rootExponent),
      ROOT_OF_MINUS_ONE: number(derived.rootOfMinusOne),
      SMALL_ORDER_Y: numbers(derived.smallOrderY),
      SMALL_ORDER_U: numbers(derived.smallOrderU),
    }),
  );
}

export const formulasFor = (engine: Engine, curveA: bigint): Formula[] => [
  ...fieldFormulas,
  ...(engine.quad
    ? [...quadLadderFormulas(), ...quadEdwardsFormulas()]
    : [...ladderFormulas(curveA), ...edwardsFormulas()]),
];

function addSchemes(output: Output, family: Family, target: Target): void {
  const { name } = family;
  const { p, r } = family.edwards;
  const base = baseEngine(target);
  const scalars = montgomeryField(bitLength(r), machines[engines[base].machine]);
  const naming = { prefix: name, element: 'sc', takesData: true };
  const arithmetic = limbArithmetic(scalars, fieldFormulas, naming, { products: [], sums: 'all' });
  const timesR = (value: bigint): string =>
    numberLiteral(modulo(value << BigInt(scalars.montgomeryBits), r), Math.ceil(bitLength(p) / 64));
  output.files.set(
    `${name}_scalar.h`,
    file(
      include(`${name}_${base}.h`),
      arithmetic.declarations,
      defines({
        SCALAR_DATA: wordList(scalars.data(r)),
        SCALAR_R_SQUARED: timesR(power(scalars.montgomeryBits)),
        SCALAR_PIECE_SHIFT: timesR(power(8 * Math.floor((bitLength(r) - 1) / 8))),
      }),
    ),
  );
  addUnit(output, { file: `${name}_scalar.c`, cold: true }, include(`${name}_scalar.h`), arithmetic.definitions);

  const parts = {
    records: printRecords(operationsOf(family.size)),
    choices: printChoices(family, target),
    operations: printOperations(operationsOf(family.size)),
  };
  for (const [part, text] of Object.entries(parts)) output.files.set(`${name}_${part}.h`, text);
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    Object.keys(parts).map((part) => `#define FAMILY_${part.toUpperCase()} "${name}_${part}.h"`),
    include(`${name}_scalar.h`, 'abi/family.c'),
  );
}
