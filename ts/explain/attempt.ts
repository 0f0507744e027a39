/** One way to call `verify`: the caller's own, or that with some changes. */
import { CurveError, isBytes, lengthOf } from '../core.ts';
import type { Schnorr } from '../scheme/schnorr/types.ts';
import type { Curve, WeierstrassCurve } from '../types.ts';

/** A curve, `schnorr` or `sm2dsa`. The last two have no form and no status. */
export interface Verifier
  extends Pick<Schnorr, 'id' | 'lengths' | 'getPublicKey' | 'preparePublicKey'>,
    Partial<Pick<Curve, 'form' | 'status' | 'params'>> {
  verify(signature: unknown, message: unknown, publicKey: unknown, options: unknown): boolean;
}

/** What the entry point imports from the other entry points. */
export interface Library {
  importKey(input: Uint8Array, options: { curves: Curve[] }): { publicKey: Uint8Array; secretKey?: Uint8Array };
  /** Each curve that signs in two ways: by ECDSA, and by a scheme of its own. */
  readonly pairs: readonly (readonly [ecdsa: WeierstrassCurve, other: Verifier, title: string])[];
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

export type Scheme = 'ecdsa' | 'eddsa' | 'xeddsa' | 'schnorr' | 'sm2dsa';

const SCHEMES = { weierstrass: 'ecdsa', edwards: 'eddsa', montgomery: 'xeddsa' } as const;

export const schemeOf = ({ verifier: { id, form } }: Attempt): Scheme => (form ? SCHEMES[form] : (id as Scheme));

/** Gives the curve whose keys the attempt's verifier takes. */
export const curveOf = ({ verifier }: Attempt, { pairs }: Library): Curve =>
  pairs.find(([, other]) => other === verifier)?.[0] ?? (verifier as Curve);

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
export const keyInFile = (attempt: Attempt, library: Library): Uint8Array | CurveError =>
  outcomeOf(() => {
    const curves = [curveOf(attempt, library)];
    const { publicKey, secretKey } = library.importKey(attempt.publicKey as Uint8Array, { curves });
    secretKey?.fill(0);
    return publicKey;
  });
