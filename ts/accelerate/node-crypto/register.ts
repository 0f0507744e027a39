/**
 * `curvelanes/register/crypto`: from now on, this thread's node:crypto and WebCrypto first try a signature here. The only
 * answer that is given here is true. Every other case goes to Node's own function, so false and all errors are Node's.
 */
import crypto, { type webcrypto } from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { types } from 'node:util';
import { bytesOf, bytesOrTextOf, fieldsOf, hashOf, keyOptionsOf, MOST_MESSAGE_BYTES, sourceOf } from './arguments.ts';
import { checkerFor, noteAccepted, type Use } from './keys.ts';

type Call = (this: unknown, ...given: unknown[]) => unknown;
type Hook = (original: Call, self: unknown, given: unknown[]) => unknown;
type Callback = (error: unknown, verdict?: unknown) => void;

/** It is taken now, before a test runner can fake it. */
const { nextTick } = process;

/** A proxy keeps the function's name and length. */
function hook(owner: object, name: string, apply: Hook): void {
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
}

function noted(use: Use | undefined, verdict: unknown): unknown {
  if (use && verdict === true) noteAccepted(use);
  return verdict;
}

function useInNodeCrypto(call: string, algorithm: unknown, options: ReturnType<typeof keyOptionsOf>): Use | undefined {
  const hash = hashOf(algorithm);
  // Node deprecates a CryptoKey in these calls, and must go on saying so.
  if (!options || types.isCryptoKey(options.key) || (!hash && algorithm !== null && algorithm !== undefined))
    return undefined;
  const { key, dsaEncoding = 'der' } = options;
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') return undefined;
  return { key, way: `${call} ${algorithm} ${dsaEncoding}`, hash, isDer: dsaEncoding === 'der' };
}

const verifyOnce: Hook = (original, self, given) => {
  const [algorithm, data, key, givenSignature, callback] = given;
  const options = keyOptionsOf(key);
  const use = useInNodeCrypto('verify', algorithm, options);
  const checker = use && checkerFor(use);
  const [signature, message] = checker ? [bytesOf(givenSignature), bytesOrTextOf(data)] : [];
  if (callback === undefined)
    return (signature && message && checker?.holds(signature, message)) || noted(use, original.apply(self, given));
  if (!use || typeof callback !== 'function') return original.apply(self, given);

  const noting: Call = function (...outcome) {
    noted(use, outcome[1]);
    callback.apply(this, outcome);
  };
  if (!checker || !signature || !message) return original.call(self, algorithm, data, key, givenSignature, noting);
  // The caller may change its buffers before Node is asked.
  const [signatureCopy, messageCopy] = [Buffer.from(signature), Buffer.from(message)];
  void checker.holdsAsync(signatureCopy, messageCopy).then((holds) => {
    // What the callback throws must be an uncaught exception, and not a rejection.
    if (holds) return nextTick(callback as Callback, null, true);
    try {
      original.call(self, algorithm, messageCopy, options, signatureCopy, noting);
    } catch (error) {
      nextTick(callback as Callback, error);
    }
  });
  return undefined;
};

/** What a `Verify` has been given. Node's own hash gets every piece too, so forgetting this is always safe. */
interface Pending {
  readonly algorithm: unknown;
  readonly pieces: Uint8Array[];
  length: number;
  /** After an answer from here, this spends Node's hash too, so that any further call fails as it would have. */
  spend?(): void;
}

const MOST_PIECES = 32;

/** A class that extends this one puts its fields on the given object. */
class Given {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: That is the purpose of this class.
    return object;
  }
}

/** Keeps the record in a private field of the `Verify`. A WeakMap with an entry for each call slows the collector. */
class Watched extends Given {
  #pending: Pending | undefined;

