/** What every curve has, whatever its form. */
import type { Description } from '../call/context.ts';
import { named } from '../call/define.ts';
import { scalarCalls } from '../group/scalar.ts';
import { ecdh } from '../scheme/ecdh/calls.ts';
import { type Keys, keyCalls } from '../scheme/keys.ts';
import type { SignatureCalls } from '../scheme/signing.ts';
import type { Curve } from '../types.ts';

export function commonMembers<Params>(
  { id, status, params }: Description<Params>,
  keys: Keys,
  lengths: Omit<Curve['lengths'], 'secretKey'>,
): Omit<Curve, 'form' | 'params' | 'Point' | keyof SignatureCalls> & { params: Params } {
  for (const value of [params, ...Object.values(params as object)]) Object.freeze(value);
  return {
    id,
    status,
    params,
    lengths: Object.freeze({ secretKey: keys.context.scalarBytes, ...lengths }),
    ...keyCalls(keys),
    ...named('deriveSecret', ecdh(keys, lengths.sharedSecret)),
    Scalar: scalarCalls(keys.context),
  };
}
