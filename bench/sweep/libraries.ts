/** What the sweep's files share: a copy of this library that makes their inputs, and the peers' modules. */
import { createRequire } from 'node:module';
import * as curve448 from '@noble/curves/ed448.js';
import * as curve25519 from '@noble/curves/ed25519.js';
import * as misc from '@noble/curves/misc.js';
import * as nist from '@noble/curves/nist.js';
import * as secp256k1 from '@noble/curves/secp256k1.js';
import sodium from 'libsodium-wrappers-sumo';
import { loadCurve } from '../ours.ts';
import type { Library } from './subject.ts';

await sodium.ready;

export { sodium };

const require = createRequire(import.meta.url);

/** Loads a fresh copy of these entry points. A family runs on the CURVELANES_BACKEND of its first call. */
export function loadLibrary(entries: readonly string[], backend: string): Library {
  loadCurve('x25519', backend);
  const loaded = new Map(entries.map((entry) => [entry, require(`curvelanes/${entry}`)]));
  return (entry) => loaded.get(entry);
}

/** Gives an export of whichever copy was loaded last. It only makes inputs and judges answers. */
export const referee = <T>(entry: string, member: string): T => require(`curvelanes/${entry}`)[member];

/** noble's exports, by the file that has them. */
export const NOBLE_FILES: Readonly<Record<string, Record<string, unknown>>> = {
  ed25519: curve25519,
  ed448: curve448,
  nist,
  secp256k1,
  misc,
};

export const noble: Readonly<Record<string, unknown>> = Object.assign({}, ...Object.values(NOBLE_FILES));

/** Most of these write their answer into their first argument. */
export const sodiumNative: Record<string, (...bytes: Uint8Array[]) => unknown> = require('sodium-native');

/** Runs such a call, and gives the array that it wrote. */
export function written(name: string, out: Uint8Array, ...inputs: Uint8Array[]): Uint8Array {
  sodiumNative[name](out, ...inputs);
  return out;
}

type Bytes = Uint8Array;

export const secp256k1Addon: {
  privateKeyVerify(key: Bytes): boolean;
  privateKeyNegate(key: Bytes): Bytes;
  privateKeyTweakAdd(key: Bytes, tweak: Bytes): Bytes;
  privateKeyTweakMul(key: Bytes, tweak: Bytes): Bytes;
  publicKeyVerify(key: Bytes): boolean;
  publicKeyCreate(key: Bytes): Bytes;
  publicKeyConvert(key: Bytes, compressed: boolean): Bytes;
  publicKeyNegate(key: Bytes): Bytes;
  publicKeyCombine(keys: Bytes[]): Bytes;
  publicKeyTweakAdd(key: Bytes, tweak: Bytes): Bytes;
  publicKeyTweakMul(key: Bytes, tweak: Bytes): Bytes;
  signatureExport(signature: Bytes): Bytes;
  signatureImport(der: Bytes): Bytes;
  ecdsaSign(digest: Bytes, key: Bytes): { signature: Bytes; recid: number };
  ecdsaVerify(signature: Bytes, digest: Bytes, key: Bytes): boolean;
  ecdsaRecover(signature: Bytes, id: number, digest: Bytes): Bytes;
} = require('secp256k1/bindings');