  /** Gives the record that was there. */
  static swap(verifier: unknown, next?: Pending): Pending | undefined {
    if (typeof verifier !== 'object' || verifier === null || !(#pending in verifier)) return undefined;
    const last = verifier.#pending;
    verifier.#pending = next;
    return last;
  }
}

/** Removes the record, so that a call which throws leaves none behind. */
function take(verifier: unknown): Pending | undefined {
  const state = Watched.swap(verifier);
  if (!state?.spend) return state;
  state.spend();
  return undefined;
}

const createVerify: Hook = (original, self, given) => {
  const verifier = original.apply(self, given) as object;
  if (hashOf(given[0])) Watched.swap(new Watched(verifier), { algorithm: given[0], pieces: [], length: 0 });
  return verifier;
};

const update: Hook = (original, self, given) => {
  const state = take(self);
  const result = original.apply(self, given);
  const piece = state && state.pieces.length < MOST_PIECES && bytesOrTextOf(given[0], given[1]);
  if (piece && state.length + piece.length <= MOST_MESSAGE_BYTES) {
    state.pieces.push(typeof given[0] === 'string' ? piece : Buffer.from(piece));
    state.length += piece.length;
    Watched.swap(self, state);
  }
  return result;
};

const finish: Hook = (original, self, given) => {
  const state = take(self);
  const options = state && keyOptionsOf(given[0]);
  const use = state && useInNodeCrypto('createVerify', state.algorithm, options);
  const checker = use && checkerFor(use);
  const signature = checker && bytesOrTextOf(given[1], given[2]);
  if (!signature || !checker.holds(signature, Buffer.concat(state.pieces)))
    return noted(use, original.apply(self, given));
  const copy = Buffer.from(signature);
  state.spend = () => original.call(self, options, copy);
  Watched.swap(self, state);
  return true;
};

const { subtle } = crypto.webcrypto;

/** Gives WebCrypto's first argument in one form. Node ignores the `namedCurve` that many programs pass. */
function algorithmOf(value: unknown): { name: string; hash?: string } | undefined {
  const { name, hash } =
    (typeof value === 'string' ? { name: value } : fieldsOf(value, ['name', 'hash', 'namedCurve'])) ?? {};
  if (name === 'Ed25519' && hash === undefined && !('context' in Object.prototype)) return { name };
  const hashName = typeof hash === 'string' ? hash : fieldsOf(hash, ['name'])?.name;
  return name === 'ECDSA' && hashOf(hashName) ? { name, hash: hashName as string } : undefined;
}

const verifyInWebCrypto: Hook = (original, self, given) => {
  const algorithm = self === subtle ? algorithmOf(given[0]) : undefined;
  if (!algorithm) return original.apply(self, given);
  const key = given[1] as webcrypto.CryptoKey;
  const use = { key, way: `subtle ${algorithm.name} ${algorithm.hash}`, hash: hashOf(algorithm.hash), isDer: false };
  const checker = checkerFor(use);
  // Node 20 lets a program change these two, and obeys.
  const isAllowed = checker && key.usages.includes('verify') && key.algorithm.name === algorithm.name;
  const [signature, message] = isAllowed ? [sourceOf(given[2]), sourceOf(given[3])] : [];
  if (!checker || !signature || !message)
    return (original.apply(self, given) as Promise<boolean>).then((verdict) => noted(use, verdict));
  const copies = [Buffer.from(signature), Buffer.from(message)] as const;
  return checker.holdsAsync(...copies).then((holds) => holds || original.call(self, algorithm, key, ...copies));
};

// Bun and Deno have verifiers of their own, which this has not been compared with.
if (!process.versions.bun && !process.versions.deno) {
  hook(crypto, 'verify', verifyOnce);
  hook(crypto, 'createVerify', createVerify);
  hook(crypto.Verify.prototype, 'update', update);
  hook(crypto.Verify.prototype, 'verify', finish);
  hook(Object.getPrototypeOf(subtle), 'verify', verifyInWebCrypto);
  syncBuiltinESMExports();
}
