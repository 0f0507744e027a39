/** noble's BIP 340. */
import { Site } from '../../core.ts';
import type { Schnorr, WeierstrassCurve } from '../../types.ts';
import type { Place } from '../../weierstrass/site.ts';
import { bigintIn, bytesIn, translated } from './arguments.ts';
import { keyMaker } from './keys.ts';
import { noblePoint } from './point.ts';
import type { SecpSchnorr } from './types.ts';

const EVEN_PREFIX = 2;

export function nobleSchnorr(curve: WeierstrassCurve, schnorr: Schnorr, place: Place): SecpSchnorr {
  const { lengths } = schnorr;
  const { seedLength, keygen, getPublicKey, randomSecretKey } = keyMaker(schnorr, new Site(curve, place));
  const Point = noblePoint(curve);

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
      lift_x: (x) => Point.fromBytes(Uint8Array.of(EVEN_PREFIX, ...Point.Fp.toBytes(bigintIn('x', x)))),
      pointToBytes: (point) => point.toBytes(true).slice(1),
    }),
    lengths: Object.freeze({ ...lengths, publicKeyHasPrefix: false, seed: seedLength }),
    Point,
  });
}
