/** An Edwards curve and its Montgomery partner: their constants, engines and schemes. */

import { type Dispatch, sourcesOf, verifiesInLanes } from '../dispatch.ts';
import { baseEngine, CALLS, type Engine, engineBit, engines, itemsInPass, type Target } from '../engines.ts';
import { familyOf } from '../families.ts';
import type { EdwardsFamily as Family } from '../family.ts';
import { dedicatedFormulas, quadDedicatedFormulas } from '../formulas/dedicated.ts';
import { edwardsFormulas, quadEdwardsFormulas } from '../formulas/edwards.ts';
import { endomorphismFormulas } from '../formulas/endomorphisms.ts';
import { fieldFormulas, normalize, PRODUCT } from '../formulas/field.ts';
import { isogenyFormulas } from '../formulas/isogeny.ts';
import {
  duoLadderFormulas,
  floatLadderFormulas,
  floatPairFormulas,
  ladderFormulas,
  quadLadderFormulas,
  quadStepWithFewCrossings,
} from '../formulas/montgomery.ts';
import type { Formula } from '../formulas/program.ts';
import { glvDefines } from '../glv.ts';
import { edwardsMultiples } from '../group-law.ts';
import { bitLength, modulo, power } from '../integers.ts';
import { printKnownAnswers, TRIAL_DEFINES } from '../known-answers.ts';
import { machines } from '../limbs/machines.ts';
import { montgomeryField } from '../limbs/montgomery.ts';
import { addUnit, include, type Output } from '../output.ts';
import { printDispatch, printSchemes } from '../print/abi.ts';
import { printC } from '../print/c.ts';
import { declarations } from '../print/declarations.ts';
import { defines, file, numberLiteral, wordList } from '../print/text.ts';
import { windowsOf } from '../window-widths.ts';
import { basePointsOf, edwardsConstants, ladderA, signerIsIsogenous, signOfA } from './edwards-constants.ts';
import { inliningOf } from './edwards-inlining.ts';
import type { Form } from './form.ts';

export const edwardsForm: Form<Family> = {
  constants(family, target, dispatch) {
    const { glv } = family.edwards;
    const windowed = (dispatch.fixed_base ?? []).filter(([name]) => windowsOf(family, name).windowWidth);
    return [
      defines({ WINDOW_BASE_ENGINES: windowed.reduce((bits, [name]) => bits | engineBit(name), 0) }),
      defines({ ...edwardsConstants(family), ...stackBytes(family, target, dispatch) }),
      glv ? glvDefines(glv, family.size / 8) : [],
    ];
  },
  engine(family, name, methods, target) {
    const usual: Engine = engines[name];
    if (usual.floating && family.montgomery) {
      const curveA = ladderA(family.montgomery);
      const formulas = [floatLadderFormulas, floatPairFormulas].flatMap((ladder) => ladder(curveA));
      return { engine: usual, field: family.field, formulas, units: [['montgomery/float_ladder.h']] };
    }
    const inlining = inliningOf(family)[name] ?? usual.inlining;
    const engine = { ...usual, inlining, ...windowsOf(family, name) };
    const formulas = formulasFor(family, engine, methods, name === baseEngine(target));
    return { engine, field: family.field, formulas, units: [sourcesOf(family, methods, engine)] };
  },
  addSchemes,
};

/** A module's whole stack is 64 KiB. */
const MOST_WASM_FRAME_KIB = 60;

/** Gives the stack that the guard wipes. The deepest frames hold a window's table, so it grows with field and lanes. */
function stackBytes(family: Family, target: Target, dispatch: Dispatch): Record<string, number> {
  const words = Math.ceil(family.size / 8);
  const [single, lanes] = family.edwards.eddsa?.hash === 'sha512' ? [8, 32] : [2.5 * words, 10 * words];
  const hasLanes = (dispatch.multiply ?? dispatch.inverse_root).some(([name]) => itemsInPass(engines[name]) > 1);
  const batch = Math.min(hasLanes ? lanes : single, target === 'wasm' ? MOST_WASM_FRAME_KIB : Infinity);
  return { STACK_BYTES_SINGLE: 1024 * single, STACK_BYTES_BATCH: 1024 * batch };
}

