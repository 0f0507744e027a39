/** Raw keys of a Weierstrass curve as node:crypto's KeyObjects, for the tests and the benchmark. */
import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';

export interface KeyImporter {
  secretObject(secretKey: Uint8Array, uncompressed: Uint8Array): KeyObject;
  publicObject(uncompressed: Uint8Array): KeyObject;
}

/** JWK names few curves, so each key is written over the numbers in the DER of one that OpenSSL made. */
export function keyImporter(namedCurve: string): KeyImporter {
  const model = generateKeyPairSync('ec', { namedCurve });
  const sec1 = model.privateKey.export({ format: 'der', type: 'sec1' });
  const spki = model.publicKey.export({ format: 'der', type: 'spki' });
  const endingWith = (der: Buffer, point: Uint8Array): Buffer => Buffer.concat([der.subarray(0, -point.length), point]);
  // RFC 5915: a sequence's header, a version of three bytes, and an octet string's header.
  const secretOffset = (sec1[1] < 0x80 ? 2 : 3) + 3 + 2;
  return {
    secretObject(secretKey, uncompressed) {
      const key = endingWith(sec1, uncompressed);
      key.set(secretKey, secretOffset);
      return createPrivateKey({ key, format: 'der', type: 'sec1' });
    },
    publicObject: (uncompressed) =>
      createPublicKey({ key: endingWith(spki, uncompressed), format: 'der', type: 'spki' }),
  };
}
