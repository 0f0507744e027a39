/** Hashes of the concatenation of their arguments. */
import { createHash } from 'node:crypto';
import { concat } from '../bytes.ts';

const hashWith =
  (name: string, outputLength?: number) =>
  (...parts: Uint8Array[]) =>
    new Uint8Array(parts.reduce((state, part) => state.update(part), createHash(name, { outputLength })).digest());

export const sha512 = hashWith('sha512');

export const shake256 = (length: number) => hashWith('shake256', length);

/** ASCII text, then these bytes. */
export const label = (text: string, ...bytes: number[]) => concat(Buffer.from(text), Uint8Array.from(bytes));
