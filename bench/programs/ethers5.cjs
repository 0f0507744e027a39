const { id, recoverAddress, SigningKey } = require('ethers5').utils;

const keys = Array.from({ length: 16 }, (_, i) => new SigningKey(id(`key ${i}`)));
const digests = keys.map((_, i) => id(`message ${i}`));
const signatures = keys.map((key, i) => key.signDigest(digests[i]));

module.exports = {
  recoverAddress: (i) => recoverAddress(digests[i % 16], signatures[i % 16]),
};
