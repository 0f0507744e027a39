import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { getPublicKey, hashes, sign, verify } from '@noble/secp256k1';

// The package's README gives its synchronous calls their hashes in this way.
hashes.sha256 = sha256;
hashes.hmacSha256 = (key, message) => hmac(sha256, key, message);

const seeded = (label) => sha256(Buffer.from(label));
const keys = Array.from({ length: 16 }, (_, i) => seeded(`key ${i}`));
const publicKeys = keys.map((key) => getPublicKey(key));
const messages = keys.map((_, i) => seeded(`message ${i}`));
const signatures = keys.map((key, i) => sign(messages[i], key));

export default {
  sign: (i) => Buffer.from(sign(messages[(i >> 4) % 16], keys[i % 16])).toString('hex'),
  verify: (i) => verify(signatures[i % 16], messages[i % 16], publicKeys[i % 16]),
};
