// Signs a file of any size with a key that OpenSSL made, and writes a signature that OpenSSL can check.
import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { ed448, ed25519, p256, p384, p521, secp256k1 } from 'curvelanes';
import { importKey } from 'curvelanes/keys';
import { signStream } from 'curvelanes/stream';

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
// Plain EdDSA reads its message twice, so a stream needs the variant that signs a hash: Ed25519ph or Ed448ph.
const isEcdsa = curve.form === 'weierstrass';
const options = isEcdsa ? { format: 'der', hash: 'sha256' } : { ph: true };
const signature = await signStream(curve, createReadStream(path), secretKey, options).catch(({ message }) =>
  stop(message),
);
writeFileSync(`${path}.sig`, signature);

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const variant = isEcdsa ? '' : ` -pkeyopt instance:${curve.id}ph`;
const files = `-inkey ${quoted(keyPath)} -in ${quoted(path)} -sigfile ${quoted(`${path}.sig`)}`;
console.log(`Signed on ${curve.id}. To check${isEcdsa ? '' : ', with OpenSSL 3.2 or later'}:`);
console.log(`openssl pkeyutl -verify -rawin${variant} ${files}`);
