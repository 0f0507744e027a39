// A key exchange and a signature, then their speed beside node:crypto.
import * as nodeCrypto from 'node:crypto';
import { ed25519, x25519 } from 'curvelanes';

const hex = (bytes) => Buffer.from(bytes).toString('hex');

const { kind, kernel, fallbackReason } = x25519.backend();
console.log(`Backend: ${kind}, kernel ${kernel}${fallbackReason ? ` (${fallbackReason})` : ''}\n`);

const alice = x25519.keygen();
const bob = x25519.keygen();
const hers = x25519.deriveSecret(alice.secretKey, bob.publicKey);
const his = x25519.deriveSecret(bob.secretKey, alice.publicKey);
console.log(`X25519   Alice derives ${hex(hers)}\n         Bob derives   ${hex(his)}`);

const signer = ed25519.prepareSecretKey(ed25519.utils.randomSecretKey());
const { publicKey } = signer;
const message = new TextEncoder().encode('Hello from curvelanes');
const signature = ed25519.sign(message, signer);
const valid = ed25519.verify(signature, message, publicKey);
const forged = ed25519.verify(signature, message.with(0, 0), publicKey);
console.log(
  `Ed25519  signature ${hex(signature).slice(0, 32)}... verifies: ${valid}; on a changed message: ${forged}\n`,
);
if (hex(hers) !== hex(his) || !valid || forged) process.exit(1);

/** The best time of each, in microseconds a call. They take turns, so that noise hits both. */
function race(...contenders) {
  const best = contenders.map(() => Infinity);
  for (let round = 0; round < 40; round++) {
    contenders.forEach((run, i) => {
      const start = performance.now();
      for (let call = 0; call < 50; call++) run();
      best[i] = Math.min(best[i], ((performance.now() - start) * 1000) / 50);
    });
  }
  return best;
}

const exchange = nodeCrypto.generateKeyPairSync('x25519');
const pair = nodeCrypto.generateKeyPairSync('ed25519');
const theirSignature = nodeCrypto.sign(null, message, pair.privateKey);
const races = {
  'X25519 deriveSecret': [
    () => x25519.deriveSecret(alice.secretKey, bob.publicKey),
    () => nodeCrypto.diffieHellman(exchange),
  ],
  'Ed25519 sign': [() => ed25519.sign(message, signer), () => nodeCrypto.sign(null, message, pair.privateKey)],
  'Ed25519 verify': [
    () => ed25519.verify(signature, message, publicKey),
    () => nodeCrypto.verify(null, message, pair.publicKey, theirSignature),
  ],
};
const line = (name, ...cells) => console.log(name.padEnd(20) + cells.map((cell) => cell.padStart(13)).join(''));
line('µs a call', 'curvelanes', 'node:crypto', 'speed-up');
for (const [name, contenders] of Object.entries(races)) {
  const [ours, theirs] = race(...contenders);
  line(name, ours.toFixed(1), theirs.toFixed(1), `${(theirs / ours).toFixed(2)}×`);
}
console.log('\nFor batches and more peers: npm run bench');
