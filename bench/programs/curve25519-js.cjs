const { createHash } = require('node:crypto');
const { generateKeyPair, sharedKey, sign, verify } = require('curve25519-js');

const seeded = (label) => createHash('sha256').update(label).digest();
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const keys = Array.from({ length: 16 }, (_, i) => generateKeyPair(seeded(`key ${i}`)));
const messages = keys.map((_, i) => seeded(`message ${i}`));
const signatures = keys.map((key, i) => sign(key.private, messages[i]));

module.exports = {
  sign: (i) => hex(sign(keys[i % 16].private, messages[(i >> 4) % 16])),
  verify: (i) => verify(keys[i % 16].public, messages[i % 16], signatures[i % 16]),
  sharedKey: (i) => hex(sharedKey(keys[i % 16].private, keys[(i >> 4) % 16].public)),
};
