/** Hashing to points and scalars (RFC 9380), for a curve or for a group of RFC 9496. */
import type { CurveContext } from '../../call/context.ts';
import type { Settings } from '../../call/define.ts';
import {
  badArgument,
  checkBytes,
  copyOf,
  defineCall,
  forDigest,
  hashUpdate,
  inLists,
  lengthOf,
  named,
  orThrow,
  readOptions,
} from '../../core.ts';
import type { Points } from '../../group/point.ts';
import type { OperationName } from '../../runtime/module.ts';
import type { Result } from '../../runtime/records.ts';
import type { Bytes, Curve } from '../../types.ts';
import type { Hashing } from './types.ts';

/** What the build says of a group's suite. */
export interface Suite {
  /** One of `HASH`. */
  readonly hash: number;
  /** Of that hash's digest; and of a long tag, once it is hashed. */
  readonly digestBytes: number;
  readonly tagBytes: number;
  /** How many uniform bytes make a scalar, and whether they are in the other order than the scalar's. */
  readonly uniformBytes: number;
  readonly reversed?: true;
  /** The identifier in RFC 9497, if the group has one. */
  readonly oprf?: string;
}

/** A group, as hashing sees it. `context` has its scalars and its hash function, and `maps` its maps. */
export interface Target {
  readonly suite: Suite;
  readonly context: CurveContext;
  readonly maps: CurveContext;
  readonly points: Points;
  readonly Scalar: Curve['Scalar'];
  readonly operation: OperationName;
  readonly flags: number;
}

const MOST_TAG_BYTES = 255;

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Gives the suite's hash of the pieces, one after another. */
export function digestOf({ context, suite }: Target, ...pieces: Uint8Array[]): Bytes {
  const options = context.options(0, undefined, suite.hash);
  let state: Uint8Array | undefined;
  for (const piece of pieces.slice(0, -1)) state = hashUpdate(context.module, options, state, piece);
  return hashUpdate(context.module, forDigest(options, suite.digestBytes), state, pieces.at(-1)) as Bytes;
}

/** Gives a private copy of the tag, which section 5.3.3 shortens if it is long. */
function readTag(target: Target, dst: unknown): Uint8Array {
  const expected = 'a string or a Uint8Array that names this use, such as "MyApp-V1-login"';
  const tag = typeof dst === 'string' ? utf8(dst) : checkBytes('options.dst', dst, expected);
  // UTF-8 would turn every lone surrogate into one character, and so two tags into one.
  if (typeof dst === 'string' && /\p{Cs}/u.test(dst))
    throw badArgument('options.dst has half of a surrogate pair; pass it as bytes');
  if (lengthOf(tag) === 0) throw badArgument(`options.dst must be ${expected}, but is empty`);
  if (lengthOf(tag) <= MOST_TAG_BYTES) return copyOf('options.dst', tag);
  return digestOf(target, utf8('H2C-OVERSIZE-DST-'), tag).slice(0, target.suite.tagBytes);
}

/** Callers repeat one string, and encoding it costs a tenth of a hash to a point. */
function settingsOn(target: Target, flags: number, outputBytes: number): (options: unknown) => Settings {
  let last: [dst: unknown, settings: Settings] | undefined;
  return (options) => {
    const { dst } = readOptions(options, ['dst']);
    if (typeof dst !== 'string' || last?.[0] !== dst)
      last = [dst, { request: { ...target.maps.options(flags, outputBytes), context: readTag(target, dst) } }];
    return last[1];
  };
}

/** Gives the variants of one call from messages to points. */
export function toPoints<P, Name extends string>(name: Name, target: Target, flags = 0) {
  const { make, group } = target.points;
  const value = make as (result: Result) => P;
  const call = defineCall(target.maps, {
    operation: target.operation,
    inputs: inLists('messages'),
    settings: settingsOn(target, target.flags | flags, group.zero.length),
    row: ([message]) => [checkBytes('message', message)],
    value,
    item: value,
  });
  return named(name, call);
}

export function hashingCalls<P>(target: Target): Hashing<P> {
  const { uniformBytes, reversed } = target.suite;
  const { hashToCurveAsync: _, ...calls } = toPoints<P, 'hashToCurve'>('hashToCurve', target);
  const settings = settingsOn(target, 0, uniformBytes);
  const length = Uint8Array.of(uniformBytes);
  return {
    ...calls,
    hashToScalar(message, options) {
      const { request } = settings(options);
      const uniform = orThrow(target.maps.run('messageExpand', [length, checkBytes('message', message)], request));
      const scalar = target.Scalar.reduce(reversed ? uniform.reverse() : uniform);
      uniform.fill(0);
      return scalar;
    },
  };
}
