/** Tells which format a file has, and takes off its wrappings. */
import { coseIn } from './cose.ts';
import { readElement, TAG } from './der.ts';
import type { Entry, Reading } from './entries.ts';
import { readStructure } from './pkix.ts';
import { KEY_PAIR_BYTES, libsodiumKey, pointKey, solanaKey, unknownKeyPair } from './raw.ts';
import { badFile, MOST_WRAPPINGS, noKey, tooWrapped } from './refusals.ts';
import { fromFirstMark, isBinary, textOf } from './text.ts';
import { textEntries } from './text-file.ts';
import { unwrap } from './wrappings.ts';

const [TAB, SPACE] = [9, 32];

/** A file that may be text. If it was given as bytes, they may still be a COSE key. */
export interface Text {
  readonly text: string;
  readonly bytes?: Uint8Array;
}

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

function derEntry(bytes: Uint8Array, { allowed }: Reading): Entry {
  const root = readElement(bytes);
  for (let i = root.end; i < bytes.length; i++) {
    if (bytes[i] > SPACE)
      throw badFile('has bytes after its DER, which may be another key', 'pass one key, or give importKeys PEM');
  }
  return readStructure(root, allowed);
}

/** The entries of a binary format, whose secret never becomes a string; or else the bytes as text. */
export function readBytes(bytes: Uint8Array, reading: Reading): Entry[] | Text {
  const pair = libsodiumKey(bytes, reading.allowed);
  if (pair) return [pair];
  let notDer: unknown;
  try {
    if (isDer(bytes)) return [derEntry(bytes, reading)];
  } catch (error) {
    // A point's x can begin as DER does.
    notDer = error;
  }
  const point = pointKey(bytes, reading);
  if (point) return [point];
  if (notDer) throw notDer;
  return { text: textOf(bytes), bytes };
}

/** A raw key may begin with a bracket too, but is shorter. */
const isSolana = (start: string): boolean => start.startsWith('[') && start.length > 2 * KEY_PAIR_BYTES;

/** `wrappings` counts the layers that are already off. None is longer than the one around it. */
export function readText({ text, bytes }: Text, reading: Reading, wrappings = 0): Entry[] {
  const cose = bytes && coseIn(bytes, reading);
  const entries = cose ? [cose] : textEntries(text, reading);
  if (entries) return entries;
  const start = fromFirstMark(text);
  if (isSolana(start)) return [solanaKey(start, reading)];
  const inner = unwrap(start, reading.scratch);
  if (!inner?.length)
    throw bytes?.length === KEY_PAIR_BYTES && isBinary(bytes) ? unknownKeyPair(reading.allowed) : noKey();
  if (wrappings === MOST_WRAPPINGS) throw tooWrapped();
  const file = readBytes(inner, reading);
  return Array.isArray(file) ? file : readText(file, reading, wrappings + 1);
}
