/** An Edwards curve and its Montgomery partner: their constants, engines and schemes. */
import { operationsOf } from '../../../ts/abi.ts';
import { engineArithmetic, type FieldChoice, limbArithmetic } from '../arithmetic.ts';
import type { PairFamily as Family } from '../curves.ts';
import { baseEngine, type Choice, type Engine, engines, type Method, type Target } from '../engines.ts';
import { dedicatedFormulas, quadDedicatedFormulas } from '../formulas/dedicated.ts';
import { edwardsFormulas, quadEdwardsFormulas } from '../formulas/edwards.ts';
import { endomorphismFormulas } from '../formulas/endomorphisms.ts';
import { fieldFormulas } from '../formulas/field.ts';
import { isogenyFormulas } from '../formulas/isogeny.ts';
import { duoLadderFormulas, ladderFormulas, quadLadderFormulas } from '../formulas/montgomery.ts';
import { withPartsInLanes } from '../formulas/parts-in-lanes.ts';
import type { Formula } from '../formulas/program.ts';
import { glvDefines } from '../glv.ts';
import { bitLength, modulo, power } from '../integers.ts';
import { verifiesInLanes } from '../lanes.ts';
import { machines } from '../limbs/machines.ts';
import { montgomeryField } from '../limbs/montgomery.ts';
import { addEngine, addUnit, emptyOutput, include, type Options, type Output } from '../output.ts';
import { printChoiceList, printOperations, printRecords } from '../print/abi.ts';
import { defines, file, numberLiteral, wordList } from '../print/text.ts';
import { type ComparedMethod, comparedChoices, PAIR_COMPARED } from './pair-compared.ts';
import { ladderA, pairConstants, signerIsIsogenous, signOfA } from './pair-constants.ts';
import { pairChoices, pairEngine } from './pair-engines.ts';

type Choices = Partial<Record<Method | ComparedMethod, readonly Choice[]>>;

export function generatePair(target: Target, family: Family, options: Options): Output {
  const output = emptyOutput();
  const { glv } = family.edwards;
  const compared = options.comparisons ? comparedChoices(family, target) : {};
  const codes = (Object.keys(compared) as ComparedMethod[]).map((name) => [
    `COMPARES_${name.toUpperCase()}`,
    PAIR_COMPARED[name],
  ]);
  output.files.set(
    `${family.name}.h`,
    file(
      '#pragma once',
      defines({ ...pairConstants(family), ...stackBytes(family, target), ...Object.fromEntries(codes) }),
      defines({
        'HAS_METHOD(method)': `(${[0, ...codes.map(([name]) => name)].map((code) => `(method) == ${code}`).join(' || ')})`,
      }),
      glv ? glvDefines(glv, family.size / 8) : [],
    ),
  );

  const choices: Choices = { ...pairChoices(family, target, options), ...compared };
  for (const { name, engine, field, formulas, methods } of enginesOf(family, target, choices)) {
    const prefix = `${family.name}_${name}`;
    const arithmetic = engineArithmetic(field, engine, formulas, prefix);
    const source = methods.includes('parts_in_lanes') ? 'group/compared/parts_in_lanes.c' : 'group/engine.c';
    addEngine(output, family.name, [name, engine], arithmetic, methods, source);
    if (methods.includes('floating_ladder')) {
      addUnit(output, { file: `${prefix}_floating.c` }, include(`${prefix}.h`, 'group/compared/floating_ladder.c'));
    }
  }
  addSchemes(output, family, target, choices);
  return output;
}

/** Each engine that `choices` names, and the schemes' own, with what it is compiled from. */
export function enginesOf(family: Family, target: Target, choices: Choices = pairChoices(family, target)) {
  const { p, field_degree: degree } = family.edwards;
  const used = Object.values(choices).flatMap((list) => list.map(([engine]) => engine));
  return [...new Set([baseEngine(target), ...used])].map((name) => {
    const methods = (Object.keys(choices) as (keyof Choices)[]).filter((method) =>
      choices[method]?.some(([chosen]) => chosen === name),
    );
    if (methods.includes('parts_in_lanes')) {
      const engine: Engine = { ...engines[name], quad: undefined, inlining: { products: [], sums: 'all' } };
      const formulas = formulasFor(family, engine, ['window'], false).map(withPartsInLanes);
      return { name, engine, field: p, formulas, methods };
    }
    const engine = pairEngine(family, name);
    const field: FieldChoice = degree ? { quadratic: p } : p;
    return {
      name,
      engine,
      field,
      formulas: formulasFor(family, engine, methods, name === baseEngine(target)),
      methods,
    };
  });
}

