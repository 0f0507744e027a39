const { id, recoverAddress, SigningKey } = require('ethers');

const keys = Array.from({ length: 16 }, (_, i) => new SigningKey(id(`key ${i}`)));
const digests = keys.map((_, i) => id(`message ${i}`));
const signatures = keys.map((key, i) => key.sign(digests[i]));

module.exports = {
  recoverAddress: (i) => recoverAddress(digests[i % 16], signatures[i % 16]),
  sign: (i) => keys[i % 16].sign(digests[(i >> 4) % 16]).serialized,
  computeSharedSecret: (i) => keys[i % 16].computeSharedSecret(keys[0].compressedPublicKey),
};
