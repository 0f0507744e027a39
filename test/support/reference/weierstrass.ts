/** The group of y² = x³ + ax + b and its SEC 1 encodings, in BigInt. The identity is null; a refusal is undefined. */
import { concat, fromBigEndian } from '../bytes.ts';
import { remembered } from '../remembered.ts';
import { sec1Field } from './sec1-field.ts';

export type Affine = { readonly x: bigint; readonly y: bigint };
export type Point = Affine | null;
export type Parameters = Record<'p' | 'a' | 'b' | 'r' | 'h', bigint> & { generator: Affine };
export type WeierstrassGroup = ReturnType<typeof weierstrassGroup>;

type Jacobian = [X: bigint, Y: bigint, Z: bigint];

export function weierstrassGroup({ p, a, b, r, h, generator }: Parameters) {
  const [Fp, Fr] = [p, r].map(sec1Field);
  const G = { x: generator.x, y: generator.y };
  const remember = (name: string, compute) => remembered([name, p, a, b, r, G.x, G.y].join(), compute);
  const ySquared = (x: bigint) => Fp.mod(x ** 3n + a * x + b);

  // Jacobian coordinates keep their signs, and Z = 0 is the identity.
  function double([X, Y, Z]: Jacobian): Jacobian {
    const [YY, ZZ] = [(Y * Y) % p, (Z * Z) % p];
    const [S, M] = [(4n * X * YY) % p, (3n * X * X + a * ((ZZ * ZZ) % p)) % p];
    const X3 = (M * M - 2n * S) % p;
    return [X3, (M * (S - X3) - 8n * YY * YY) % p, (2n * Y * Z) % p];
  }

  function addAffine([X, Y, Z]: Jacobian, { x, y }: Affine): Jacobian {
    if (Z === 0n) return [x, y, 1n];
    const ZZ = (Z * Z) % p;
    const [H, R] = [(x * ZZ - X) % p, (y * ((ZZ * Z) % p) - Y) % p];
    if (H === 0n && R === 0n) return double([X, Y, Z]);
    const HH = (H * H) % p;
    const [HHH, V] = [(HH * H) % p, (X * HH) % p];
    const X3 = (R * R - HHH - 2n * V) % p;
    return [X3, (R * (V - X3) - Y * HHH) % p, (Z * H) % p];
  }

  function normalise([X, Y, Z]: Jacobian): bigint[] {
    if (Z === 0n) return [];
    const inverse = Fp.invert(Z);
    return [Fp.mod(X * inverse ** 2n), Fp.mod(Y * inverse ** 3n)];
  }

  const pointOf = ([x, y]: bigint[]): Point => (x === undefined ? null : { x, y });
  const negate = (P: Point): Point => P && { x: P.x, y: Fp.mod(-P.y) };
  const add = (P: Point, Q: Point): Point => (P && Q ? pointOf(normalise(addAffine([P.x, P.y, 1n], Q))) : (P ?? Q));

  const multiple = remember('multiple', (k, x, y) => {
    let sum: Jacobian = [1n, 1n, 0n];
    for (const bit of k.toString(2)) sum = bit === '1' ? addAffine(double(sum), { x, y }) : double(sum);
    return normalise(sum);
  });

  /** Adds or subtracts each [2^i]G, as k's non-adjacent form says. */
  const powersOfTwo = [G];
  const baseMultiple = remember('base multiple', (k) => {
    let sum: Jacobian = [1n, 1n, 0n];
    for (let i = 0, rest = k; rest > 0n; i++, rest >>= 1n) {
      powersOfTwo[i] ??= add(powersOfTwo[i - 1], powersOfTwo[i - 1]);
      const digit = rest & 1n && 2n - (rest & 3n);
      if (digit) sum = addAffine(sum, digit > 0n ? powersOfTwo[i] : negate(powersOfTwo[i]));
      rest -= digit;
    }
    return normalise(sum);
  });

  /** For a point of any order, and any k ≥ 0. */
  const multiply = (k: bigint, P: Point): Point => P && pointOf(multiple(k, P.x, P.y));
  const inSubgroup = (P: Point) => h === 1n || multiply(r, P) === null;

  const roots = remember('root', (square) => [Fp.squareRoot(square)].filter((root) => root !== undefined));

  /** The point of any order with this x and this parity of y. */
  function lift(x: bigint, parity = 0n): Affine | undefined {
    const y =
      x < p
        ? roots(ySquared(x))
            .flatMap((y) => [y, Fp.mod(-y)])
            .find((y) => y % 2n === parity)
        : undefined;
    return y === undefined ? undefined : { x, y };
  }

  /** Writes whatever it is given, be it off the curve or unreduced. */
  const encode = ({ x, y }: Affine, compressed = true): Uint8Array =>
    compressed
      ? concat(Uint8Array.of(2 + Number(y & 1n)), Fp.toBytes(x))
      : concat(Uint8Array.of(4), Fp.toBytes(x), Fp.toBytes(y));

  /** Gives only points of order r. */
  function decode(bytes: Uint8Array): Affine | undefined {
    const [tag, length] = [bytes[0], bytes.length - 1];
    const [x, y] = [bytes.subarray(1, 1 + Fp.size), bytes.subarray(1 + Fp.size)].map(fromBigEndian);
    let P: Affine | undefined;
    if ((tag === 2 || tag === 3) && length === Fp.size) P = lift(x, BigInt(tag - 2));
    if (tag === 4 && length === 2 * Fp.size && x < p && y < p && (y * y) % p === ySquared(x)) P = { x, y };
    return P && inSubgroup(P) ? P : undefined;
  }

  return {
    ...{ p, a, b, r, h, G, Fp, Fr },
    ...{ remember, ySquared, negate, add, multiply, inSubgroup, lift, encode, decode },
    /** Bytes in half a signature. */
    size: Fr.size,
    base: (k: bigint): Point => pointOf(baseMultiple(Fr.mod(k))),
  };
}
