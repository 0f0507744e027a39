// A server that checks an Ed25519 signature on each request, first by curvelanes and then by node:crypto.
import { createPublicKey, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { ed25519 } from 'curvelanes';

const count = Number(process.argv[2] ?? 20_000);
if (!Number.isInteger(count) || count < 1) {
  console.error('Usage: node examples/verify-server/server.js [requests]');
  process.exit(2);
}

// A request's path names its signer, and its body is a signature and then the message.
const SIGNATURE_BYTES = ed25519.lengths.signature;
const LONGEST_BODY = 4096;
const signers = Array.from({ length: 256 }, (_, i) => ({ path: `/${i}`, ...ed25519.keygen() }));
const requests = signers.map(({ path, secretKey }) => {
  const message = randomBytes(32);
  return { path, body: Uint8Array.of(...ed25519.sign(message, secretKey), ...message) };
});

async function serveUnderLoad(prepareKey, check) {
  const keys = new Map(signers.map(({ path, publicKey }) => [path, prepareKey(publicKey)]));
  async function statusOf(request) {
    const publicKey = keys.get(request.url);
    if (!publicKey || !(Number(request.headers['content-length']) <= LONGEST_BODY)) return 400;
    const body = Buffer.concat(await request.toArray());
    const [signature, message] = [body.subarray(0, SIGNATURE_BYTES), body.subarray(SIGNATURE_BYTES)];
    return (await check(signature, message, publicKey)) ? 204 : 403;
  }
  const server = createServer(async (request, response) => {
    response.statusCode = await statusOf(request).catch(() => 500);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const workerData = { port: server.address().port, requests, count };
  const [result] = await once(new Worker(new URL('load.js', import.meta.url), { workerData }), 'message');
  server.close();
  return result;
}

// One call for each request. Those that wait at the same time run together, in lanes.
const ours = await serveUnderLoad(ed25519.preparePublicKey, ed25519.verifyAsync);

// node:crypto too gets its keys imported beforehand, and runs on the thread pool.
const verifyAsync = promisify(verify);
const jwkOf = (bytes) => ({ kty: 'OKP', crv: 'Ed25519', x: Buffer.from(bytes).toString('base64url') });
const theirs = await serveUnderLoad(
  (bytes) => createPublicKey({ key: jwkOf(bytes), format: 'jwk' }),
  (signature, message, publicKey) => verifyAsync(null, message, publicKey, signature),
);

for (const [name, { accepted, refused, seconds }] of Object.entries({ curvelanes: ours, 'node:crypto': theirs })) {
  const rate = (count / seconds).toFixed(0).padStart(7);
  console.log(`${name.padEnd(12)}${rate} requests a second; ${accepted} accepted, ${refused} forgeries refused`);
}
const speedUp = (theirs.seconds / ours.seconds).toFixed(2);
console.log(`Speed-up ${speedUp}× on the ${ed25519.backend().kernel} kernel, HTTP and the clients included.`);