/** A module's whole stack is 64 KiB. */
const MOST_WASM_FRAME_KIB = 60;

/** What the entry guard wipes. The deepest frames hold a window's table, so they grow with the field and the lanes. */
function stackBytes(family: Family, target: Target): Record<string, number> {
  const words = Math.ceil(family.size / 8);
  const [single, lanes] = family.edwards.eddsa?.hash === 'sha512' ? [8, 32] : [2.5 * words, 10 * words];
  const hasLanes = pairChoices(family, target).window?.some(([name]) => /_(batch|pair)$/.test(name));
  const batch = Math.min(hasLanes ? lanes : single, target === 'wasm' ? MOST_WASM_FRAME_KIB : Infinity);
  return { STACK_BYTES_SINGLE: 1024 * single, STACK_BYTES_BATCH: 1024 * batch };
}

/** The point formulas that each method calls, beside those of group/edwards.h. */
function formulasCalledBy(method: keyof Choices, { edwards: { complete, endomorphisms } }: Family): string[] {
  const table = ['point_to_dedicated', 'point_add_dedicated'];
  switch (method) {
    case 'ladder':
      return ['ladder_enter', 'ladder_step', 'ladder_leave', 'ladder_double'];
    case 'comb':
    case 'buckets_vartime':
      return ['point_add_signed_niels'];
    case 'window':
      if (complete) return ['point_add_signed_cached'];
      if (endomorphisms) return [...table, 'point_add_signed_cached_xyz', 'point_add_signed_cached'];
      return [...table, 'point_add_signed_dedicated_xyz', 'dedicated_to_cached', 'point_add_signed_cached'];
    case 'wnaf_vartime':
      return ['point_subtract_cached', 'point_add_niels', 'point_subtract_niels'];
    case 'key_comb_vartime':
      return ['point_add_niels', 'point_subtract_niels'];
    case 'base_ladder':
      return ['base_ladder_step'];
    default:
      return [];
  }
}

const SHARED_STEPS = ['point_double', 'point_double_xyz', 'point_add_cached', 'point_to_cached', 'point_to_niels'];

/** Only those that are called: each one costs compile time. The schemes compute on the base engine. */
function formulasFor(family: Family, engine: Engine, methods: readonly (keyof Choices)[], isBase: boolean): Formula[] {
  const { montgomery, edwards } = family;
  const shape = { a: signOfA(family), doublesByProduct: edwards.field_degree === 2 };
  const inLanes = engine.lanes === 2 ? duoLadderFormulas : quadLadderFormulas;
  const ladder = !montgomery
    ? []
    : engine.quad
      ? inLanes()
      : ladderFormulas(ladderA(montgomery), montgomery.generator.u);
  const points = engine.quad
    ? [...quadEdwardsFormulas(shape), ...quadDedicatedFormulas()]
    : [...edwardsFormulas(shape), ...dedicatedFormulas()];
  const called = [
    ...(isBase || methods.some((method) => method !== 'ladder') ? SHARED_STEPS : []),
    ...methods.flatMap((method) => formulasCalledBy(method, family)),
  ];
  return [
    ...fieldFormulas,
    ...[...ladder, ...points].filter(({ name }) => called.includes(name)),
    ...(isBase && signerIsIsogenous(family) ? isogenyFormulas(shape) : []),
    ...(isBase && edwards.endomorphisms ? endomorphismFormulas() : []),
  ];
}

function addSchemes(output: Output, family: Family, target: Target, choices: Choices): void {
  const { name } = family;
  const { r } = family.edwards;
  const operations = operationsOf(family.size, family.variant);
  const base = baseEngine(target);
  const scalars = montgomeryField(bitLength(r), machines[engines[base].machine]);
  const naming = { prefix: name, element: 'sc', takesData: true };
  const arithmetic = limbArithmetic(scalars, fieldFormulas, naming, { products: [], sums: 'all' });
  const timesR = (value: bigint): string =>
    numberLiteral(modulo(value << BigInt(scalars.montgomeryBits), r), Math.ceil(family.size / 8));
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
    records: printRecords(operations),
    choices: file(Object.entries(choices).map(([method, list]) => printChoiceList(name, method, list))),
    operations: printOperations(operations),
  };
  for (const [part, text] of Object.entries(parts)) output.files.set(`${name}_${part}.h`, text);
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    defines({ VERIFIES_IN_LANES: Number(verifiesInLanes(name, target)) }),
    Object.keys(parts).map((part) => `#define FAMILY_${part.toUpperCase()} "${name}_${part}.h"`),
    include(`${name}_scalar.h`, 'abi/family.c'),
  );
}
