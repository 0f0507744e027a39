/** What each format's reader is given, and what it gives back. */

import { CurveError } from '../core.ts';
import type { Curve } from '../types.ts';
import type { Allowed } from './names.ts';
import { type Foreign, located } from './refusals.ts';
import type { Scratch } from './scratch.ts';

/** A key as a file has it, unchecked. The arrays may be views of memory that is wiped after the call. */
export interface Halves {
  readonly curve: Curve;
  readonly secretKey?: Uint8Array;
  /** Some formats repeat it. They can be gone through only once. */
  readonly publicKeys: Iterable<Uint8Array>;
}

/** One key in a file. */
export interface Entry {
  readonly key: Halves | Foreign;
  /** A `certificate` is X.509's, and an `authority` is an SSH line that names a CA. */
  readonly role?: 'secret' | 'certificate' | 'authority' | 'revoked';
  readonly name?: string;
  /** The text before the key on an SSH line. */
  readonly restrictions?: string;
  /** These two are a JWK's. */
  readonly use?: string;
  readonly alg?: string;
  /** Where an error says that it is, such as "line 3". */
  readonly place?: string;
}

/** One call's state. */
export interface Reading {
  readonly allowed: Allowed;
  readonly scratch: Scratch;
}

/** Runs `action`, and names the place in any error about the input. */
export function at<T>(place: string | undefined, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw place && error instanceof CurveError ? located(error, place) : error;
  }
}

/** Gives the entries that `read` finds at one place. */
export const entriesAt = (place: string, read: () => readonly Entry[]): Entry[] =>
  at(place, read).map((entry) => ({ ...entry, place: entry.place ? `${place} at ${entry.place}` : place }));
