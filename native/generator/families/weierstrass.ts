/** Weierstrass curves that share a field: their descriptors, their engines, and the schemes for their size. */
import { schnorrOperations, weierstrassOperations } from '../../../ts/weierstrass/abi.ts';
import { describeCurve } from '../../../ts/weierstrass/descriptor.ts';
import { engineArithmetic } from '../arithmetic.ts';
import type { WeierstrassFamily, WeierstrassRow } from '../curves.ts';
import {
  baseEngine,
  type Choice,
  type Engine,
  type EngineName,
  engines,
  hasShaInstructions,
  type Target,
} from '../engines.ts';
import { comparedFormulas } from '../formulas/compared.ts';
import { completeFormulas } from '../formulas/complete.ts';
import { fieldFormulas } from '../formulas/field.ts';
import { jacobianFormulas } from '../formulas/jacobian.ts';
import { octetFormulas } from '../formulas/octet.ts';
import type { Formula } from '../formulas/program.ts';
import { glvDefines, oddPartsDefines } from '../glv.ts';
import { bitLength, power } from '../integers.ts';
import { narrowLanes, verifiesInLanes } from '../lanes.ts';
import { addEngine, addUnit, emptyOutput, include, type Options, type Output } from '../output.ts';
import { printChoiceList, printOperations, printRecords } from '../print/abi.ts';
import type { Inlining } from '../print/c.ts';
import { block, defines, file, numberLiteral, wordList } from '../print/text.ts';
import { MOST_WORDS } from '../x64/field.ts';

export const WEIERSTRASS_METHODS = [
  'multiply',
  'fixed_base',
  'root',
  'add',
  'wnaf_vartime',
  'key_table',
  'key_comb_vartime',
  'buckets_vartime',
] as const;
export type WeierstrassMethod = (typeof WEIERSTRASS_METHODS)[number] | 'compared';

const IN_LANES: readonly WeierstrassMethod[] = ['multiply', 'fixed_base', 'root', 'buckets_vartime'];
const LEAST_TERMS_IN_LANES = 16;

const ASSEMBLY: Record<Target, readonly EngineName[]> = { x64: ['adx', 'mulx'], arm64: ['arm64'], arm: [], wasm: [] };

const hasOctet = ({ shape }: WeierstrassFamily): boolean => shape === 'minusThree';

/** Best first, each with its least count. */
export function weierstrassChoices(
  target: Target,
  family: WeierstrassFamily,
  method: WeierstrassMethod,
  options: Options = {},
): Choice[] {
  const isX64 = target === 'x64';
  const lanes = (name: EngineName | undefined, least: number): Choice[] => {
    if (!name || !IN_LANES.includes(method)) return [];
    return [[name, method === 'buckets_vartime' ? LEAST_TERMS_IN_LANES : least]];
  };
  const narrow = narrowLanes(family.name, family.field, target, options);
  const octet = isX64 && hasOctet(family) && ['multiply', 'wnaf_vartime'].includes(method);
  const assembly = family.size <= 8 * MOST_WORDS ? ASSEMBLY[target] : [];
  return [
    ...lanes(isX64 ? 'ifma_batch' : undefined, octet ? 4 : 3),
    ...(octet ? [['ifma_octet', 1] as const] : []),
    ...lanes(narrow, narrow ? engines[narrow].lanes : 0),
    ...assembly.map((name): Choice => [name, 1]),
    [baseEngine(target), 1],
  ];
}

const PRODUCT = fieldFormulas.filter((formula) => formula.name === 'fe_multiply');

/** The formulas of the inner loops. */
const HOT = [
  'point_double',
  'point_double_ready',
  'point_double_add',
  'running_sum_add',
  'affine_add',
  'point_add_affine',
  'fe_square',
  'bos_double',
  'bos_double_homogeneous',
  'bos_double_add',
  'point_double_complete',
];

function weierstrassEngine(name: EngineName): Engine {
  const engine: Engine = engines[name];
  const inlining: Inlining = { products: engine.assembly ? HOT : [], sums: name === 'wasm' ? HOT : [] };
  return engine.quad ? engine : { ...engine, inlining };
}

function weierstrassFormulas({ shape }: WeierstrassFamily, engine: Engine, compared: boolean): Formula[] {
  if (engine.quad) return [...PRODUCT, ...octetFormulas()];
  const { full, mixed, doubling } = completeFormulas(shape);
  return [
    ...fieldFormulas,
    ...jacobianFormulas(shape),
    full,
    mixed,
    ...(compared ? [doubling, ...comparedFormulas()] : []),
  ];
}

interface Build {
  readonly name: EngineName;
  readonly engine: Engine;
  readonly formulas: readonly Formula[];
  readonly served: readonly WeierstrassMethod[];
}

export function weierstrassEngines(
  target: Target,
  family: WeierstrassFamily,
  methods: readonly WeierstrassMethod[] = WEIERSTRASS_METHODS,
  options: Options = {},
): Build[] {
  const namesFor = (method: WeierstrassMethod): EngineName[] =>
    weierstrassChoices(target, family, method, options).map(([name]) => name);
  return [...new Set(methods.flatMap(namesFor))].map((name) => {
    const engine = weierstrassEngine(name);
    const served = methods.filter((method) => namesFor(method).includes(name));
    return { name, engine, formulas: weierstrassFormulas(family, engine, served.includes('compared')), served };
  });
}

