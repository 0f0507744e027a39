/** The arithmetic of `Point.Fp` and `Point.Fn`: on BigInt, and so in variable time. */
import { bitsOf } from '../../core.ts';
import { rangeError } from '../errors.ts';
import { booleanIn } from './arguments.ts';
import type { Arithmetic } from './types.ts';

/** The leading bits of a remainder that Lehmer's method works on. Every sum and quotient of them is exact in a number. */
const LEADING_BITS = 48;

/** Gives as many of Euclid's steps on u > v > 0 as their leading bits settle, as one matrix (Knuth, algorithm 4.5.2 L). */
function euclidSteps(u: bigint, v: bigint): bigint[] {
  const shift = BigInt(Math.max(0, Math.ceil(Math.log2(Number(u))) - LEADING_BITS));
  let [x, y, A, B, C, D] = [Number(u >> shift), Number(v >> shift), 1, 0, 0, 1];
  while (y + C > 0 && y + D > 0) {
    const q = Math.floor((x + A) / (y + C));
    if (q !== Math.floor((x + B) / (y + D))) break;
    [x, y, A, B, C, D] = [y, x - q * y, C, D, A - q * C, B - q * D];
  }
  return B === 0 ? [0n, 1n, 1n, -(u / v)] : [A, B, C, D].map(BigInt);
}

/** The most bits of an exponent that one multiplication takes. */
const WINDOW = 5;

/** `order` is prime. */
export function arithmeticMod(order: bigint): Arithmetic {
  function create(a: bigint): bigint {
    const remainder = a % order;
    return remainder < 0n ? remainder + order : remainder;
  }

  // Where the order is just below a power of two, two folds cost less than the division that they save.
  const width = BigInt(bitsOf(order));
  const [mask, gap] = [(1n << width) - 1n, (1n << width) - order];
  const fold = (a: bigint): bigint => (a & mask) + (a >> width) * gap;
  const isFolded = gap * gap < order;
  const folded = (a: bigint): bigint => (isFolded ? fold(fold(a)) : a);
  const mul = (a: bigint, b: bigint): bigint => create(folded(a * b));

  function squared(a: bigint, times: number): bigint {
    let result = a;
    for (let i = 0; i < times; i++) result = folded(result * result) % order;
    return result;
  }

  /** Raises the base to a power that is `count` ones, as a root's exponent often begins. */
  function onesPower(base: bigint, count: number): bigint {
    if (count < 2) return count === 0 ? 1n : create(base);
    const half = onesPower(base, count >> 1);
    const even = mul(squared(half, count >> 1), half);
    return count % 2 === 0 ? even : mul(mul(even, even), base);
  }

  /** After the leading ones comes a sliding window, whose odd powers are made as they are needed. */
  function pow(base: bigint, power: bigint): bigint {
    if (power < 0n) throw rangeError('INVALID_ARGUMENT', 'power must not be negative; invert the base');
    const bits = power.toString(2);
    const oddPowers = [base];
    let done = `${bits}0`.indexOf('0');
    let [result, square] = [onesPower(base, done), 0n];
    for (let start = bits.indexOf('1', done); start >= 0; start = bits.indexOf('1', done)) {
      const end = bits.lastIndexOf('1', start + WINDOW - 1) + 1;
      let place = 0;
      for (let i = start; i < end - 1; i++) place = 2 * place + Number(bits[i] === '1');
      while (oddPowers.length <= place) {
        square ||= mul(base, base);
        oddPowers.push(mul(oddPowers[oddPowers.length - 1], square));
      }
      result = mul(squared(result, end - done), oddPowers[place]);
      done = end;
    }
    return squared(result, bits.length - done);
  }

  /** Each remainder is a times its factor, mod the order. */
  function inv(a: bigint): bigint {
    let [remainder, next, factor, nextFactor] = [order, create(a), 0n, 1n];
    if (next === 0n) throw rangeError('INVALID_ARGUMENT', '0 has no inverse; test is0 first');
    while (next > 0n) {
      const [A, B, C, D] = euclidSteps(remainder, next);
      [remainder, next] = [A * remainder + B * next, C * remainder + D * next];
      [factor, nextFactor] = [A * factor + B * nextFactor, C * factor + D * nextFactor];
    }
    return create(factor);
  }

  /** Montgomery's trick. Zeros stay as they are. */
  function invertBatch(list: readonly bigint[]): bigint[] {
    let product = 1n;
    const results = list.map((a) => {
      if (a === 0n) return a;
      const before = product;
      product = mul(product, a);
      return before;
    });
    let inverse = inv(product);
    for (let i = list.length - 1; i >= 0; i--) {
      if (list[i] === 0n) continue;
      results[i] = mul(results[i], inverse);
      inverse = mul(inverse, list[i]);
    }
    return results;
  }

  const evenPart = (order - 1n) & (1n - order);
  const oddPart = (order - 1n) / evenPart;
  /** An element whose order is `evenPart`. The first `sqrt` that needs it finds it. */
  let rootOfUnity: bigint | undefined;

  function findRootOfUnity(): bigint {
    let nonSquare = order - 1n;
    while (pow(nonSquare, order >> 1n) === 1n) nonSquare--;
    return pow(nonSquare, oddPart);
  }

  /** Tonelli and Shanks's method: root² is always a times `error`, whose order halves in each round. */
  function correctedRoot(a: bigint): bigint {
    rootOfUnity ??= findRootOfUnity();
    const shared = pow(a, oddPart >> 1n);
    let [root, unity] = [mul(shared, a), rootOfUnity];
    let error = mul(shared, root);
    for (let power = evenPart / 4n; power > 0n; power /= 2n, unity = mul(unity, unity))
      if (pow(error, power) > 1n) [root, error] = [mul(root, unity), mul(error, unity * unity)];
    return root;
  }

  function sqrt(a: bigint): bigint {
    const root = evenPart === 2n ? pow(a, (order + 1n) / 4n) : correctedRoot(a);
    if (mul(root, root) === create(a)) return root;
    throw rangeError('INVALID_ARGUMENT', 'the value has no square root');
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
    invertBatch,
    cmov: (a, b, isSecond) => (booleanIn('condition', isSecond ?? null, false) ? b : a),
  };
}
