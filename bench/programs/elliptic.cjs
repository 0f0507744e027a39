const { createHash } = require('node:crypto');
const { ec: EC } = require('elliptic');

const ec = new EC('secp256k1');
const seeded = (label) => createHash('sha256').update(label).digest();
const keys = Array.from({ length: 16 }, (_, i) => ec.keyFromPrivate(seeded(`key ${i}`)));
const digests = keys.map((_, i) => seeded(`message ${i}`));

module.exports = {
  sign: (i) => keys[i % 16].sign(digests[(i >> 4) % 16], { canonical: true }).toDER('hex'),
};
