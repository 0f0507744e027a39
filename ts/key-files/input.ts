/** Turns the caller's argument into entries. */

import { type CurveError, checkAttached, isBytes, lengthOf, wrongType } from '../core.ts';
import { hasInnerNul } from './encoding/characters.ts';
import type { Entry, Reading } from './entries.ts';
import { COSE_LABELS, coseEntry } from './formats/cose.ts';
import { jwkEntries } from './formats/jwk.ts';
import { readBytes, readText } from './read.ts';
import { badFile, checkLength, otherAlgorithm } from './refusals.ts';
import { isListOfObjects, listEntries } from './text/json-file.ts';

const empty = (): CurveError =>
  badFile('is empty, or truncated to nothing', 'check the file or the variable that it came from');

const unreadable = (input: unknown, fix: string): CurveError =>
  wrongType('input', "a file's text or bytes, a KeyObject, a JWK or a COSE key's Map", input, fix);

function copied(bytes: Uint8Array, reading: Reading): Uint8Array {
  checkAttached('input', bytes);
  checkLength(lengthOf(bytes));
  const copy = reading.scratch.allocate(lengthOf(bytes));
  copy.set(bytes);
  return copy;
}

function fromBytes(bytes: Uint8Array, reading: Reading): Entry[] {
  const copy = copied(bytes, reading);
  if (copy.length === 0) throw empty();
  return readBytes(copy, reading);
}

/** Runs a built-in on the input, which throws if that only claims to be of its class. */
function asItsClass<T>(input: unknown, fix: string, use: () => T): T {
  try {
    return use();
  } catch {
    throw unreadable(input, fix);
  }
}

function fromKeyObject(input: unknown, reading: Reading): Entry[] {
  const key = input as { type: string; export(options: object): unknown };
  const { type } = key;
  if (type === 'secret') return [{ key: otherAlgorithm(() => 'a symmetric key') }];
  const fix = 'this KeyObject cannot be exported, so pass the file that it came from';
  const der = asItsClass(input, fix, () => key.export({ format: 'der', type: type === 'private' ? 'pkcs8' : 'spki' }));
  if (!isBytes(der)) throw unreadable(input, fix);
  try {
    return fromBytes(der, reading);
  } finally {
    der.fill(0);
  }
}

function fromMap(input: unknown, reading: Reading): Entry[] {
  const members = COSE_LABELS.map((label) => {
    const value: unknown = asItsClass(input, 'pass a real Map', () => Map.prototype.get.call(input, label));
    return [label, isBytes(value) ? copied(value, reading) : value] as const;
  });
  return [coseEntry(new Map(members), reading)];
}

export function readInput(input: unknown, reading: Reading): Entry[] {
  if (typeof input === 'string') {
    checkLength(input.length);
    if (input === '') throw empty();
    if (hasInnerNul(input))
      throw badFile('has NULs, as when UTF-16 or DER is read as UTF-8', "pass the file's bytes: readFileSync(path)");
    return readText(input, reading);
  }
  if (isBytes(input)) return fromBytes(input, reading);
  // By its tag, so that objects of another realm pass.
  switch (Object.prototype.toString.call(input)) {
    case '[object Object]': {
      // An X509Certificate has no tag of its own.
      const { raw } = input as { raw?: unknown };
      return isBytes(raw) ? fromBytes(raw, reading) : jwkEntries(input as object, reading);
    }
    case '[object Array]':
      if (!isListOfObjects(input)) throw unreadable(input, 'put numbers in a Uint8Array, and join lines into a string');
      return listEntries(input, reading);
    case '[object Map]':
      return fromMap(input, reading);
    case '[object KeyObject]':
      return fromKeyObject(input, reading);
    case '[object ArrayBuffer]': {
      const view = (): Uint8Array => new Uint8Array(new DataView(input as ArrayBuffer).buffer);
      return fromBytes(asItsClass(input, 'pass a buffer that has not been transferred', view), reading);
    }
    case '[object CryptoKey]': {
      const format = (input as CryptoKey).type === 'private' ? 'pkcs8' : 'spki';
      throw unreadable(input, `for a CryptoKey, pass await crypto.subtle.exportKey('${format}', key)`);
    }
    default:
      throw unreadable(input, '');
  }
}
