/** Requests and responses as bytes, laid out from the ABI's own list of operations. */

import {
  bytesOf,
  type Field,
  HASH,
  HEADER,
  HEADER_BYTES,
  hasSecret,
  isMessage,
  isSecret,
  type Operation,
  RESPONSE_HEADER_BYTES,
  STREAMED,
} from '../../native/abi/frame.ts';
import { codeOf, operationTable, wasmModulesOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import type { Slot } from './slots.ts';

/** An item's fields by name. One that is left out is zero. */
export type Item = Record<string, Uint8Array | typeof STREAMED>;

/** As in host.h. */
export const STREAM_BYTE = 0x5a;
export interface Stream {
  readonly bytes: number;
  readonly end: number;
  /** For a secret message: the byte that it repeats, in place of STREAM_BYTE. */
  readonly secretByte?: number;
}

export interface Variant {
  readonly flags?: number;
  /** By default the first that the operation takes. */
  readonly hash?: keyof typeof HASH;
  readonly context?: Uint8Array;
  /** A handle for each item. */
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

export const operationsIn = (family: Family): [string, Operation][] => Object.entries(operationTable(family));

export const operationIn = (family: Family, name: string): Operation => operationTable(family)[name];

export const hasOperation = (module: Family, name: string): boolean => name in operationTable(module, module.sets);

/** The first of the family's wasm modules that has this operation. */
export const moduleOf = (family: Family, name: string): Family =>
  wasmModulesOf(family).find((module) => hasOperation(module, name)) as Family;

export const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

/** The fields that the checks mark and vary. A secret output with no secret input comes from the public ones. */
function isTreatedAsSecret({ input, output }: Operation, field: Field): boolean {
  return isSecret(field) || (field[0] !== 'flag' && !hasSecret(input) && hasSecret(output));
}

export function encodeRecords(
  { family, code, curve }: { family: string; code: number; curve: number },
  operation: Operation,
  items: readonly Item[],
  {
    flags = 0,
    hash = operation.hashes?.[0],
    context = new Uint8Array(),
    table = new Uint8Array(),
    stream,
  }: Variant = {},
): Request {
  const { input, output, folds, padded } = operation;
  const frame = Buffer.alloc(HEADER_BYTES + items.length * bytesOf(input));
  const tail = [context];
  const secrets: [number, number][] = [];
  let position = HEADER_BYTES;
  let length = frame.length + context.length;
  let streamsSecret = false;
  for (const item of items) {
    for (const [name, field] of Object.entries(input)) {
      const [value, bytes, secret] = [item[name], field[1], isTreatedAsSecret(operation, field)];
      if (secret && !isMessage(field)) secrets.push([position, bytes]);
      if (value === STREAMED) {
        frame.set(words(STREAMED), position);
        streamsSecret ||= secret;
      } else if (value && isMessage(field)) {
        frame.set(words(length, value.length), position);
        if (secret) secrets.push([length, value.length]);
        tail.push(value);
        length += value.length;
      } else if (value) {
        if (value.length !== bytes && !(padded && value.length < bytes))
          throw new Error(`${name} takes ${bytes} bytes, not ${value.length}`);
        frame.set(value, position);
      }
      position += bytes;
    }
  }
  const request = {
    family,
    bytes: Buffer.concat([frame, ...tail, table]),
    responseLength: RESPONSE_HEADER_BYTES + (folds ? 1 : items.length) * (1 + bytesOf(output)),
    secrets,
    stream: { bytes: 0, end: 0, ...stream, ...(streamsSecret && { secretByte: STREAM_BYTE }) },
  };
  const sizes = {
    count: items.length,
    length: length + table.length,
    contextLength: context.length,
    tableLength: table.length,
  };
  return withHeader(request, { operation: code, flags, curve, hash: hash ? HASH[hash] : 0, ...sizes });
}

export function encodeRequest(
  { family, curve, descriptor }: Pick<Slot, 'family' | 'curve' | 'descriptor'>,
  name: string,
  items: readonly Item[],
  variant: Variant = {},
): Request {
  const address = { family: family.name, code: codeOf(family, name), curve };
  return encodeRecords(address, operationIn(family, name), items, { context: descriptor, ...variant });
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
