/** noble's hashers, its groups of RFC 9496, and its OPRFs. */
import { bytesToBigint, fromBigEndian, PERMIT } from '../../core.ts';
import type { Hashing } from '../../scheme/hashing/types.ts';
import { oprf, poprf, voprf } from '../../scheme/oprf/calls.ts';
import type { OprfGroup } from '../../scheme/oprf/types.ts';
import type { RistrettoGroup } from '../../scheme/ristretto/types.ts';
import { booleanIn, bytesIn, mistyped, notCovered, optionsIn, translated } from './arguments.ts';
import { noblePoint, type Source } from './point.ts';
import type { H2CHasher, OPRF, Ristretto, RistrettoHasher, RistrettoPoint } from './types.ts';

type Call = 'hashToCurve' | 'encodeToCurve' | 'hashToScalar';
type Hashed = Source & Hashing<unknown> & Partial<Record<Call, Hashing<unknown>['hashToCurve']>>;

function tagIn(options: unknown, usual: string): Uint8Array | string {
  const { DST = usual, allowEmptyDST } = optionsIn(options, ['DST', 'allowEmptyDST']);
  if (typeof DST === 'string' && /[^\0-\x7f]/.test(DST)) throw mistyped('options.DST', 'ASCII or bytes', DST);
  const tag = typeof DST === 'string' ? DST : bytesIn('options.DST', DST);
  if (booleanIn('allowEmptyDST', allowEmptyDST, false) && tag.length === 0) throw notCovered('an empty DST');
  return tag;
}

const wrapped = (source: Source, inner: unknown): RistrettoPoint =>
  Reflect.construct(noblePoint(source) as unknown as new () => RistrettoPoint, [PERMIT, inner]);

/** `suite` is the identifier in RFC 9380, without its ending. noble takes that for the tag, if it is given none. */
function hasherOf(group: Hashed, suite: string) {
  const hashing = (call: Call, usual: string) => (message: Uint8Array, options?: unknown) =>
    translated(() => group[call]?.(message, { dst: tagIn(options, usual) }));
  const toPoint = (call: Call, ending: string) => (message: Uint8Array, options?: unknown) =>
    wrapped(group, hashing(call, suite + ending)(message, options));
  const read = group.form === 'weierstrass' ? fromBigEndian : bytesToBigint;
  return {
    Point: noblePoint(group),
    hashToCurve: toPoint('hashToCurve', 'RO_'),
    ...(group.form && { encodeToCurve: toPoint('encodeToCurve', 'NU_') }),
    hashToScalar: (message: Uint8Array, options?: unknown) =>
      read(hashing('hashToScalar', 'HashToScalar-')(message, options) as Uint8Array),
  };
}

export const nobleHasher = <Class>(group: Hashed, suite: string): H2CHasher<Class> =>
  Object.freeze(hasherOf(group, suite)) as H2CHasher<Class>;

export const nobleRistretto = (group: RistrettoGroup, params: Source['params']): Ristretto =>
  Object.freeze({ Point: noblePoint({ ...group, params }) });

export function nobleRistrettoHasher(group: RistrettoGroup, params: Source['params'], suite: string): RistrettoHasher {
  const source = { ...group, params };
  return Object.freeze({
    ...hasherOf(source, suite),
    deriveToCurve: (bytes: Uint8Array) =>
      wrapped(source, group.Point.fromUniformBytes(bytesIn('bytes', bytes, 2 * group.Scalar.length))),
  });
}

/** Gives the same calls, with noble's classes of error. */
const translating = <Calls extends object>(calls: Calls): Calls =>
  Object.freeze(
    Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [name, (...given: unknown[]) => translated(() => call(...given))]),
    ),
  ) as Calls;

export const nobleOprf = (group: OprfGroup, name: string): OPRF =>
  Object.freeze<OPRF>({
    name,
    oprf: translating(oprf(group)),
    voprf: translating(voprf(group)),
    poprf: (info) => translating(translated(() => poprf(group, info))),
  });
