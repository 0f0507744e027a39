/** `Point.Fp` and `Point.Fn`. */
import { bigintToBytes, bytesToBigint, fromBigEndian, toBigEndian } from '../../core.ts';
import { rangeError } from '../errors.ts';
import { bigintIn, booleanIn, bytesIn } from './arguments.ts';
import { arithmeticMod } from './arithmetic.ts';
import type { Bytes, Field } from './types.ts';

export function fieldOf(ORDER: bigint, BITS: number, isLE: boolean): Field {
  const BYTES = Math.ceil(BITS / 8);
  const capacity = 1n << BigInt(8 * BYTES);
  const isValid = (value: bigint): boolean => bigintIn('value', value) >= 0n && value < ORDER;

  function below(value: bigint, limit: bigint): bigint {
    if (value >= 0n && value < limit) return value;
    throw rangeError('INVALID_ARGUMENT', "value must be at least 0 and below the field's order; reduce it first");
  }

  return Object.freeze<Field>({
    ...arithmeticMod(ORDER),
    ORDER,
    BITS,
    BYTES,
    isLE,
    isValid,
    isValidNot0: (value) => isValid(value) && value !== 0n,
    fromBytes(bytes, skipValidation) {
      const isUnchecked = booleanIn('skipValidation', skipValidation, false);
      const value = (isLE ? bytesToBigint : fromBigEndian)(bytesIn('bytes', bytes, BYTES));
      return isUnchecked ? value : below(value, ORDER);
    },
    toBytes(given) {
      const value = Number.isSafeInteger(given) ? BigInt(given) : bigintIn('value', given);
      return (isLE ? bigintToBytes : toBigEndian)(below(value, capacity), BYTES) as Bytes;
    },
  });
}
