/** The parts of a definition that every signature scheme has. */
import { FLAG, STATUS } from '../../native/abi/frame.ts';
import { checkBytes } from '../bytes.ts';
import { readOptions } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import type { Settings } from '../call/define.ts';
import { FRESH, type Hedge } from '../call/hedging.ts';
import { inObjects } from '../call/inputs.ts';
import { orNull } from '../call/results.ts';
import type { DigestPlan } from '../runtime/digest.ts';
import type { OperationName } from '../runtime/module.ts';
import { type RequestOptions, type Result, type Row, withKey } from '../runtime/records.ts';
import type { Curve } from '../types.ts';
import type { Keys } from './keys.ts';
import { publicParts } from './prepared-keys.ts';

/** Names that would look, on an item, as if they changed what is verified or signed. */
export const VERIFY_SETTINGS = ['ph', 'context', 'zip215', 'cofactored', 'prehash', 'hash', 'format', 'lowS'];
const SIGN_SETTINGS = /* @__PURE__ */ VERIFY_SETTINGS.concat('random', 'auxRand', 'extraEntropy');

const isTrue = (result: Result): boolean => result === true;

/** Gives the parts of a definition of `verify`. `own` names any settings that only this scheme has. */
export const verifying = (...own: string[]) => ({
  inputs: inObjects(['signature', 'message', 'publicKey'], [...VERIFY_SETTINGS, ...own]),
  value: isTrue,
  item: isTrue,
});

/** Gives the parts of a definition of `sign`, likewise. */
export const signing = (hedge?: Hedge, ...own: string[]) => ({
  inputs: inObjects(['message', 'secretKey'], [...SIGN_SETTINGS, ...own], hedge),
  item: orNull,
});

/** Gives the `settings` of a scheme whose only option is a single call's randomness. In a batch, each item brings its own. */
export const takingRandom =
  (name: string, request: RequestOptions) =>
  (options: unknown, alone: boolean): Settings => {
    const { [name]: random = FRESH } = readOptions(options, alone ? [name] : []);
    return { request, random };
  };

/** Gives the ABI's fields for one verification. */
export function verifyRow(keys: Keys, signature: Uint8Array | undefined, message: unknown, publicKey: unknown): Row {
  const parts = publicParts(keys.owner, publicKey);
  const key = keys.publicFields(parts);
  // A spread in the middle of a list costs more than all the checks of a call.
  const row = new Array<Uint8Array | undefined>(key.length + 2);
  row[0] = signature;
  for (let i = 0; i < key.length; i++) row[i + 1] = key[i];
  row[key.length + 1] = checkBytes('message', message);
  return withKey(row, parts.repeated);
}

/** Plans a digest of `length` bytes, by the request's hash or else the family's first, after what `begin` gives. */
export function digestPlan(keys: Keys, request: RequestOptions, length: number, begin?: OperationName): DigestPlan {
  const { hash = keys.context.module.source.shape.hash } = request;
  return { begin, hash, length, options: { ...request, flags: request.flags | FLAG.digest } };
}

/** Asks again while the kernel has no nonce, each time with one more in the operation's last field. */
export function withRetries(context: CurveContext, name: OperationName, first: Result, row: Row, ran: RequestOptions) {
  let result = first;
  for (let skipped = 1; skipped < 256 && result === STATUS.retry; skipped++) {
    const others = row.slice(0, context.module.layout(name).fields.length - 1);
    result = context.run(name, [...others, Uint8Array.of(skipped)], ran);
  }
  return result;
}

export type SignatureCalls = Pick<Curve, `${'sign' | 'verify'}${'' | 'Async' | 'Each' | 'EachAsync'}`>;
