/** Prints the C side of native/abi/, and the tables through which a host finds kernels, families and engines. */
import * as abi from '../../abi/frame.ts';
import { ENCODING } from '../../abi/operations/keys.ts';
import { isWide } from '../built-engines.ts';
import type { Dispatch } from '../dispatch.ts';
import {
  type EngineName,
  engineBit,
  engines,
  type Feature,
  hasShaInstructions,
  itemsInPass,
  kernels,
  type Target,
} from '../engines.ts';
import { operationTable, setsOn } from '../families.ts';
import type { Family } from '../family.ts';
import { answerFor } from '../known-answers.ts';
import { include } from '../output.ts';
import { suiteDefines } from '../suites.ts';
import { block, constant, defines, file, type Lines } from './text.ts';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const featureMask = (features: readonly Feature[]): string =>
  features.map((name) => `FEATURE_${name}`).join(' | ') || '0';

export const enumeration = (group: string, values: object): string[] =>
  abi.membersOf(values).map(([name, value]) => `#define ${group}_${snakeCase(name).toUpperCase()} ${value}`);

export function printAbiConstants(): string {
  const { HEADER, FLAG, HASH, STATUS, OUTCOME } = abi;
  const inLanes = (Object.keys(engines) as EngineName[]).filter((name) => itemsInPass(engines[name]) > 1);
  return file(
    '#pragma once',
    Object.entries(abi).flatMap(([name, value]) => (typeof value === 'number' ? defines({ [name]: value }) : [])),
    defines({ BATCH_ENGINE_BITS: inLanes.reduce((bits, name) => bits | engineBit(name), 0) }),
    Object.entries({ HEADER, FLAG, HASH, STATUS, OUTCOME, ENCODING }).map(([group, values]) =>
      enumeration(group, values),
    ),
  );
}

/** With no hashes, only 0 may be named. */
const hashMask = (hashes: abi.Operation['hashes']): number =>
  hashes?.reduce((mask, name) => mask | (1 << abi.HASH[name]), 0) ?? 1;

/** Describes an operation to group/key_tables.h. */
const printTabled = (name: string, form: string): Lines => [
  `static void part_of_${name}(call *call, const void *in, void *out) { ${name}(call, in, out); }`,
  `_Static_assert(sizeof(${form}_key_table_input) <= sizeof(((key_table *)0)->key), "a table has room for its key");`,
  constant(`tabled_operation tabled_${name}`, [
    `part_of_${name}, ${form}_table_fill, sizeof(${name}_input), sizeof(${name}_output),`,
    `offsetof(${name}_input, public_key), sizeof(${form}_key_table_input),`,
  ]),
];

/** Prints the records, includes the `sources` that implement the operations, and lists those for call/guard.h. */
export function printOperations(table: abi.Operations, sources: readonly string[], codes = Object.keys(table)): Lines {
  const operations = Object.entries(table).map(([name, operation]) => ({
    name: snakeCase(name),
    code: codes.indexOf(name),
    ...operation,
  }));
  const members = (fields: abi.Fields): string[] =>
    Object.entries(fields).map(([name, [kind, bytes]]) => `uint8_t ${snakeCase(name)}[${bytes}]; /* ${kind} */`);
  const rows = operations.map((operation) => {
    const { name, code, folds = false, hashes, tables } = operation;
    const facts = [folds, abi.handlesSecrets(operation), tables !== undefined, hashMask(hashes)].map(Number).join(', ');
    return `[${code}] = {run_${name}, sizeof(${name}_input), sizeof(${name}_output), ${facts}},`;
  });
  return [
    include('call/guard.h'),
    operations.map(({ name, input, output, folds }) => [
      block('typedef struct', members(input), ` ${name}_input;`),
      block('typedef struct', ['status status;', ...members(output)], ` ${name}_output;`),
      `_Static_assert(RESPONSE_HEADER_BYTES + ${folds ? 1 : 'MOST_ITEMS'} * sizeof(${name}_output) <= RESPONSE_BYTES, "responses fit");\n`,
    ]),
    include(...sources),
    // Inlined into the guard, an operation would leave its secrets above the frames that the guard wipes.
    operations.map(({ name, tables }) => [
      tables ? printTabled(name, tables) : [],
      `static NEVER_INLINE void run_${name}(call *call, const void *in, void *out) { ON_CURVE(call, ${
        tables ? `run_by_tables(call, &tabled_${name}, in, out)` : `${name}(call, in, out)`
      }); }`,
    ]),
    constant('operation operations[]', rows),
  ];
}

/** Prints what follows the form's own header in the unit that has a family's schemes. */
export function printSchemes(family: Family, target: Target): Lines {
  const sets = setsOn(family, target);
  return [
    defines({
      FAMILY_HASHES: hashMask(family.hashes),
      SHA_INSTRUCTIONS: Number(hasShaInstructions(target)),
      ...(sets.includes('expand') && suiteDefines(family)),
    }),
    printOperations(
      operationTable(family, sets),
      sets.map((set) => `scheme/${snakeCase(set)}.h`),
      Object.keys(operationTable(family)),
    ),
    target === 'wasm' ? [] : include('group/known_answers.h'),
  ];
}

export const printDispatch = (family: string, dispatch: Dispatch, target: Target): Lines =>
  Object.entries(dispatch).map(([method, options]) => {
    const symbols = options.map(([name]) => `${family}_${name}_${method}`);
    const rows = options.map(([name, least], i) => {
      const trial = target === 'wasm' ? '' : `, ${Math.log2(engineBit(name))}, ANSWER_${answerFor(method)}`;
      return `{${symbols[i]}, ${featureMask(engines[name].needs)}, ${itemsInPass(engines[name])}, ${least}${trial}},`;
    });
    return [
      symbols.map((symbol) => `method ${symbol};`),
      constant(`engine_option MAYBE_UNUSED ${method}_engines[]`, isWide(method) ? [...rows, '{0},'] : rows),
    ];
  });

export function printRegistry(families: readonly Family[]): string {
  return file(
    '#pragma once',
    '#include "call/host_io.h"',
    `family_call ${families.map(({ name }) => `${name}_call`).join(', ')};`,
    constant(
      'struct { const char *name; family_call *call; } FAMILIES[]',
      families.map(({ name }) => `{"${name}", ${name}_call},`),
    ),
    constant(
      'char *const ENGINES[]',
      Object.keys(engines).map((name) => `"${name}",`),
    ),
    constant(
      'struct { const char *name; uint32_t needs, allows; } KERNELS[]',
      Object.entries(kernels).map(
        ([name, { needs, allows }]) => `{"${name}", ${featureMask(needs)}, ${featureMask(allows)}},`,
      ),
    ),
  );
}
