/** Requests and responses as bytes, laid out from the ABI's own list of operations. */
import type { Family } from '../../native/generator/curves.ts';
import { operationsFor } from '../../native/generator/families/weierstrass.ts';
import {
  bytesOf,
  HEADER,
  HEADER_BYTES,
  type Operation,
  type Operations,
  operationsOf,
  RESPONSE_HEADER_BYTES,
  STREAMED,
} from '../../ts/abi.ts';
import type { Site } from './sites.ts';

/** An item's fields by name. One that is left out is zero. */
export type Item = Record<string, Uint8Array | typeof STREAMED>;

/** As in host.h. */
export const STREAM_BYTE = 0x5a;
export interface Stream {
  readonly bytes: number;
  readonly end: number;
}

export interface Variant {
  readonly flags?: number;
  readonly context?: Uint8Array;
  readonly table?: Uint8Array;

  readonly stream?: Stream;
}

export interface Request {
  readonly family: string;
  readonly bytes: Buffer;
  readonly responseLength: number;
  readonly secrets: readonly (readonly [start: number, bytes: number])[];
  readonly stream: Stream;
}

const tableOf = (family: Family): Operations =>
  family.kind === 'pair' ? operationsOf(family.size, family.variant) : operationsFor(family);

export const operationsIn = (family: Family): [string, Operation][] => Object.entries(tableOf(family));

export const operationIn = (family: Family, name: string): Operation => tableOf(family)[name];

export const codeOf = (family: Family, name: string): number => Object.keys(tableOf(family)).indexOf(name);

export const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

export function encodeRequest(
  { family, curve, descriptor }: Pick<Site, 'family' | 'curve' | 'descriptor'>,
  name: string,
  items: readonly Item[],
  {
    flags = 0,
    context = descriptor ?? new Uint8Array(),
    table = new Uint8Array(),
    stream = { bytes: 0, end: 0 },
  }: Variant = {},
): Request {
  const { input, output, folds, padded } = operationIn(family, name);
  const frame = Buffer.alloc(HEADER_BYTES + items.length * bytesOf(input));
  const tail = [context, table];
  const secrets: [number, number][] = [];
  let position = HEADER_BYTES;
  let length = frame.length + context.length + table.length;
  for (const item of items) {
    for (const [field, [kind, bytes]] of Object.entries(input)) {
      const value = item[field];
      if (kind === 'secret') secrets.push([position, bytes]);
      if (value === STREAMED) {
        frame.set(words(STREAMED), position);
      } else if (value && kind === 'message') {
        frame.set(words(length, value.length), position);
        tail.push(value);
        length += value.length;
      } else if (value) {
        const isPadded = (padded || family.kind === 'weierstrass') && value.length < bytes;
        if (value.length !== bytes && !isPadded)
          throw new Error(`${name}.${field} takes ${bytes} bytes, not ${value.length}`);
        frame.set(value, position);
      }
      position += bytes;
    }
  }
  const header = {
    operation: codeOf(family, name),
    count: items.length,
    flags,
    length,
    contextLength: context.length,
    tableLength: table.length,

    curve,
  };
  const responseLength = RESPONSE_HEADER_BYTES + (folds ? 1 : items.length) * (1 + bytesOf(output));
  return withHeader(
    { family: family.name, bytes: Buffer.concat([frame, ...tail]), responseLength, secrets, stream },
    header,
  );
}

export function withHeader(request: Request, header: Partial<Record<keyof typeof HEADER, number>>): Request {
  const bytes = Buffer.from(request.bytes);
  for (const [word, value] of Object.entries(header)) bytes.set(words(value), 4 * HEADER[word as keyof typeof HEADER]);
  return { ...request, bytes };
}

export interface Output {
  readonly status: number;
  readonly fields: Record<string, Buffer>;
}

export function decodeResponse({ output }: Operation, response: Buffer): Output[] {
  const outputs: Output[] = [];
  let position = RESPONSE_HEADER_BYTES;
  while (position < response.length) {
    const status = response[position++];
    const fields: Output['fields'] = {};
    for (const [field, [, bytes]] of Object.entries(output)) {
      fields[field] = response.subarray(position, position + bytes);
      position += bytes;
    }
    outputs.push({ status, fields });
  }
  return outputs;
}
