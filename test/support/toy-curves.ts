/** Weierstrass curves small enough to list, with the chord-and-tangent law. The identity is null. */
import { range } from './bytes.ts';

const isPrime = (n: number): boolean => n > 1 && range(Math.floor(Math.sqrt(n)) - 1, 2).every((d) => n % d !== 0);

function toyCurve(p: number, a: number, b: number) {
  const mod = (x: number): number => ((x % p) + p) % p;
  const roots = range(p).map((): number[] => []);
  for (const y of range(p)) roots[mod(y * y)].push(y);
  const points = range(p).flatMap((x) => roots[mod(x * x * x + a * x + b)].map((y) => ({ x, y })));
  const inverses = [0, 1];
  for (const x of range(p - 2, 2)) inverses[x] = mod(-Math.floor(p / x) * inverses[p % x]);

  function add(P, Q) {
    if (!P || !Q) return P ?? Q;
    if (P.x === Q.x && mod(P.y + Q.y) === 0) return null;
    const slope = mod(
      P.x === Q.x ? mod(3 * P.x * P.x + a) * inverses[mod(2 * P.y)] : (Q.y - P.y) * inverses[mod(Q.x - P.x)],
    );
    const x = mod(slope * slope - P.x - Q.x);
    return { x, y: mod(slope * (P.x - x) - P.y) };
  }

  /** The identity, P, 2P, ..., up to P's order. */
  function multiples(P) {
    const all = [null];
    for (let next = P; next; next = add(next, P)) all.push(next);
    return all;
  }

  const negate = (P) => P && { x: P.x, y: mod(-P.y) };
  return { p, a: mod(a), b, points, order: points.length + 1, mod, inverses, add, negate, multiples };
}

/** The curve with the least b whose order is h times a prime. */
export function findToyCurve(p: number, a: number, h: number) {
  for (const b of range(p - 1, 1)) {
    if ((4 * a ** 3 + 27 * b * b) % p === 0) continue;
    const curve = toyCurve(p, a, b);
    if (curve.order % h === 0 && isPrime(curve.order / h)) return { ...curve, h, r: curve.order / h };
  }
  throw new Error(`no curve mod ${p} with a = ${a} has the cofactor ${h}`);
}
