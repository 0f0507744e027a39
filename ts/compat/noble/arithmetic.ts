/** The arithmetic of `Point.Fp` and `Point.Fn`: on BigInt, and so in variable time. */
import { rangeError } from '../errors.ts';
import { booleanIn } from './arguments.ts';
import type { Arithmetic } from './types.ts';

/** `order` is prime. */
export function arithmeticMod(order: bigint): Arithmetic {
  const create = (a: bigint): bigint => ((a % order) + order) % order;
  const mul = (a: bigint, b: bigint): bigint => create(a * b);

  function pow(base: bigint, power: bigint): bigint {
    if (power < 0n) throw rangeError('INVALID_ARGUMENT', 'power must not be negative; invert the base');
    return [...power.toString(2)].reduce((result, bit) => mul(result * result, bit === '1' ? base : 1n), 1n);
  }

  function inv(a: bigint): bigint {
    let [remainder, next, factor, nextFactor] = [order, create(a), 0n, 1n];
    if (next === 0n) throw rangeError('INVALID_ARGUMENT', '0 has no inverse; test is0 first');
    while (next > 0n) {
      const quotient = remainder / next;
      [remainder, next, factor, nextFactor] = [
        next,
        remainder - quotient * next,
        nextFactor,
        factor - quotient * nextFactor,
      ];
    }
    return create(factor);
  }

  const isSquare = (a: bigint): boolean => pow(a, order >> 1n) <= 1n;

  /** Tonelli and Shanks's method: root² is always a times `error`, whose order halves in each round. */
  function sqrt(a: bigint): bigint {
    if (!isSquare(a)) throw rangeError('INVALID_ARGUMENT', 'the value has no square root');
    const evenPart = (order - 1n) & (1n - order);
    const oddPart = (order - 1n) / evenPart;
    let nonSquare = order - 1n;
    while (isSquare(nonSquare)) nonSquare--;
    let [root, error, unity] = [pow(a, (oddPart + 1n) / 2n), pow(a, oddPart), pow(nonSquare, oddPart)];
    for (let power = evenPart / 4n; power > 0n; power /= 2n, unity = mul(unity, unity))
      if (pow(error, power) > 1n) [root, error] = [mul(root, unity), mul(error, unity * unity)];
    return root;
  }

  return {
    ZERO: 0n,
    ONE: 1n,
    create,
    is0: (a) => a === 0n,
    isOdd: (a) => (a & 1n) === 1n,
    eql: (a, b) => a === b,
    neg: (a) => create(-a),
    add: (a, b) => create(a + b),
    sub: (a, b) => create(a - b),
    mul,
    sqr: (a) => mul(a, a),
    pow,
    inv,
    div: (a, b) => mul(a, inv(b)),
    sqrt,
    addN: (a, b) => a + b,
    subN: (a, b) => a - b,
    mulN: (a, b) => a * b,
    sqrN: (a) => a * a,
    invertBatch: (list) => list.map((a) => (a === 0n ? a : inv(a))),
    cmov: (a, b, isSecond) => (booleanIn('condition', isSecond ?? null, false) ? b : a),
  };
}
