/** One mode of RFC 9497 on one group: its arguments, its hashes, and its keys. */
import {
  badArgument,
  CurveError,
  checkAtMost,
  checkBytes,
  checkSized,
  copyOf,
  lengthOf,
  orThrow,
  wrongType,
} from '../../core.ts';
import type { Bytes } from '../../types.ts';
import { type Element, type PrimeGroup, primeGroups } from '../hashing/prime-group.ts';
import { digestOf, utf8 } from '../hashing/suite.ts';
import type { Blinded, OprfKeys } from './types.ts';

/** A length, or an index, is hashed in two bytes. */
export const MOST_IN_TWO_BYTES = 0xffff;
const SEED_BYTES = 32;
const GROUPS = 'p256, p384, p521, ristretto255 or decaf448';

/** Bytes follow their length. A number takes two bytes, and a string is as it is. */
export function transcript(...parts: (Uint8Array | number | string)[]): Uint8Array {
  const twoBytes = (value: number): Uint8Array => Uint8Array.of(value >> 8, value);
  const pieces = parts.flatMap((part) =>
    typeof part === 'object' ? [twoBytes(part.length), part] : typeof part === 'number' ? twoBytes(part) : utf8(part),
  );
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let position = 0;
  for (const piece of pieces) {
    bytes.set(piece, position);
    position += piece.length;
  }
  return bytes;
}

/** Notes a secret array, which is wiped when its call ends. */
export type Keep = (secret: Uint8Array) => Uint8Array;

export function wipingAfter<T>(call: (keep: Keep) => T): T {
  const secrets: Uint8Array[] = [];
  try {
    return call((secret) => secrets[secrets.push(secret) - 1]);
  } finally {
    for (const secret of secrets) secret.fill(0);
  }
}

/** Gives a private copy of an input or an info. */
export const readInput = (name: string, value: unknown): Uint8Array =>
  copyOf(name, checkAtMost(name, value, MOST_IN_TWO_BYTES));

function primeGroupOf(group: unknown): PrimeGroup {
  if (!primeGroups.has(group as object))
    throw wrongType('group', GROUPS, group, 'import it from curvelanes/group/<id>, in the same copy of this library');
  const prime = primeGroups.get(group as object);
  if (prime?.suite.oprf) return prime;
  throw new CurveError('UNSUPPORTED_CURVE', `RFC 9497 has no suite on this group; use ${GROUPS}`);
}

export class OprfContext {
  readonly group: PrimeGroup;
  /** The RFC's contextString. */
  readonly name: string;

  constructor(group: unknown, mode: 0 | 1 | 2) {
    this.group = primeGroupOf(group);
    this.name = `OPRFV1-${String.fromCharCode(mode)}-${this.group.suite.oprf}`;
  }

  hashToScalar(message: Uint8Array, label = 'HashToScalar-'): Bytes {
    return this.group.hashToScalar(message, { dst: label + this.name });
  }

  /** Notes a secret element, which this call has just hashed or multiplied and which nothing else holds. */
  keepElement(element: Element, keep: Keep): Element {
    keep(this.group.points.heldBy(element).bytes);
    return element;
  }

  hashToGroup(input: Uint8Array, keep: Keep): Element {
    const element = this.keepElement(this.group.hashToCurve(input, { dst: `HashToGroup-${this.name}` }), keep);
    if (element.is0()) throw badArgument('input hashes to the identity; use another input');
    return element;
  }

  /** Gives the function's output: the hash of the input, any info, and the encoded element. */
  output(keep: Keep, ...parts: Uint8Array[]): Bytes {
    return digestOf(this.group, keep(transcript(...parts, 'Finalize')));
  }

