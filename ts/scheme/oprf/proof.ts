/** Proofs that B = kG and that each D[i] = k C[i], for one secret k (RFC 9497, section 2.2). */
import { CurveError, checkBytes, copyOf, lengthOf, sameBytes } from '../../core.ts';
import type { Bytes } from '../../types.ts';
import type { Element } from '../hashing/prime-group.ts';
import { digestOf, utf8 } from '../hashing/suite.ts';
import { type Keep, type OprfContext, transcript } from './context.ts';

/** Elements, with their encodings. */
export interface Encoded {
  readonly elements: Element[];
  readonly bytes: Bytes[];
}

/** All of it is public. */
export interface Statement {
  readonly B: Element;
  readonly C: Encoded;
  readonly D: Encoded;
}

/** They fold the lists into one pair: M from C, and Z from D. */
function weightsOf(context: OprfContext, key: Uint8Array, { C, D }: Statement): Uint8Array[] {
  const seed = digestOf(context.group, transcript(key, utf8(`Seed-${context.name}`)));
  return C.bytes.map((bytes, i) => context.hashToScalar(transcript(seed, i, bytes, D.bytes[i], 'Composite')));
}

const challengeOf = (context: OprfContext, key: Uint8Array, elements: Element[]): Uint8Array =>
  context.hashToScalar(transcript(key, ...context.group.encodeEach(elements), 'Challenge'));

export function prove(context: OprfContext, k: Uint8Array, statement: Statement, rng: unknown, keep: Keep): Bytes {
  const { Point, Scalar } = context.group;
  const key = statement.B.toBytes();
  const M = Point.msm(statement.C.elements, weightsOf(context, key, statement));
  const r = keep(context.randomScalar(rng));
  const [Z, t3] = Point.multiplyEach([M, M], [k, r]);
  const c = challengeOf(context, key, [M, Z, Point.BASE.multiply(r), t3]);
  return Uint8Array.of(...c, ...Scalar.subtract(r, keep(Scalar.multiply(c, k))));
}

function holds(context: OprfContext, statement: Statement, given: Uint8Array): boolean {
  const { Point, Scalar } = context.group;
  if (lengthOf(given) !== 2 * Scalar.length) return false;
  const proof = copyOf('proof', given);
  const [c, s] = [proof.subarray(0, Scalar.length), proof.subarray(Scalar.length)];
  if (!Scalar.isValid(c) || !Scalar.isValid(s)) return false;
  const { B, C, D } = statement;
  const key = B.toBytes();
  const weights = weightsOf(context, key, statement);
  const [M, Z] = [C, D].map(({ elements }) => Point.msm(elements, weights));
  const elements = [M, Z, Point.msm([Point.BASE, B], [s, c]), Point.msm([M, Z], [s, c])];
  return !elements.some((element) => element.is0()) && sameBytes(c, challengeOf(context, key, elements));
}

export function checkProof(context: OprfContext, statement: Statement, proof: unknown): void {
  if (holds(context, statement, checkBytes('proof', proof))) return;
  const advice = "discard the answer, and check the server's key, any info, and the order of the items";
  throw new CurveError('INVALID_SIGNATURE', `proof does not show that the server used its key; ${advice}`);
}
