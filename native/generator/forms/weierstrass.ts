/** Weierstrass curves that share a field: their descriptors, their engines, and the schemes for their size. */
import { describeCurve } from '../../abi/descriptor.ts';
import { engineArithmetic } from '../arithmetic.ts';
import type { WeierstrassRow } from '../curves.ts';
import { sourcesOf, verifiesInLanes } from '../dispatch.ts';
import { baseEngine, type Engine, type EngineName, engines, type Target } from '../engines.ts';
import { setsOn } from '../families.ts';
import type { WeierstrassFamily } from '../family.ts';
import { completeFormulas } from '../formulas/complete.ts';
import { fieldFormulas, PRODUCT } from '../formulas/field.ts';
import { jacobianFormulas } from '../formulas/jacobian.ts';
import { lanesSum } from '../formulas/lanes-sum.ts';
import { octetFormulas } from '../formulas/octet.ts';
import type { Formula } from '../formulas/program.ts';
import { glvDefines, oddPartsDefines } from '../glv.ts';
import { weierstrassMultiples } from '../group-law.ts';
import { bitLength, power } from '../integers.ts';
import { printKnownAnswers, TRIAL_DEFINES, trialRowsOf } from '../known-answers.ts';
import { addUnit, include, type Output } from '../output.ts';
import { printDispatch, printSchemes } from '../print/abi.ts';
import type { Inlining } from '../print/c.ts';
import { constant, defines, file, numberLiteral, wordList } from '../print/text.ts';
import { windowsOf } from '../window-widths.ts';
import type { Form } from './form.ts';

/** The inner loops spend their time in these formulas. */
const HOT = [
  'point_double',
  'point_double_ready',
  'point_double_add',
  'running_sum_add',
  'affine_add',
  'point_add_affine',
  'fe_square',
];

/**
 * In AVX2's lanes a formula is longer, so fewer of them fit the CPU's cache of decoded instructions. On a Zen 3, a second
 * doubling or `running_sum_add` costs P-256 7%.
 */
const hottestOf = ({ shape }: WeierstrassFamily): string[] => [
  shape === 'zero' ? 'point_double' : 'point_double_ready',
  'affine_add',
  'fe_square',
];

/** Whole formulas in lanes gain up to 8%, which is worth their size on these alone. */
const MOST_USED = ['p256', 'secp256k1'];

function weierstrassEngine(name: EngineName, family: WeierstrassFamily): Engine {
  const engine: Engine = engines[name];
  const products = engine.assembly
    ? HOT
    : name === 'avx2_batch' && MOST_USED.includes(family.name)
      ? hottestOf(family)
      : [];
  // Inlined sums would take secp256k1's browser bundle past its limit.
  const inlining: Inlining = { products, sums: name === 'wasm' && family.name !== 'secp256k1' ? HOT : [] };
  // A Jacobian doubling twice has two squares beside a product.
  const tuning = name === 'wasm' ? { merged: { squares: true } } : engine.tuning;
  return engine.quad ? engine : { ...engine, inlining, tuning, ...windowsOf(family, name) };
}

function weierstrassFormulas({ shape }: WeierstrassFamily, engine: Engine): Formula[] {
  if (engine.quad) return [...PRODUCT, ...octetFormulas()];
  return [...fieldFormulas, ...jacobianFormulas(shape), ...completeFormulas(shape)];
}

