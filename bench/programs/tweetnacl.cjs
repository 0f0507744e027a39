const nacl = require('tweetnacl');

const seeded = (label) => nacl.hash(Buffer.from(label)).subarray(0, 32);
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const seeds = Array.from({ length: 16 }, (_, i) => seeded(`key ${i}`));
const signers = seeds.map(nacl.sign.keyPair.fromSeed);
const boxes = seeds.map(nacl.box.keyPair.fromSecretKey);
const messages = seeds.map((_, i) => seeded(`message ${i}`));
const signatures = signers.map(({ secretKey }, i) => nacl.sign.detached(messages[i], secretKey));

module.exports = {
  sign: (i) => hex(nacl.sign.detached(messages[(i >> 4) % 16], signers[i % 16].secretKey)),
  verify: (i) => nacl.sign.detached.verify(messages[i % 16], signatures[i % 16], signers[i % 16].publicKey),
  'box.before': (i) => hex(nacl.box.before(boxes[(i >> 4) % 16].publicKey, boxes[i % 16].secretKey)),
};