  /** Gives a private copy of a scalar that is not zero. */
  readScalar(name: 'secretKey' | 'blind', value: unknown, keep: Keep): Uint8Array {
    const { Scalar } = this.group;
    const bytes = checkBytes(name, value);
    const scalar = lengthOf(bytes) === Scalar.length ? keep(copyOf(name, bytes)) : undefined;
    if (scalar && Scalar.isValid(scalar) && !Scalar.isZero(scalar)) return scalar;
    const advice = `${name} must be ${Scalar.length} bytes, from 1 to r - 1; pass it as`;
    if (name === 'blind') throw badArgument(`${advice} blind gave it`);
    throw new CurveError('INVALID_SECRET_KEY', `${advice} generateKeyPair gave it`);
  }

  /** Gives each element, or `null` for bytes that encode none, or the identity. */
  decodeEach(list: readonly Uint8Array[]): (Element | null)[] {
    // No identity of SEC 1 gets this far, and those of RFC 9496 are all zeros. A copy cannot change between the two tests.
    const copies = list.map((bytes) =>
      lengthOf(bytes) > 1 + this.group.context.fieldBytes ? new Uint8Array(1) : copyOf('an element', bytes),
    );
    return this.group.decodeEach(copies).map((element, i) => (copies[i].some(Boolean) ? element : null));
  }

  /** `nameOf` names a bad one by its index. */
  readElements(values: readonly unknown[], nameOf: (index: number) => string): Element[] {
    return this.decodeEach(values.map((value, i) => checkBytes(nameOf(i), value))).map((element, i) => {
      if (element) return element;
      const expected = `an element of ${this.group.context.id} other than the identity, in its shortest encoding`;
      throw new CurveError('INVALID_PUBLIC_KEY', `${nameOf(i)} must be ${expected}; check where it came from`);
    });
  }

  readElement(name: string, value: unknown): Element {
    return this.readElements([value], () => name)[0];
  }

  /** Gives a scalar from 1 to r - 1. An `rng` is read as noble reads it. */
  randomScalar(rng: unknown): Bytes {
    const { Scalar, seeds } = this.group;
    if (rng === undefined) return Scalar.random();
    if (typeof rng !== 'function') throw wrongType('rng', 'a function', rng, 'leave it out');
    const expected = Math.ceil(1.5 * Scalar.length);
    const seed = checkSized("rng's result", rng(expected), expected);
    return orThrow(seeds.run('keyFromSeed', [seed], seeds.options(0, Scalar.length)));
  }

  readonly blind = (input: unknown, rng?: unknown): Blinded =>
    wipingAfter((keep) => {
      const element = this.hashToGroup(keep(readInput('input', input)), keep);
      const blind = this.randomScalar(rng);
      return { blind, blinded: element.multiply(blind).toBytes() };
    });

  /** `multiplierOf` gives what the server multiplies by, from its key. */
  keyCalls(multiplierOf: (key: Uint8Array, keep: Keep) => Uint8Array, ...info: Uint8Array[]): OprfKeys {
    const { Point, Scalar } = this.group;
    const pairOf = (secretKey: Bytes) => ({ secretKey, publicKey: Point.BASE.multiply(secretKey).toBytes() });
    return {
      generateKeyPair: () => pairOf(Scalar.random()),
      deriveKeyPair: (seed, keyInfo) =>
        wipingAfter((keep) => {
          checkSized('seed', seed, SEED_BYTES);
          const framed = transcript(readInput('keyInfo', keyInfo));
          const message = keep(new Uint8Array(SEED_BYTES + framed.length + 1));
          message.set(seed);
          message.set(framed, SEED_BYTES);
          for (let counter = 0; counter < 256; counter++) {
            const secretKey = this.hashToScalar(message.fill(counter, -1), 'DeriveKeyPair');
            if (!Scalar.isZero(secretKey)) return pairOf(secretKey);
          }
          throw badArgument('seed and keyInfo give no key; use another seed');
        }),
      evaluate: (secretKey, given) =>
        wipingAfter((keep) => {
          const input = keep(readInput('input', given));
          const multiplier = multiplierOf(this.readScalar('secretKey', secretKey, keep), keep);
          const product = this.keepElement(this.hashToGroup(input, keep).multiply(multiplier), keep);
          return this.output(keep, input, ...info, keep(product.toBytes()));
        }),
    };
  }
}
