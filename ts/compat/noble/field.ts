/** `Point.Fp` and `Point.Fn`: enough to read a curve's constants, and to turn bytes into a scalar and back. */
import { bigintToBytes, bytesToBigint } from '../../core.ts';
import { rangeError } from '../errors.ts';
import { fromBigEndian, toBigEndian } from '../numbers.ts';
import { bigintIn, bytesIn } from './arguments.ts';
import type { Field } from './types.ts';

export function fieldOf(ORDER: bigint, BITS: number, isLE: boolean): Field {
  const BYTES = Math.ceil(BITS / 8);
  const isValid = (value: bigint): boolean => bigintIn('value', value) >= 0n && value < ORDER;

  function below(value: bigint, limit: bigint): bigint {
    if (value >= 0n && value < limit) return value;
    throw rangeError('INVALID_ARGUMENT', "value must be at least 0 and below the field's order; reduce it first");
  }

  return Object.freeze<Field>({
    ORDER,
    BITS,
    BYTES,
    isLE,
    isValid,
    isValidNot0: (value) => isValid(value) && value !== 0n,
    fromBytes: (bytes) => below((isLE ? bytesToBigint : fromBigEndian)(bytesIn('bytes', bytes, BYTES)), ORDER),
    toBytes: (value) =>
      (isLE ? bigintToBytes : toBigEndian)(
        below(Number.isSafeInteger(value) ? BigInt(value) : bigintIn('value', value), 1n << BigInt(8 * BYTES)),
        BYTES,
      ),
  });
}
