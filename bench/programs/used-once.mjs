// Each call has a key that is new to `register/crypto`. A clone is the cheapest new object, so it hides the least.
import { createVerify, generateKeyPairSync, sign, subtle, verify } from 'node:crypto';

const message = 'a'.repeat(200);
const bytes = Buffer.from(message);
const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const [der, raw] = ['der', 'ieee-p1363'].map((dsaEncoding) => sign('sha256', bytes, { key: privateKey, dsaEncoding }));
const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const webKey = await subtle.importKey('jwk', publicKey.export({ format: 'jwk' }), algorithm, true, ['verify']);
// There are more of these than `register/crypto` remembers.
const pems = Array.from({ length: 8192 }, () => {
  const pair = generateKeyPairSync('ec', { namedCurve: 'P-256', publicKeyEncoding: { type: 'spki', format: 'pem' } });
  return { pem: pair.publicKey, signature: sign('sha256', bytes, pair.privateKey) };
});
let next = 0;

export default {
  verify: () => verify('sha256', bytes, structuredClone(publicKey), der),
  createVerify: () => createVerify('sha256').update(message).verify(structuredClone(publicKey), der),
  subtle: () => subtle.verify(algorithm, structuredClone(webKey), raw, bytes),
  pem() {
    const { pem, signature } = pems[next++ % pems.length];
    return verify('sha256', bytes, pem, signature);
  },
};
