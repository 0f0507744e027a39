/** Prints the C side of ts/abi.ts, and the tables through which a host finds kernels, families and engines. */
import * as abi from '../../../ts/abi.ts';
import { BUCKETS_BIT, COMPARED, FORM, SHA_INSTRUCTIONS_BIT, WEIERSTRASS_FLAG } from '../../../ts/weierstrass/abi.ts';
import type { Family } from '../curves.ts';
import { type Choice, type Engine, engines, type Feature, kernels } from '../engines.ts';
import { block, defines, file, type Lines } from './text.ts';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

const featureMask = (features: readonly Feature[]): string =>
  features.map((name) => `FEATURE_${name}`).join(' | ') || '0';

export function printAbiConstants(): string {
  const groups = {
    HEADER: abi.HEADER,
    FLAG: { ...abi.FLAG, ...WEIERSTRASS_FLAG },
    STATUS: abi.STATUS,
    OUTCOME: abi.OUTCOME,
    FORM,
    COMPARED,
  };
  const { MOST_ITEMS, REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES, HEADER_BYTES, RESPONSE_HEADER_BYTES, STREAMED } =
    abi;
  return file(
    '#pragma once',
    defines({ MOST_ITEMS, REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES, HEADER_BYTES, RESPONSE_HEADER_BYTES, STREAMED }),
    defines({ BUCKETS_BIT, SHA_INSTRUCTIONS_BIT, KEY_TABLE_POINTS: abi.KEY_TABLE_POINTS }),
    Object.entries(groups).map(([group, values]) =>
      Object.entries(values).map(([name, value]) => `#define ${group}_${snakeCase(name).toUpperCase()} ${value}`),
    ),
  );
}

export function printRecords(operations: abi.Operations): string {
  const members = (fields: abi.Fields): string[] =>
    Object.entries(fields).map(([name, [kind, bytes]]) => `uint8_t ${snakeCase(name)}[${bytes}]; /* ${kind} */`);
  return file(
    Object.entries(operations).map(([operation, { input, output, folds }]) => {
      const name = snakeCase(operation);
      return [
        block('typedef struct', members(input), ` ${name}_input;`),
        block('typedef struct', ['uint8_t status;', ...members(output)], ` ${name}_output;`),
        `_Static_assert(RESPONSE_HEADER_BYTES + ${folds ? 1 : 'MOST_ITEMS'} * sizeof(${name}_output) <= RESPONSE_BYTES, "responses fit");\n`,
      ];
    }),
  );
}

export function printOperations(table: abi.Operations): string {
  const operations = Object.entries(table).map(([name, operation]) => [snakeCase(name), operation] as const);
  const rows = operations.map(
    ([name, { input, folds }]) =>
      `{run_${name}, sizeof(${name}_input), sizeof(${name}_output), ${Number(folds ?? 0)}, ${Number(abi.hasSecret(input))}},`,
  );
  return file(
    operations.map(
      ([name]) =>
        `static void run_${name}(call *call, const void *in, void *out) { RUN_OPERATION(${name}, call, in, out); }`,
    ),
    block('static const operation operations[] =', rows, ';'),
  );
}

export function printChoiceList(family: string, method: string, choices: readonly Choice[]): Lines {
  const options = choices.map(([name, least]) => {
    const { lanes, quad, needs }: Engine = engines[name];
    const symbol = `${family}_${name}_${method}`;
    const items = quad && method !== 'decompress' ? 1 : lanes;
    return { symbol, row: `{${symbol}, ${featureMask(needs)}, ${items}, ${least}},` };
  });
  return [
    `method ${options.map(({ symbol }) => symbol).join(', ')};`,
    block(
      `static const choice ${method}_choices[] =`,
      options.map(({ row }) => row),
      ';',
    ),
  ];
}

export function printRegistry(families: readonly Family[]): string {
  return file(
    '#pragma once',
    '#include "call/port.h"',
    `family_call ${families.map(({ name }) => `${name}_call`).join(', ')};`,
    block(
      'static const struct { const char *name; family_call *call; } FAMILIES[] =',
      families.map(({ name }) => `{"${name}", ${name}_call},`),
      ';',
    ),
    block(
      'static const struct { const char *name; uint32_t needs, allows; } KERNELS[] =',
      Object.entries(kernels).map(
        ([name, { needs, allows }]) => `{"${name}", ${featureMask(needs)}, ${featureMask(allows)}},`,
      ),
      ';',
    ),
  );
}
