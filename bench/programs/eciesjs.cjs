const { createHash } = require('node:crypto');
const { decrypt, encrypt, PrivateKey } = require('eciesjs');

const keys = Array.from({ length: 16 }, (_, i) => new PrivateKey(createHash('sha256').update(`key ${i}`).digest()));
const publicKeys = keys.map(({ publicKey }) => publicKey.toBytes());
const boxes = publicKeys.map((key, i) => encrypt(key, Buffer.from(`message ${i}`)));

module.exports = {
  encrypt: (i) => encrypt(publicKeys[i % 16], Buffer.from(`message ${i}`)).length,
  decrypt: (i) => Buffer.from(decrypt(keys[i % 16].secret, boxes[i % 16])).toString(),
};
