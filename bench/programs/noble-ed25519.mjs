import { getPublicKey, hashes, sign, verify } from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';

// The package's README gives its synchronous calls their hash in this way.
hashes.sha512 = sha512;

const seeded = (label) => sha256(Buffer.from(label));
const keys = Array.from({ length: 16 }, (_, i) => seeded(`key ${i}`));
const publicKeys = keys.map((key) => getPublicKey(key));
const messages = keys.map((_, i) => seeded(`message ${i}`));
const signatures = keys.map((key, i) => sign(messages[i], key));

export default {
  sign: (i) => Buffer.from(sign(messages[(i >> 4) % 16], keys[i % 16])).toString('hex'),
  verify: (i) => verify(signatures[i % 16], messages[i % 16], publicKeys[i % 16]),
};
