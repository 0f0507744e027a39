/** The generator's entry: for a target and some families, the files to write and the units to compile. */
import { engineArithmetic, limbArithmetic } from './arithmetic.ts';
import { curveConstants, sha512Words } from './constants.ts';
import type { Family } from './curves.ts';
import {
  baseEngine,
  choicesFor,
  type Engine,
  type EngineName,
  engineBit,
  engines,
  type Feature,
  METHODS,
  type Target,
} from './engines.ts';
import { edwardsFormulas, quadEdwardsFormulas } from './formulas/edwards.ts';
import { fieldFormulas } from './formulas/field.ts';
import { a24Of, ladderFormulas, quadLadderFormulas } from './formulas/montgomery.ts';
import type { Formula } from './formulas/program.ts';
import { bitLength, modulo, power } from './integers.ts';
import { machines } from './limbs/machines.ts';
import { montgomeryField } from './limbs/montgomery.ts';
import { printAbiConstants, printChoices, printOperations, printRecords, printRegistry } from './print/abi.ts';
import { defines, file, type Lines, numberLiteral, wordList } from './print/text.ts';

/** One compilation. Its file includes whatever it needs, from native/ or from beside it. */
export interface Unit {
  readonly file: string;
  readonly features?: readonly Feature[];
  /** Whether it is outside the inner loops, so that its size may matter more than its speed. */
  readonly cold?: true;
}

export interface Output {
  readonly files: Map<string, string>;
  readonly units: Unit[];
}

const include = (...paths: string[]): Lines => paths.map((path) => `#include "${path}"`);

export function generate(target: Target, families: readonly Family[]): Output {
  const output: Output = { files: new Map(), units: [] };
  output.files.set('abi_constants.h', printAbiConstants());
  output.files.set('registry.h', printRegistry(families));
  output.files.set(
    'sha512_constants.h',
    file(
      defines({
        SHA512_INITIAL_STATE: wordList(sha512Words(8, 2)),
        SHA512_ROUND_CONSTANTS: wordList(sha512Words(80, 3)),
      }),
    ),
  );
  addUnit(output, { file: 'sha512.c' }, include('hash/sha512.c'));
  for (const family of families) {
    output.files.set(`${family.name}.h`, printConstants(family));
    const used = METHODS.flatMap((method) => choicesFor(target, method).map(([engine]) => engine));
    for (const engine of new Set([baseEngine(target), ...used])) addEngine(output, family, target, engine);
    addSchemes(output, family, target);
  }
  return output;
}

function addUnit(output: Output, unit: Unit, ...lines: Lines[]): void {
  output.files.set(unit.file, file(...lines));
  output.units.push(unit);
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

function addEngine(output: Output, family: Family, target: Target, name: EngineName): void {
  const engine: Engine = engines[name];
  const prefix = `${family.name}_${name}`;
  const { p, A } = family.montgomery;
  const { declarations, definitions, extension } = engineArithmetic(p, engine, formulasFor(engine, A), prefix);
  output.files.set(
    `${prefix}.h`,
    file(
      '#pragma once',
      defines({ ENGINE: prefix, ENGINE_BIT: engineBit(name), ENGINE_QUAD: Number(engine.quad ?? false) }),
      include(`${family.name}.h`, `machine/${engine.machine}.h`),
      declarations,
    ),
  );
  addUnit(
    output,
    { file: `${prefix}_field.${extension}`, features: engine.needs },
    extension === 'c' ? include(`${prefix}.h`) : [],
    definitions,
  );
  const methods = METHODS.filter((method) => choicesFor(target, method).some(([chosen]) => chosen === name));
  addUnit(
    output,
    { file: `${prefix}_group.c`, features: engine.needs, cold: true },
    methods.map((method) => `#define ENGINE_HAS_${method.toUpperCase()}`),
    include(`${prefix}.h`, 'group/engine.c'),
  );
}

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
    records: printRecords(family),
    choices: printChoices(family, target),
    operations: printOperations(family),
  };
  for (const [part, text] of Object.entries(parts)) output.files.set(`${name}_${part}.h`, text);
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    Object.keys(parts).map((part) => `#define FAMILY_${part.toUpperCase()} "${name}_${part}.h"`),
    include(`${name}_scalar.h`, 'abi/family.c'),
  );
}
