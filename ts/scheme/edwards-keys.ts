/** The keys of RFC 8032 and RFC 7748, and their like on the other Edwards and Montgomery curves. */
import type { CurveContext } from '../call/context.ts';
import { orThrow, wrongLength } from '../call/results.ts';
import { BYTES, type WrongLength } from '../runtime/records.ts';
import type { Keys } from './keys.ts';
import { ordinarySecret, secretParts } from './prepared-keys.ts';

export function edwardsKeys(context: CurveContext, form: 'edwards' | 'montgomery', secretKeyBits?: number): Keys {
  const { id, scalarBytes } = context;
  const badPublicKey =
    form === 'edwards'
      ? 'publicKey must be the canonical encoding of a point that is not of small order; check where it came from'
      : 'publicKey must not be a point of small order, whose shared secret anyone knows; refuse this peer';
  return {
    context,
    owner: id,
    encodings: [context.options()],
    secretKeyBits,
    secretField: (key) => ordinarySecret(id, key, scalarBytes),
    signingFields(key) {
      const { secretKey, expanded } = secretParts(id, key);
      return expanded ? [undefined, expanded, BYTES[1]] : [secretKey, undefined, undefined];
    },
    publicFields: ({ publicKey, decoded }) =>
      form === 'edwards' ? [publicKey, decoded, decoded && BYTES[1]] : [publicKey],
    expand(secretKey) {
      const output = orThrow(context.run(`${form}PrepareSecret`, [secretKey]));
      return { expanded: output.subarray(0, -scalarBytes), publicKey: output.slice(-scalarBytes) };
    },
    decode: (bytes, options) => context.run(`${form}PreparePublic`, [bytes], options),
    orThrow(result) {
      const { field, actual } = result as Partial<WrongLength>;
      if (field !== 'publicKey' || actual !== scalarBytes + 1) return orThrow(result, badPublicKey);
      throw wrongLength(field, scalarBytes, actual, "drop a first byte such as Signal's 05, or else check its curve");
    },
  };
}
