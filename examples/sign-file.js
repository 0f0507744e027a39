// Signs a file with a key that OpenSSL made, and writes a signature that OpenSSL can check.
import { readFileSync, writeFileSync } from 'node:fs';
import { ed448, ed25519, p256, p384, p521, secp256k1 } from 'curvelanes';
import { importKey } from 'curvelanes/keys';

function stop(message) {
  console.error(message);
  process.exit(2);
}

const [keyPath, path] = process.argv.slice(2);
if (!path) stop('Usage: node examples/sign-file.js KEY FILE\nMake a key: openssl genpkey -algorithm ed25519 -out KEY');

// A key file names its own curve, so the caller lists those that it will accept.
const curves = [ed25519, ed448, p256, p384, p521, secp256k1];
const { curve, secretKey } = importKey(readFileSync(keyPath, 'utf8'), { curves });
if (!secretKey) stop(`${keyPath} holds a public key; signing needs the secret one`);

// For ECDSA, OpenSSL wants DER, and takes SHA-256 on every curve unless it is told otherwise.
const options = curve.form === 'weierstrass' ? { format: 'der', hash: 'sha256' } : {};
writeFileSync(`${path}.sig`, curve.sign(readFileSync(path), secretKey, options));

console.log(`Signed on ${curve.id}. To check:`);
console.log(`openssl pkeyutl -verify -rawin -inkey ${keyPath} -in ${path} -sigfile ${path}.sig`);
