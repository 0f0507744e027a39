/**
 * `curvelanes/register/crypto`: from now on, this thread's node:crypto and WebCrypto first try a signature here. The only
 * answer that is given here is true. Every other case goes to Node's own function, so false and all errors are Node's.
 */
import crypto, { type webcrypto } from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { types } from 'node:util';
import {
  bytesOf,
  bytesOrTextOf,
  fieldsOf,
  hashOf,
  keyIn,
  keyOptionsOf,
  MOST_MESSAGE_BYTES,
  sourceOf,
} from './arguments.ts';
import { checkerFor, cryptoKeyRepeats, noteAccepted, repeats, type Use } from './keys.ts';
import { newSlot } from './slot.ts';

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
  if (!repeats(keyIn(given[2]))) return original.apply(self, given);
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
  /** Text is decoded only for a key that repeats. */
  readonly pieces: { data: string | Uint8Array; encoding: unknown }[];
  length: number;
  /** After an answer from here, this spends Node's hash too, so that any further call fails as it would have. */
  spend?(): void;
}

const MOST_PIECES = 32;

/**
 * The record is kept on the native handle inside a `Verify`. Every piece passes through that, even one given to a
 * function that was borrowed from `Sign` or taken before this module ran. Without such a handle, Node does the work.
 */
const ofHandles = newSlot<Pending>();
let handleName: symbol | undefined;
const handleOf = (verifier: unknown): object | undefined =>
  handleName && (verifier as Record<symbol, object> | undefined)?.[handleName];

/** Removes the record, so that a call which throws leaves none behind. */
function take(handle: object): Pending | undefined {
  const state = ofHandles.get(handle);
  if (!state) return undefined;
  ofHandles.set(handle, undefined);
  if (!state.spend) return state;
  state.spend();
  return undefined;
}

function watchHandlesOf(verifier: object): void {
  handleName = Object.getOwnPropertySymbols(verifier).find(({ description }) => description === 'kHandle');
  const handle = handleOf(verifier);
  if (!handle) return;
  const prototype = Object.getPrototypeOf(handle);
  const { update, verify } = prototype;
  prototype.update = function (given: unknown, encoding: unknown) {
    const state = take(this);
    const result = update.call(this, given, encoding);
    const data = state && state.pieces.length < MOST_PIECES && (typeof given === 'string' ? given : bytesOf(given));
    if (data && state.length + data.length <= MOST_MESSAGE_BYTES) {
      state.pieces.push({ data: typeof data === 'string' ? data : Buffer.from(data), encoding });
      state.length += data.length;
      ofHandles.set(this, state);
    }
    return result;
  };
  prototype.verify = function (...given: unknown[]) {
    take(this);
    return verify.apply(this, given);
  };
}

const createVerify: Hook = (original, self, given) => {
  const verifier = original.apply(self, given) as object;
  if (!handleName) watchHandlesOf(verifier);
  const handle = handleOf(verifier);
  if (handle) ofHandles.set(handle, { algorithm: given[0], pieces: [], length: 0 });
  return verifier;
};

function messageOf({ pieces }: Pending): Uint8Array | undefined {
  if (pieces.length === 1) return bytesOrTextOf(pieces[0].data, pieces[0].encoding);
  const parts = pieces.map(({ data, encoding }) => bytesOrTextOf(data, encoding));
  const message = parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
  return message && message.length <= MOST_MESSAGE_BYTES ? message : undefined;
}

const finish: Hook = (original, self, given) => {
  const handle = repeats(keyIn(given[0])) && handleOf(self);
  const state = handle && take(handle);
  if (!state) return original.apply(self, given);
  const options = keyOptionsOf(given[0]);
  const use = useInNodeCrypto('createVerify', state.algorithm, options);
  const checker = use && checkerFor(use);
  const signature = checker && bytesOrTextOf(given[1], given[2]);
  const message = signature && messageOf(state);
  if (!message || !checker.holds(signature, message)) return noted(use, original.apply(self, given));
  const copy = Buffer.from(signature);
  state.spend = () => original.call(self, options, copy);
  ofHandles.set(handle, state);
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
  const algorithm = self === subtle && cryptoKeyRepeats(given[1]) ? algorithmOf(given[0]) : undefined;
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
  hook(crypto.Verify.prototype, 'verify', finish);
  hook(Object.getPrototypeOf(subtle), 'verify', verifyInWebCrypto);
  syncBuiltinESMExports();
}