export const weierstrassForm: Form<WeierstrassFamily> = {
  constants: ({ curves, field, shape, size }) => [
    defines({
      FIELD_BITS: typeof field === 'number' ? field : bitLength(field),
      A_IS_ZERO: Number(shape === 'zero'),
      A_IS_MINUS_THREE: Number(shape === 'minusThree'),
      CURVE_SLOTS: Math.max(1, curves.length),
      LONGEST_ORDER_BITS: Math.max(1, ...curves.map(({ r }) => bitLength(r))),
    }),
    curves.flatMap((row) => endomorphismDefines(row, size / 8)),
  ],
  engine(family, name, methods) {
    const engine = weierstrassEngine(name, family);
    const formulas = weierstrassFormulas(family, engine);
    if (name === 'avx2_batch' && methods.includes('key_windows')) formulas.push(lanesSum(family.shape));
    return {
      engine,
      field: family.field,
      formulas,
      units: [engine.quad ? ['weierstrass/octet.h'] : sourcesOf(family, methods, engine)],
    };
  },
  addSchemes(output, family, target, dispatch) {
    const { name, field, curves } = family;
    const schemes = addSharedSchemes(output, family, target);
    const hasTrials = target !== 'wasm';
    const rows = hasTrials ? trialRowsOf(family) : curves;
    const slots = rows.map((row) => ({ ...row, multiples: weierstrassMultiples(row) }));
    const descriptors = rows.map((row) => `${wordList(describeCurve(row, row.generator, family.schemeBits))},`);
    addUnit(
      output,
      { file: `${name}_family.c`, cold: true },
      defines({ SCHEMES: schemes }),
      include(`${name}.h`, 'group/weierstrass/family.h'),
      printDispatch(name, dispatch, target),
      hasTrials ? printKnownAnswers(family, dispatch, slots) : [],
      constant('union { uint64_t words[CURVE_SLOTS][sizeof(curve) / 8]; curve curves[CURVE_SLOTS]; } table', [
        '{',
        ...(descriptors.length > 0 ? descriptors : ['{0}']),
        '}',
      ]),
      constant('family curves', [
        `.curves = table.curves, .curve_count = ${curves.length}, .takes_custom = ${Number(typeof field === 'number')},`,
        `.verifies_in_lanes = ${Number(verifiesInLanes(name, target))},`,
        ...Object.keys(dispatch).map((method) => `.${method} = ${method}_engines,`),
        ...(hasTrials ? ['.known_answers = KNOWN_ANSWERS,'] : []),
      ]),
      `uint32_t ${name}_call(host_io *io) { return ${schemes}_call(io, &curves); }`,
    );
  },
};

function endomorphismDefines({ id, r, glv }: WeierstrassRow, words: number): string[] {
  if (!glv) return [];
  if (3n * (power(glv.max_bits - 2) + 8n) ** 2n >= r)
    throw new Error(`${id}: GLV-SAC's additions might meet an exception`);
  return [
    ...glvDefines(glv, words),
    ...oddPartsDefines(glv, r, words),
    ...defines({ GLV_BETA: numberLiteral(glv.beta, words) }),
  ];
}

/** Gives the stack that the guard wipes in the addon. IFMA's frames take up to 1 KiB a word, and 3.5 KiB in a batch. */
const stackBytes = (words: number): Record<string, number> => ({
  STACK_BYTES_SINGLE: 1024 * Math.max(8, 1.5 * words),
  STACK_BYTES_BATCH: 1024 * Math.max(32, 5 * words),
});

/** Families with one size and the same sets share this unit, unless it has a map's constants. Returns its name. */
function addSharedSchemes(output: Output, family: WeierstrassFamily, target: Target): string {
  const { size, schemeBits } = family;
  const sets = setsOn(family, target);
  const name = sets.includes('map') ? `${family.name}map` : `${sets.slice(-2).join('')}${schemeBits}`;
  const engine = weierstrassEngine(baseEngine(target), family);
  const { declarations, definitions } = engineArithmetic(schemeBits, engine, PRODUCT, name, true);
  const constants = defines({
    SCHEMES: name,
    FORM_IS_EDWARDS: 0,
    NUMBER_WORDS: size / 8,
    FIELD_BITS: schemeBits,
    ...(target !== 'wasm' && stackBytes(size / 8)),
  });
  output.files.set(`${name}.h`, file('#pragma once', constants, include(`machine/${engine.machine}.h`), declarations));
  addUnit(output, { file: `${name}_field.c` }, include(`${name}.h`), definitions);
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    target === 'wasm' ? [] : TRIAL_DEFINES,
    include(`${name}.h`),
    printSchemes(family, target),
    `uint32_t ${name}_call(host_io *io, const family *curves) { return guarded_call(io, operations, COUNT_OF(operations), curves); }`,
  );
  return name;
}