/** Names the point formulas that a method calls, beside those of engine/edwards/points.h. */
function formulasCalledBy(method: string, { edwards: { complete, endomorphisms } }: Family): string[] {
  const table = ['point_to_dedicated', 'point_add_dedicated'];
  switch (method) {
    case 'ladder':
      return ['ladder_enter', 'ladder_step', 'ladder_leave', 'ladder_double'];
    case 'fixed_base':
    case 'key_comb':
    case 'key_windows':
    case 'buckets_vartime':
      return ['point_add_signed_niels'];
    case 'multiply':
      if (complete) return ['point_add_signed_cached'];
      if (endomorphisms) return [...table, 'point_add_signed_cached_xyz', 'point_add_signed_cached'];
      return [...table, 'point_add_signed_dedicated_xyz', 'dedicated_to_cached', 'point_add_signed_cached'];
    case 'wnaf_vartime':
      return ['point_subtract_cached', 'point_add_niels', 'point_subtract_niels'];
    case 'key_comb_vartime':
      return ['point_add_niels', 'point_subtract_niels'];
    default:
      return [];
  }
}

const SHARED_STEPS = [
  'point_double',
  'point_double_xyz',
  'point_add_cached',
  'point_to_cached',
  'point_to_niels',
  'point_from_signed_niels',
];

/** Gives only the formulas that are called, since each costs compile time. The schemes compute on the base engine. */
export function formulasFor(family: Family, engine: Engine, methods: readonly string[], isBase: boolean): Formula[] {
  const { montgomery, edwards } = family;
  const crossingsAreSlow = engine.machine === 'avx2';
  const shape = { a: signOfA(family), doublesByProduct: edwards.field_degree === 2, crossingsAreSlow };
  const quadStep = crossingsAreSlow ? quadStepWithFewCrossings : undefined;
  const inLanes = engine.lanes === 2 ? duoLadderFormulas() : quadLadderFormulas(quadStep);
  const ladder = !montgomery ? [] : engine.quad ? inLanes : ladderFormulas(ladderA(montgomery));
  const points = engine.quad
    ? [...quadEdwardsFormulas(shape), ...quadDedicatedFormulas()]
    : [...edwardsFormulas(shape), ...dedicatedFormulas()];
  const called = [
    ...(isBase || methods.some((method) => !method.endsWith('ladder')) ? SHARED_STEPS : []),
    ...methods.flatMap((method) => formulasCalledBy(method, family)),
  ];
  return [
    ...fieldFormulas,
    ...[...ladder, ...points].filter(({ name }) => called.includes(name)),
    ...(isBase && signerIsIsogenous(family) ? isogenyFormulas(shape) : []),
    ...(isBase && edwards.endomorphisms ? endomorphismFormulas() : []),
  ];
}

function addSchemes(output: Output, family: Family, target: Target, dispatch: Dispatch): void {
  const { name } = family;
  const { p, r } = family.edwards;
  const base = baseEngine(target);
  const scalars = montgomeryField(bitLength(r), machines[engines[base].machine]);
  const naming = { prefix: name, element: 'sc', takesData: true };
  const formulas = [...PRODUCT, normalize];
  const timesR = (value: bigint): string =>
    numberLiteral(modulo(value << BigInt(scalars.montgomeryBits), r), Math.ceil(family.size / 8));
  output.files.set(
    `${name}_scalar.h`,
    file(
      include(`${name}_${base}.h`),
      declarations(formulas, scalars, naming),
      defines({
        SCALAR_DATA: wordList(scalars.data(r)),
        SCALAR_R_SQUARED: timesR(power(scalars.montgomeryBits)),
        SCALAR_PIECE_SHIFT: timesR(power(8 * Math.floor((bitLength(r) - 1) / 8))),
      }),
    ),
  );
  const definitions = printC(formulas, scalars, naming, CALLS);
  addUnit(output, { file: `${name}_scalar.c`, cold: true }, include(`${name}_scalar.h`), definitions);

  const slots = basePointsOf(family).map((point) => ({ p, r, multiples: edwardsMultiples(family.edwards, point) }));
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    defines({ VERIFIES_IN_LANES: Number(verifiesInLanes(name, target)) }),
    target === 'wasm' ? [] : TRIAL_DEFINES,
    include(`${name}_scalar.h`, 'engine/edwards/job.h', 'group/dispatch.h'),
    printDispatch(name, dispatch, target),
    target === 'wasm' ? [] : printKnownAnswers(family, dispatch, slots),
    // The group's headers name these. A module that called one would not link.
    familyOf(name).methods.flatMap((method) =>
      method in dispatch ? [] : `extern const engine_option ${method}_engines[];`,
    ),
    printSchemes(family, target),
    `uint32_t ${name}_call(host_io *io) { return guarded_call(io, operations, COUNT_OF(operations), NULL); }`,
  );
}
