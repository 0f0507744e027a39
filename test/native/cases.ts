/** The shapes of call that the checks make, for every operation in the ABI. */
import type { Family } from '../../native/generator/curves.ts';
import { FLAG, hasSecret, type OperationName, STREAMED, WINDOW_BYTES } from '../../ts/abi.ts';
import { type Backend, countsFor, optionsFor } from './backends.ts';
import { encodeRequest, operationIn, operationsIn, type Request, type Stream } from './request.ts';
import { type Draw, methodOf, SPOILERS, sampleOf, seeded } from './samples.ts';

export interface Case {
  readonly family: Family;
  readonly name: OperationName;
  readonly flags: number;
  readonly count: number;
  /** In a mixed batch, every other key is prepared. */
  readonly keys: 'raw' | 'prepared' | 'mixed';
  /** With one, the first message and every third after it is streamed. */
  readonly stream?: Stream;
  /** The first item has a bad signature, public key or scalar. */
  readonly spoiled?: boolean;
}

export function labelOf({ name, flags, count, keys, stream, spoiled }: Case): string {
  const flagNames = Object.entries(FLAG).flatMap(([flag, bit]) => (flags & bit ? [flag] : []));
  const streaming = stream && `streaming ${stream.bytes} bytes${stream.end ? ` then ${stream.end}` : ''}`;
  return [`${name} of ${count}`, ...flagNames, keys, streaming, spoiled && 'spoiled'].filter(Boolean).join(', ');
}

const spoilableField = (family: Family, name: OperationName): string | undefined =>
  Object.keys(SPOILERS).find((field) => field in operationIn(family, name).input);

export function requestOf(shape: Case, secret: Draw = seeded('secret')): Request {
  const { family, name, flags, count, keys, stream, spoiled } = shape;
  const open = seeded('public');
  const variant = { flags, stream, context: flags & FLAG.context ? open(255) : undefined };
  const items = Array.from({ length: count }, (_, i) => {
    const prepared = keys === 'prepared' || (keys === 'mixed' && i % 2 === 1);
    // These lengths fall on both sides of a hash block's padding, and a whole batch of them fits a request.
    const message = stream && i % 3 === 0 ? STREAMED : open((47 * (i + 1)) % 141);
    return sampleOf(name).item({ family, secret, open, prepared, message, variant });
  });
  const field = spoiled && spoilableField(family, name);
  if (field) Object.assign(items[0], SPOILERS[field](items[0][field] as Uint8Array));
  return encodeRequest(family, name, items, variant);
}

const subsetsOf = (mask: number): number[] => [...Array(mask + 1).keys()].filter((flags) => (flags & ~mask) === 0);

const SHORT_STREAM: Stream = { bytes: 200, end: 0 };

/** Every variant of a single item, and batches that mix the variants, of each size that takes its own path. */
export function casesFor(family: Family, backend: Backend, moreCounts: readonly number[] = []): Case[] {
  return operationsIn(family).flatMap(([name, { input, flags: mask = 0 }]) => {
    const hasMessage = Object.values(input).some(([kind]) => kind === 'message');
    const preparable = 'prepared' in input;
    const spoilable = spoilableField(family, name) !== undefined;
    const plain: Case = { family, name, flags: 0, count: 1, keys: 'raw' };
    const cases: Case[] = [];
    for (const flags of subsetsOf(mask)) {
      for (const keys of preparable ? (['raw', 'prepared'] as const) : (['raw'] as const)) {
        cases.push({ ...plain, flags, keys });
        if (hasMessage) cases.push({ ...plain, flags, keys, stream: SHORT_STREAM });
      }
      if (spoilable) cases.push({ ...plain, flags, spoiled: true });
      const mixed = { keys: preparable ? 'mixed' : 'raw', stream: hasMessage ? SHORT_STREAM : undefined } as const;
      for (const count of countsFor(backend, methodOf(name, flags)).filter((count) => count > 1)) {
        cases.push({ ...plain, ...mixed, flags, count, spoiled: spoilable });
      }
      for (const count of moreCounts) {
        cases.push({ ...plain, flags, count });
        if (flags === 0 && (spoilable || preparable)) cases.push({ ...plain, ...mixed, count, spoiled: spoilable });
      }
    }
    if (hasMessage) {
      cases.push({ ...plain, stream: { bytes: WINDOW_BYTES + 1, end: 0 } });
      for (const end of [-1, WINDOW_BYTES + 1]) cases.push({ ...plain, stream: { ...SHORT_STREAM, end } });
    }
    return cases;
  });
}

export const secretCasesFor = (family: Family, backend: Backend): Case[] =>
  casesFor(family, backend).filter(({ name }) => hasSecret(operationIn(family, name).input));

/** For slow checks: for each operation and method, one item and a batch that fills every lane. */
export function fewOf(cases: readonly Case[], backend: Backend): Case[] {
  const chosen = new Map<string, Case>();
  for (const shape of cases) {
    const method = methodOf(shape.name, shape.flags);
    if (method && shape.count > 1 && shape.count < optionsFor(backend, method)[0].lanes) continue;
    const key = `${shape.name} ${method} ${method ? shape.count > 1 : shape.count}`;
    if (!chosen.has(key)) chosen.set(key, shape);
  }
  return [...chosen.values()];
}
