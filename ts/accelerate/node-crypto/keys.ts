/**
 * The public keys that repeat. A key is prepared only once Node has accepted a few signatures under it, and is then used
 * only in the ways in which Node has accepted one. So Node has parsed the key, and has judged its usages, the hash's name
 * and the system's policy; and a key that is used once is only marked as seen.
 */
import { createPublicKey, getFips, KeyObject, type webcrypto } from 'node:crypto';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { types } from 'node:util';
import type { EdwardsCurve, PublicKey, WeierstrassCurve } from '../../types.ts';
import { newSlot } from './slot.ts';

/** With its first use, which is not counted, a key has then cost Node about as much as exporting it does. */
const USES_BEFORE_PREPARING = 2;
const MOST_TEXTS = 1024;
const MOST_TEXT_LENGTH = 4096;

/** Each curve's entry point, by the AlgorithmIdentifier of its keys (RFC 5480 and RFC 8410). */
const CURVES = new Map([
  ['300506032b6570', 'ed25519'],
  ['301306072a8648ce3d020106082a8648ce3d030101', 'legacy/p192'],
  ['301006072a8648ce3d020106052b81040021', 'p224'],
  ['301306072a8648ce3d020106082a8648ce3d030107', 'p256'],
  ['301006072a8648ce3d020106052b81040022', 'p384'],
  ['301006072a8648ce3d020106052b81040023', 'p521'],
  ['301006072a8648ce3d020106052b8104000a', 'secp256k1'],
]);

/** From this release on, Node warns a program that reads a CryptoKey which is not extractable. */
const GUARDS_CRYPTO_KEYS = Number.parseInt(process.versions.node, 10) >= 26;

type Curve = EdwardsCurve | WeierstrassCurve;
type Key = string | KeyObject | webcrypto.CryptoKey;

/** One use of a key. */
export interface Use {
  readonly key: unknown;
  /** This names the call and all its settings, as the caller spelled them. */
  readonly way: string;
  /** ECDSA has a hash, and Ed25519 has none. */
  readonly hash: string | undefined;
  readonly isDer: boolean;
}

/** Neither call throws. Where one gives false, Node must decide. */
export interface Checker {
  holds(signature: Uint8Array, message: Uint8Array): boolean;
  holdsAsync(signature: Uint8Array, message: Uint8Array): Promise<boolean>;
}

interface Prepared {
  readonly curve: Curve;
  readonly publicKey: PublicKey;
}

interface History {
  accepted: number;
  /** Each way in which Node has accepted a signature, with its checker once that is made. */
  readonly ways: Map<string, Checker | undefined>;
  /** It is null for a key that stays with Node. */
  prepared?: Prepared | null;
}

const load = createRequire(import.meta.url);
const ofObjects = new WeakMap<object, History>();
/** The most recently used comes last. */
const ofTexts = new Map<string, History>();

function historyOf(key: unknown): History | undefined {
  if (typeof key !== 'string') return ofObjects.get(key as object);
  const history = key.length > MOST_TEXT_LENGTH ? undefined : ofTexts.get(key);
  if (history && ofTexts.delete(key)) ofTexts.set(key, history);
  return history;
}

const isPublic = (key: unknown): key is Key =>
  typeof key === 'string'
    ? key.length <= MOST_TEXT_LENGTH &&
      /^\s*-----BEGIN (PUBLIC KEY|CERTIFICATE)-----/.test(key) &&
      !key.includes('PRIVATE')
    : (types.isKeyObject(key) || types.isCryptoKey(key)) && key.type === 'public';

/** A mark for each text that was seen lately. Two texts may share one, which only sends the second the longer way. */
const marks = new Uint8Array(32 * MOST_TEXTS);
let marked = 0;

function textRepeats(text: string): boolean {
  // Nothing here may depend on a secret, and a text with a secret key anywhere in it is never taken.
  if (text.length > MOST_TEXT_LENGTH || text.includes('PRIVATE')) return false;
  // These characters come just before a PEM's last line, where keys differ.
  let at = 0;
  for (let i = text.length - 48; i < text.length - 40; i++) at = (at * 67 + text.charCodeAt(i)) & (marks.length - 1);
  if (marks[at]) return true;
  if (++marked % (2 * MOST_TEXTS) === 0) marks.fill(0);
  marks[at] = 1;
  return false;
}

