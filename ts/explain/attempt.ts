/** One way to call `verify`: the caller's own, or that with some changes. */
import { PAIRS } from 'generated/tables';
import { CurveError, isBytes, lengthOf } from '../core.ts';
import { importKey } from '../entries/keys.ts';
import type { Schnorr } from '../scheme/schnorr/types.ts';
import type { Curve } from '../types.ts';

/** A curve, or a scheme that a curve's entry point exports beside it. Such a scheme has no form and no status. */
export interface Verifier
  extends Pick<Schnorr, 'id' | 'lengths' | 'getPublicKey' | 'preparePublicKey'>,
    Partial<Pick<Curve, 'form' | 'status' | 'params'>> {
  verify(signature: unknown, message: unknown, publicKey: unknown, options: unknown): boolean;
}

export interface Change {
  /** What to do, as a clause that follows "if you". */
  readonly advice: string;
  /** What the signer must really use, if the change can also let a forgery pass. */
  readonly risk?: string;
}

export interface Attempt {
  readonly verifier: Verifier;
  readonly signature: unknown;
  readonly message: unknown;
  readonly publicKey: unknown;
  readonly options: Readonly<Record<string, unknown>>;
  readonly changes: readonly Change[];
}

/** These are the options of `verify` that are worth changing, on each form of curve. */
const OPTIONS: Record<Curve['form'], readonly string[]> = {
  weierstrass: ['format', 'hash', 'prehash', 'lowS'],
  edwards: ['ph', 'prehash', 'zip215', 'cofactored', 'context'],
  montgomery: [],
};

const pairOf = ({ id }: Verifier) => PAIRS.find(({ scheme }) => scheme.id === id);

export const takesOption = (verifier: Verifier, name: string): boolean =>
  (verifier.form ? OPTIONS[verifier.form] : (pairOf(verifier)?.options ?? [])).includes(name);

/** Gives the curve whose keys the verifier takes. */
export const curveOf = (verifier: Verifier): Curve => pairOf(verifier)?.curve ?? (verifier as Curve);

export const DIGEST_LENGTHS = [20, 28, 32, 48, 64];

/** Gives NaN, which fails every comparison, for a value that is not bytes. */
export const sizeOf = (value: unknown): number => (isBytes(value) ? lengthOf(value) : Number.NaN);

export const changed = (attempt: Attempt, parts: Partial<Attempt>, advice: string, risk?: string): Attempt => ({
  ...attempt,
  ...parts,
  changes: [...attempt.changes, { advice, risk }],
});

/** Gives the call's result, or the error with which the library refuses its arguments. A backend's failure is thrown. */
export function outcomeOf<T>(call: () => T): T | CurveError {
  try {
    return call();
  } catch (error) {
    if (error instanceof CurveError && error.code !== 'BACKEND_UNAVAILABLE') return error;
    throw error;
  }
}

export const verdictOf = ({ verifier, signature, message, publicKey, options }: Attempt): boolean | CurveError =>
  outcomeOf(() => verifier.verify(signature, message, publicKey, options));

/** Gives the public half of the attempt's key, read as a key file. */
export const keyInFile = ({ verifier, publicKey: file }: Attempt): Uint8Array | CurveError =>
  outcomeOf(() => {
    const { publicKey, secretKey } = importKey(file as Uint8Array, { curves: [curveOf(verifier)] });
    secretKey?.fill(0);
    return publicKey;
  });
