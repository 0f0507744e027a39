/** The keys of SEC 1, and with `xOnly` those of BIP 340. */
import { bitsOf } from '../../native/abi/descriptor.ts';
import { STATUS } from '../../native/abi/frame.ts';
import { ENCODING } from '../../native/abi/operations/keys.ts';
import { lengthOf } from '../bytes.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow, wrongLength } from '../call/results.ts';
import { CurveError } from '../errors.ts';
import { isNonzeroScalar } from '../group/scalar.ts';
import { badPoint, decode, encode, encodedFields, giving } from '../group/sec1.ts';
import { BYTES } from '../runtime/records.ts';
import type { Keys } from './keys.ts';
import { secretParts } from './prepared-keys.ts';

export function weierstrassKeys(context: CurveContext, owner = context.id, xOnly?: { badPublicKey: string }): Keys {
  const usual = xOnly ? 'xOnly' : 'compressed';
  const { scalarBytes } = context;
  const uncompressed = giving(context, 'uncompressed');
  const badPublicKey = xOnly?.badPublicKey ?? badPoint(context, 'publicKey');
  const keys: Keys = {
    context,
    owner,
    encodings: [giving(context, usual), xOnly ? undefined : uncompressed],
    secretKeyBits: bitsOf(context.params.r),
    isSecretKey: (bytes) => isNonzeroScalar(context, bytes),
    // The kernel reads a missing field as zeros, which are no key. So a key of the wrong length is left out.
    secretField(key, alone) {
      const { secretKey } = secretParts(owner, key);
      const length = lengthOf(secretKey);
      if (length === scalarBytes) return secretKey;
      if (!alone) return undefined;
      const lacksZeros = length < scalarBytes && length >= scalarBytes - 2;
      throw wrongLength('secretKey', scalarBytes, length, lacksZeros ? 'pad it with leading zeros' : undefined);
    },
    signingFields(key, alone) {
      const { expanded } = secretParts(owner, key);
      return [keys.secretField(key, alone), expanded, expanded && BYTES[1]];
    },
    publicFields: ({ publicKey, decoded }) =>
      decoded ? [decoded, BYTES[ENCODING.prepared]] : encodedFields(context, publicKey, usual),
    expand(secretKey) {
      const row = [keys.secretField(secretKey, true)];
      const expanded = keys.orThrow(context.run('weierstrassPublicKey', row, uncompressed));
      return { expanded, publicKey: encode(expanded.subarray(1), usual) };
    },
    decode: (bytes, options = uncompressed) => decode(context, bytes, options, usual),
    encode: (decoded) => encode(decoded.subarray(1), usual),
    orThrow(result) {
      if (result !== STATUS.badSecretKey) return orThrow(result, badPublicKey);
      const expected = `${scalarBytes} big-endian bytes, from 1 to r - 1`;
      throw new CurveError('INVALID_SECRET_KEY', `secretKey must be ${expected}; check where it came from`);
    },
  };
  return keys;
}