const seenKeyObjects = newSlot<never>();
/** Node 20 gives each CryptoKey a shape of its own, and a new field on that is slower than an entry here. */
const seenCryptoKeys = new WeakSet<object>();

/** Marks the key as seen. Where this gives false, the call goes to Node with nothing more read or noted. */
export function repeats(key: string | object | undefined): boolean {
  if (typeof key !== 'object') return key !== undefined && textRepeats(key);
  if (seenKeyObjects.has(key)) return true;
  seenKeyObjects.set(key, undefined);
  return false;
}

/** This is `repeats` for whatever WebCrypto is given as a key. */
export function cryptoKeyRepeats(key: unknown): boolean {
  if (typeof key !== 'object' || key === null) return false;
  if (seenCryptoKeys.has(key)) return true;
  seenCryptoKeys.add(key);
  return false;
}

/** Notes that Node has given true. */
export function noteAccepted({ key, way }: Use): void {
  let history = historyOf(key);
  if (!history) {
    if (!isPublic(key)) return;
    history = { accepted: 0, ways: new Map() };
    if (typeof key !== 'string') ofObjects.set(key, history);
    else if (ofTexts.set(key, history).size > MOST_TEXTS) ofTexts.delete(ofTexts.keys().next().value as string);
  }
  history.accepted++;
  if (!history.ways.has(way)) history.ways.set(way, undefined);
}

function keyObjectOf(key: Key): KeyObject | undefined {
  if (typeof key === 'string') return createPublicKey(key);
  if (types.isKeyObject(key)) return key;
  return GUARDS_CRYPTO_KEYS && !key.extractable ? undefined : KeyObject.from(key);
}

/** Node's verifiers never call a key's methods, which a program can replace. So these are taken from Node now. */
const typeOfKey = Object.getOwnPropertyDescriptor(KeyObject.prototype, 'type')?.get;
const exportPublicKey = getFips()
  ? undefined
  : createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: 'A'.repeat(43) }, format: 'jwk' }).export;

function prepare(key: Key): Prepared | null {
  try {
    const keyObject = keyObjectOf(key);
    if (!keyObject || !exportPublicKey || typeOfKey?.call(keyObject) !== 'public') return null;
    const der: Buffer = Reflect.apply(exportPublicKey, keyObject, [{ type: 'spki', format: 'der' }]);
    // Node wrote this DER, and no key on these curves has a length of more than one byte.
    const inside = (start: number): number => start + (der[start + 1] < 0x80 ? 2 : 3);
    const bits = inside(0) + 2 + der[inside(0) + 1];
    const entry = CURVES.get(der.toString('hex', inside(0), bits));
    const curve: Curve | undefined = entry && load(`../commonjs/curve/${entry}.js`)[basename(entry)];
    if (curve?.backend().kind !== 'native') return null;
    return { curve, publicKey: curve.preparePublicKey(der.subarray(inside(bits) + 1)) };
  } catch {
    // Node takes keys that this library refuses, such as those of small order, and it needs no backend.
    return null;
  }
}

function checkerOf({ curve, publicKey }: Prepared, { hash, isDer }: Use): Checker | undefined {
  if ((curve.id === 'ed25519') !== (hash === undefined)) return undefined;
  const options = (hash ? { hash, format: isDer ? 'der' : 'compact', lowS: false } : { cofactored: false }) as never;
  return {
    holds(signature, message) {
      try {
        return curve.verify(signature, message, publicKey, options);
      } catch {
        return false;
      }
    },
    holdsAsync: (signature, message) => curve.verifyAsync(signature, message, publicKey, options).catch(() => false),
  };
}

/** Gives nothing while this use is Node's alone. */
export function checkerFor(use: Use): Checker | undefined {
  const history = historyOf(use.key);
  if (!history || history.accepted < USES_BEFORE_PREPARING || !history.ways.has(use.way) || getFips()) return undefined;
  if (history.prepared === undefined) history.prepared = prepare(use.key as Key);
  if (history.prepared && !history.ways.get(use.way)) history.ways.set(use.way, checkerOf(history.prepared, use));
  return history.ways.get(use.way);
}