export const operationsFor = ({ hasSchnorr, size }: WeierstrassFamily): ReturnType<typeof weierstrassOperations> =>
  (hasSchnorr ? schnorrOperations : weierstrassOperations)(size);

export function generateWeierstrass(target: Target, family: WeierstrassFamily, settings: Options): Output {
  const { comparisons } = settings;
  const output = emptyOutput();
  const { name, field } = family;
  const methods: WeierstrassMethod[] = [...WEIERSTRASS_METHODS, ...(comparisons ? ['compared' as const] : [])];
  const choices = methods.map((method) => ({ method, options: weierstrassChoices(target, family, method, settings) }));
  output.files.set(`${name}.h`, printConstants(family));

  for (const { name: engineName, engine, formulas, served } of weierstrassEngines(target, family, methods, settings)) {
    const arithmetic = engineArithmetic(field, engine, formulas, `${name}_${engineName}`, true);
    addEngine(
      output,
      name,
      [engineName, engine],
      arithmetic,
      served,
      `group/weierstrass/${engine.quad ? 'octet.h' : 'engine.c'}`,
    );
  }

  const schemes = addSchemes(output, family, target);
  const descriptors = family.curves.map((row) => `${wordList(describeCurve(row, row.generator, family.schemeBits))},`);
  addUnit(
    output,
    { file: `${name}_family.c`, cold: true },
    defines({ SCHEMES: schemes }),
    include(`${name}.h`, 'scheme/weierstrass/family.h'),
    choices.map(({ method, options }) => printChoiceList(name, method, options)),
    block(
      'static const union { uint64_t words[CURVE_SLOTS][sizeof(curve) / 8]; curve curves[CURVE_SLOTS]; } table =',
      ['{', ...(descriptors.length > 0 ? descriptors : ['{0}']), '}'],
      ';',
    ),
    block(
      'static const family curves =',
      [
        `.curves = table.curves, .curve_count = ${family.curves.length}, .takes_custom = ${Number(typeof field === 'number')},`,
        `.verifies_in_lanes = ${Number(verifiesInLanes(name, target))},`,
        ...methods.map((method) => `.${method} = ${method}_choices,`),
      ],
      ';',
    ),
    `uint32_t ${name}_call(port *port) { return ${schemes}_call(port, &curves); }`,
  );
  return output;
}

function printConstants({ curves, field, shape, size }: WeierstrassFamily): string {
  return file(
    '#pragma once',
    defines({
      NUMBER_WORDS: size / 8,
      FIELD_BITS: typeof field === 'number' ? field : bitLength(field),
      A_IS_ZERO: Number(shape === 'zero'),
      A_IS_MINUS_THREE: Number(shape === 'minusThree'),
      CURVE_SLOTS: Math.max(1, curves.length),
      LONGEST_ORDER_BITS: Math.max(1, ...curves.map(({ r }) => bitLength(r))),
    }),
    curves.flatMap((row) => endomorphismDefines(row, size / 8)),
  );
}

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

/** What the entry guard wipes where there are lanes. IFMA's frames take up to 1 KiB a word, and 3.5 KiB in a batch. */
const stackBytes = (words: number): Record<string, number> => ({
  STACK_BYTES_SINGLE: 1024 * Math.max(8, 1.5 * words),
  STACK_BYTES_BATCH: 1024 * Math.max(32, 5 * words),
});

/** Families of one size share this unit. Returns its name. */
function addSchemes(output: Output, family: WeierstrassFamily, target: Target): string {
  const { size, schemeBits, hasSchnorr } = family;
  const name = `${hasSchnorr ? 'schnorr' : 'ecdsa'}${schemeBits}`;
  const engine = weierstrassEngine(baseEngine(target));

  const { declarations, definitions } = engineArithmetic(schemeBits, engine, PRODUCT, name, true);
  const constants = defines({
    SCHEMES: name,
    NUMBER_WORDS: size / 8,
    FIELD_BITS: schemeBits,
    HAS_SCHNORR: Number(hasSchnorr),
    SHA_INSTRUCTIONS: Number(hasShaInstructions(target)),
    ...(target !== 'wasm' && stackBytes(size / 8)),
  });
  output.files.set(`${name}.h`, file('#pragma once', constants, include(`machine/${engine.machine}.h`), declarations));
  output.files.set(`${name}_records.h`, printRecords(operationsFor(family)));
  output.files.set(`${name}_operations.h`, printOperations(operationsFor(family)));
  addUnit(output, { file: `${name}_field.c` }, include(`${name}.h`), definitions);
  addUnit(
    output,
    { file: `${name}_schemes.c`, cold: true },
    defines({ SCHEME_RECORDS: `"${name}_records.h"`, SCHEME_OPERATIONS: `"${name}_operations.h"` }),
    include(`${name}.h`, 'abi/weierstrass.c'),
  );
  return name;
}
