/** The integers modulo any odd prime, written as SEC 1 writes them. */
import { bitLength, modularPower } from '../../../native/generator/integers.ts';
import { toBigEndian } from '../bytes.ts';
import { primeField } from './field.ts';

export function sec1Field(p: bigint) {
  const bits = bitLength(p);
  const size = Math.ceil(bits / 8);
  const { reduce: mod, div: divide } = primeField(p);
  const isSquare = (value: bigint) => modularPower(value, p >> 1n, p) !== p - 1n;

  /** Cipolla's algorithm, which is the same for every p: a power in the field with √d adjoined. */
  function squareRoot(square: bigint): bigint | undefined {
    if (square === 0n) return 0n;
    if (!isSquare(square)) return undefined;
    let t = 0n;
    while (isSquare(mod(t * t - square))) t++;
    const d = mod(t * t - square);
    let [re, im] = [1n, 0n];
    for (const bit of ((p + 1n) >> 1n).toString(2)) {
      [re, im] = [(re * re + ((im * im) % p) * d) % p, (2n * re * im) % p];
      if (bit === '1') [re, im] = [(re * t + im * d) % p, (re + im * t) % p];
    }
    return re;
  }

  return {
    bits,
    size,
    /** The least number too long for `size` bytes. */
    limit: 1n << BigInt(8 * size),
    mod,
    divide,
    invert: (value: bigint) => divide(1n, value),
    squareRoot,
    toBytes: (value: bigint) => toBigEndian(value, size),
  };
}
