// Pallas, y² = x³ + 5, which is not in the catalogue. Its parameters are checked once, when the curve is made.
import { weierstrass } from 'curvelanes/custom';

const p = 0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001n;
const r = 0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001n;
const parameters = { p, a: 0n, b: 5n, r, h: 1n, Gx: p - 1n, Gy: 2n };
const pallas = weierstrass(parameters);

const show = (name, value) =>
  console.log(`${name}: ${value instanceof Uint8Array ? Buffer.from(value).toString('hex') : value}`);

const alice = pallas.keygen();
const bob = pallas.keygen();
show('Alice derives', pallas.deriveSecret(alice.secretKey, bob.publicKey));
show('Bob derives', pallas.deriveSecret(bob.secretKey, alice.publicKey));

const signer = pallas.keygen();
const message = new TextEncoder().encode('Hello from Pallas');
const signature = pallas.sign(message, signer.secretKey);
show('Public key', signer.publicKey);
show('Signature', signature);
show('It verifies', pallas.verify(signature, message, signer.publicKey));

try {
  weierstrass({ ...parameters, b: 7n });
} catch (error) {
  show('With a mistyped b', `${error.code}, ${error.message}`);
}
