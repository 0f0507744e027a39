/**
 * F_p and F_p[i] on BigInt. Sums and differences are left unreduced, and products may be negative: `reduce` gives the
 * canonical form. As a number, an element of F_p[i] has its real part in the low 128 bits.
 */
import { remembered } from '../remembered.ts';

export function primeField(p: bigint) {
  const reduce = (a: bigint) => ((a % p) + p) % p;

  const power = remembered(`power mod ${p}`, (a, exponent) => {
    let result = 1n;
    for (const bit of exponent.toString(2)) result = (bit === '1' ? result * result * a : result * result) % p;
    return [reduce(result)];
  });
  const pow = (a: bigint, exponent: bigint) => power(a, exponent)[0];

  function invert(a: bigint): bigint {
    let [r0, r1, t0, t1] = [p, reduce(a), 0n, 1n];
    if (r1 === 0n) throw new RangeError('0 has no inverse');
    while (r1 !== 0n) {
      const quotient = r0 / r1;
      [r0, r1, t0, t1] = [r1, r0 - quotient * r1, t1, t0 - quotient * t1];
    }
    return reduce(t0);
  }

  /** For p = 3 mod 4 or 5 mod 8. Undefined if there is none. */
  function sqrt(a: bigint): bigint | undefined {
    const isRoot = (x: bigint) => (x * x - a) % p === 0n;
    const guess = pow(a, p % 4n === 3n ? (p + 1n) / 4n : (p + 3n) / 8n);
    if (isRoot(guess)) return guess;
    return p % 4n === 3n ? undefined : [reduce(guess * pow(2n, (p - 1n) / 4n))].find(isRoot);
  }

  return {
    /** The place of each coordinate in an element's number. */
    places: [1n],
    zero: 0n,
    one: 1n,
    add: (a: bigint, b: bigint) => a + b,
    sub: (a: bigint, b: bigint) => a - b,
    mul: (a: bigint, b: bigint) => (a * b) % p,
    div: (a: bigint, b: bigint) => reduce(a * invert(b)),
    isZero: (a: bigint) => a % p === 0n,
    reduce,
    sqrt,
    signOf: (a: bigint) => reduce(a) & 1n,
    toNumber: reduce,
    fromNumber: reduce,
  };
}

type Pair = readonly [re: bigint, im: bigint];

/** For p = 3 mod 4, below 2^128. */
export function quadraticField(p: bigint) {
  const Fp = primeField(p);
  const IMAGINARY = 1n << 128n;
  const reduce = ([re, im]: Pair): Pair => [Fp.reduce(re), Fp.reduce(im)];
  const mul = ([a, b]: Pair, [c, d]: Pair): Pair => [(a * c - b * d) % p, (a * d + b * c) % p];
  const norm = ([re, im]: Pair) => re * re + im * im;

  /** The root x + yi has x^2 = (re + n) / 2, for one of the two roots n of the norm. */
  function sqrt([re, im]: Pair): Pair | undefined {
    const n = Fp.sqrt(norm([re, im]));
    if (n === undefined) return undefined;
    const x = Fp.sqrt(Fp.div(re + n, 2n)) || Fp.sqrt(Fp.div(re - n, 2n));
    return x ? [x, Fp.div(im, 2n * x)] : [0n, Fp.sqrt(-re)];
  }

  return {
    places: [1n, IMAGINARY],
    zero: [0n, 0n],
    one: [1n, 0n],
    add: ([a, b]: Pair, [c, d]: Pair): Pair => [a + c, b + d],
    sub: ([a, b]: Pair, [c, d]: Pair): Pair => [a - c, b - d],
    mul,
    div: (a: Pair, b: Pair) => reduce(mul(mul(a, [b[0], -b[1]]), [Fp.div(1n, norm(b)), 0n])),
    isZero: (a: Pair) => a.every(Fp.isZero),
    reduce,
    sqrt,
    signOf: ([re, im]: Pair) => Fp.signOf(Fp.isZero(re) ? im : re),
    toNumber: ([re, im]: Pair) => Fp.reduce(re) + IMAGINARY * Fp.reduce(im),
    fromNumber: (number: bigint) => reduce([number % IMAGINARY, number / IMAGINARY]),
  };
}
