/** What each format's reader is given, and what it gives back. */
import { CurveError } from '../core.ts';
import type { Curve } from '../types.ts';
import { Checker } from './halves.ts';
import { Memory } from './memory.ts';
import type { Allowed } from './names.ts';
import type { SshKey } from './openssh.ts';
import { type Foreign, isForeign } from './refusals.ts';
import { Scratch } from './scratch.ts';

/** A key as a file has it, unchecked. The arrays may be views of memory that is wiped after the call. */
export interface Halves {
  readonly curve: Curve;
  readonly secretKey?: Uint8Array;
  /** Some formats repeat it. */
  readonly publicKeys: Iterable<Uint8Array>;
}

/** One key in a file. */
export interface Entry {
  readonly key: Halves | Foreign;
  /** A `certificate` is X.509's, and an `authority` is an SSH line that names a CA. */
  readonly role?: 'secret' | 'certificate' | 'authority' | 'revoked';
  readonly name?: string;
  /** Where an error says that it is, such as "line 3". */
  readonly place?: string;
}

/** One call's state. */
export interface Reading {
  readonly allowed: Allowed;
  readonly checker: Checker;
  readonly scratch: Scratch;
  /** For `importKeys`, which gives every key that it meets, and so must pass over less. */
  readonly isListing?: boolean;
  /** What texts have been read as. `importKey` may go through a file twice, and a file may repeat itself. */
  readonly sshKeys: Memory<SshKey>;
  readonly parts: Memory<readonly Entry[]>;
}

export function withReading<T>(allowed: Allowed, read: (input: unknown, reading: Reading) => T, input: unknown): T {
  const scratch = new Scratch();
  try {
    return read(input, { allowed, scratch, checker: new Checker(scratch), sshKeys: new Memory(), parts: new Memory() });
  } finally {
    scratch.wipe();
  }
}

/** A function, where it is seldom needed or changes as the reading goes on. */
type Place = string | (() => string);

const nameOf = (place: Place): string => (typeof place === 'string' ? place : place());

/** Runs `action`, and names the place in any error about the input. */
export function at<T>(place: Place | undefined, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!place || !(error instanceof CurveError)) throw error;
    throw new CurveError(error.code, error.message.replace(/^input /, `input at ${nameOf(place)} `));
  }
}

/** A foreign key is never checked, so no later error needs its place. */
export function placed(entry: Entry, place: Place): Entry {
  const { key, role, name } = entry;
  return entry.place || isForeign(key) ? entry : { key, role, name, place: nameOf(place) };
}

/** Adds the entries that `read` finds at one place. */
export function addAt(entries: Entry[], place: string, read: () => readonly Entry[]): void {
  for (const entry of at(place, read)) entries.push(placed(entry, place));
}
