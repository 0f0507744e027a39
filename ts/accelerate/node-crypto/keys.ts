/**
 * The public keys that repeat. A key is prepared only once Node has accepted a few signatures under it, and is then used
 * only in the ways in which Node has accepted one. So Node has parsed the key, and has judged its usages, the hash's name
 * and the system's policy; and a key that is used once costs only an entry here.
 */
import { createPublicKey, getFips, KeyObject, type webcrypto } from 'node:crypto';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { types } from 'node:util';
import type { EdwardsCurve, PublicKey, WeierstrassCurve } from '../../types.ts';

/** Exporting a key costs Node about as much as this many verifications. */
const USES_BEFORE_PREPARING = 3;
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

function prepare(key: Key): Prepared | null {
  try {
    const der = keyObjectOf(key)?.export({ type: 'spki', format: 'der' });
    if (!der) return null;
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
