/** Prints what target.c needs to know about a family and this CPU. */

import { bytesOf, type Fields } from '../../native/abi/frame.ts';
import { codeOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { differsByKernel } from '../native/answers.ts';
import { featureBits, lacking, NATIVE } from '../native/backends.ts';
import { operationIn, operationsIn } from '../native/request.ts';
import { slotsOf } from '../native/slots.ts';

export const FUZZED = NATIVE.filter((backend) => lacking(backend, 'model').length === 0);

/** Addition laws differ off the curve. A ladder is right for any u, and a root for any coordinate. */
const TRUSTED_POINTS: Record<string, readonly string[]> = { pointsMultiply: ['point'], pointsSumVartime: ['point'] };

function spanOf(fields: Fields, name: string): [offset: number, bytes: number] {
  const entries = Object.entries(fields);
  return [bytesOf(Object.fromEntries(entries.slice(0, Object.keys(fields).indexOf(name)))), fields[name][1]];
}

function trustedRows(family: Family, name: string): number[][] {
  const { input } = operationIn(family, name);
  const row = (check: string, ...rest: number[]): number[] => [codeOf(family, name), codeOf(family, check), ...rest];
  const points = (TRUSTED_POINTS[name] ?? []).map((field) =>
    row(family.kind === 'edwards' ? 'edwardsCheckPoint' : 'weierstrassDecode', ...spanOf(input, field), 0, 0, -1),
  );
  if (!('x' in input)) return points;
  const [flag] = spanOf(input, 'prepared');
  return [...points, row('edwardsPreparePublic', ...spanOf(input, 'publicKey'), ...spanOf(input, 'x'), flag)];
}

export function printPlan(family: Family): string {
  const backends = FUZZED.map((backend) => `{"${backend.name}", ${featureBits(backend)}}`);
  const trusted = operationsIn(family).flatMap(([name]) =>
    trustedRows(family, name).map((row) => `{${row.join(', ')}}`),
  );
  const { curve = -1, descriptor = [0] } = slotsOf(family).find((slot) => slot.descriptor) ?? {};
  return [
    `#define IS_WEIERSTRASS ${Number(family.kind === 'weierstrass')}`,
    `static const int DIFFERS_BY_KERNEL[] = {${operationsIn(family).map(([name]) => Number(differsByKernel(name)))}};`,
    `#define CUSTOM_CURVE ${curve}`,
    `static const uint8_t SOUND_DESCRIPTOR[] = {${descriptor.join(', ')}};`,
    `static const size_t RECORD_BYTES[] = {${operationsIn(family).map(([, { input }]) => bytesOf(input))}};`,
    `static const struct { const char *name; uint32_t features; } BACKENDS[] = {${backends.join(', ')}};`,
    `static const trusted_field TRUSTED[] = {${[...trusted, '{0}'].join(', ')}};\n`,
  ].join('\n');
}
