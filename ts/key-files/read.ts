/** Tells which format a file has, and takes off its wrappings. */

import { CurveError } from '../core.ts';
import { textOf } from './encoding/characters.ts';
import { readElement, TAG } from './encoding/der.ts';
import { fromDigits, fromPercents } from './encoding/wrappings.ts';
import type { Entry, Reading } from './entries.ts';
import { coseKey, passkey } from './formats/cose.ts';
import { readStructure } from './formats/pkix.ts';
import { libsodiumKey, pointKeys, unknownBytes, windowsKey } from './formats/raw.ts';
import type { Allowed } from './names.ts';
import { badFile, exceeded, isForeign, noKey } from './refusals.ts';
import { jsonEntries } from './text/json-file.ts';
import { textEntries } from './text/text-file.ts';

const [TAB, SPACE] = [9, 32];
const MOST_WRAPPINGS = 4;

/**
 * DER begins with the character 0, as text may. But within its first six bytes comes a tag that no text has, or a byte
 * that cannot follow ASCII in UTF-8. Every key's first field is a sequence or an integer.
 */
function isDer(bytes: Uint8Array): boolean {
  if (bytes[0] !== TAG.sequence) return false;
  const first = bytes[2 + Math.max(0, bytes[1] - 0x80)];
  if (first !== undefined && first !== TAG.sequence && first !== TAG.integer) return false;
  return bytes.subarray(1, 6).some((byte, i) => (byte > 0 && byte < TAB) || (byte >> 6 === 2 && bytes[i] < 0x80));
}

function derKey(bytes: Uint8Array, { allowed }: Reading): Entry[] {
  if (!isDer(bytes)) return [];
  const root = readElement(bytes);
  for (let i = root.end; i < bytes.length; i++) {
    if (bytes[i] > SPACE)
      throw badFile('has bytes after its DER, which may be another key', 'pass one key, or give importKeys PEM');
  }
  return [readStructure(root, allowed)];
}

const BINARY_FORMS = [derKey, coseKey, passkey, windowsKey, pointKeys];

/** Tries every binary form, since a point or a passkey's first hash can begin as any other does. */
function binaryEntry(bytes: Uint8Array, reading: Reading): Entry | undefined {
  const entries: Entry[] = [];
  let refusal: CurveError | undefined;
  for (const read of BINARY_FORMS) {
    try {
      entries.push(...read(bytes, reading));
    } catch (error) {
      if (!(error instanceof CurveError)) throw error;
      refusal ??= error;
    }
  }
  if (entries.length === 0 && refusal) throw refusal;
  if (entries.length < 2) return entries[0];
  const [one, other] = entries.map(({ key }) => (isForeign(key) ? 'something else' : key.curve.id));
  const fix = 'leave only its own curve in options.curves, or ask for it as PEM';
  throw badFile(`can be read in two ways, as a key on both ${one} and ${other}`, fix);
}

/** Bytes that are not text are taken for a raw key, in the error, if they are this few or have control characters. */
const MOST_RAW_BYTES = 66;

function undecodable(bytes: Uint8Array, allowed: Allowed): CurveError {
  const isLong = bytes.length > MOST_RAW_BYTES;
  const hasMark = bytes[0] + bytes[1] === 0xfe + 0xff;
  if (!isLong || (!hasMark && bytes.some((byte) => byte > 0 && byte < TAB))) return unknownBytes(bytes, allowed);
  const unmarked = bytes.includes(0) ? 'UTF-16 with no mark at its start, or has a NUL' : 'Latin-1 or Windows-1252';
  const cause = hasMark ? 'UTF-32, or UTF-16 joined to another encoding' : unmarked;
  const fix = 'save it as UTF-8 in an editor, or convert it with iconv -f ITS-ENCODING -t UTF-8';
  return badFile(`is not UTF-8, or UTF-16 with a byte-order mark: it is probably ${cause}`, fix);
}

/** A binary form's secret never becomes a string. `wrappings` counts the layers that are already off. */
export function readBytes(bytes: Uint8Array, reading: Reading, wrappings = 0): Entry[] {
  const entry = libsodiumKey(bytes, reading) ?? binaryEntry(bytes, reading);
  if (entry) return [entry];
  const text = textOf(bytes);
  if (text === undefined) throw undecodable(bytes, reading.allowed);
  return readText(text, reading, wrappings);
}

export function readText(text: string, reading: Reading, wrappings = 0): Entry[] {
  const json = jsonEntries(text, reading);
  if (json) return json;
  const unescaped = fromPercents(text, reading.scratch);
  const entries = unescaped ? [] : textEntries(text, reading);
  if (entries.length > 0) return entries;
  const inner = unescaped ?? fromDigits(text, reading.scratch);
  if (!inner?.length) throw noKey();
  if (wrappings === MOST_WRAPPINGS)
    throw exceeded(
      `have at most ${wrappings} layers of base64, hex or percent-encoding`,
      'decode the outer ones first',
    );
  return readBytes(inner, reading, wrappings + 1);
}
