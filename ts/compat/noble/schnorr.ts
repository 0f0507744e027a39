/** noble's BIP 340. */

import type { CurveSlot } from '../../call/context.ts';
import { weierstrassContext } from '../../core.ts';
import type { Schnorr } from '../../scheme/schnorr/types.ts';
import type { WeierstrassCurve } from '../../types.ts';
import { rangeError } from '../errors.ts';
import { bigintIn, bytesIn, mistyped, translated } from './arguments.ts';
import { nobleHash } from './hash.ts';
import { keyMaker } from './keys.ts';
import { noblePoint } from './point.ts';
import type { Bytes, SecpSchnorr } from './types.ts';

const EVEN_PREFIX = 2;

export function nobleSchnorr(
  curve: WeierstrassCurve,
  schnorr: Schnorr,
  slot: CurveSlot,
  seeds: CurveSlot,
): SecpSchnorr {
  const { lengths } = schnorr;
  const { seedLength, keygen, getPublicKey, randomSecretKey } = keyMaker(schnorr, weierstrassContext(curve, seeds));
  const Point = noblePoint(curve);
  const sha256 = nobleHash(slot, 'sha256');

  function taggedHash(tag: string, ...messages: Uint8Array[]): Bytes {
    if (typeof tag !== 'string') throw mistyped('tag', 'a string', tag);
    const bytes = new Uint8Array(tag.length).map((_, i) => Math.min(tag.charCodeAt(i), 0xff));
    if (bytes.some((byte) => byte > 0x7f)) throw rangeError('INVALID_ARGUMENT', 'tag must be ASCII');
    const prefix = sha256(bytes);
    const hash = sha256.create().update(prefix).update(prefix);
    try {
      for (const message of messages) hash.update(message);
      return hash.digest();
    } finally {
      hash.destroy();
    }
  }

  return Object.freeze<SecpSchnorr>({
    keygen,
    getPublicKey,
    sign(message, secretKey, auxRand) {
      const inputs = [bytesIn('message', message), bytesIn('secretKey', secretKey, lengths.secretKey)] as const;
      const random = auxRand === undefined ? undefined : bytesIn('auxRand', auxRand, lengths.secretKey);
      return translated(() => schnorr.sign(...inputs, random));
    },
    verify: (signature, message, publicKey) =>
      schnorr.verify(
        bytesIn('signature', signature, lengths.signature),
        bytesIn('message', message),
        bytesIn('publicKey', publicKey, lengths.publicKey),
      ),
    utils: Object.freeze<SecpSchnorr['utils']>({
      randomSecretKey,
      taggedHash,
      lift_x: (x) => Point.fromBytes(Uint8Array.of(EVEN_PREFIX, ...Point.Fp.toBytes(bigintIn('x', x)))),
      pointToBytes: (point) => point.toBytes(true).slice(1),
    }),
    lengths: Object.freeze({ ...lengths, publicKeyHasPrefix: false, seed: seedLength }),
    Point,
  });
}
