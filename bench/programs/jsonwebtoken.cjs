const { createPrivateKey, createPublicKey, generateKeyPairSync } = require('node:crypto');
const jwt = require('jsonwebtoken');

function verifying(algorithm, namedCurve) {
  const pem = generateKeyPairSync('ec', {
    namedCurve,
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  }).privateKey;
  const [privateKey, publicKey] = [createPrivateKey(pem), createPublicKey(pem)];
  const tokens = Array.from({ length: 16 }, (_, i) =>
    jwt.sign({ sub: `user ${i}` }, privateKey, { algorithm, expiresIn: '1h' }),
  );
  return (i) => jwt.verify(tokens[i % 16], publicKey, { algorithms: [algorithm] }).sub;
}

module.exports = { verifyES256: verifying('ES256', 'P-256'), verifyES384: verifying('ES384', 'P-384') };
