// Serves a page that agrees keys with this process, and answers its encrypted messages. Open the link that it prints.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { ed25519 } from 'curvelanes';
import { buildSync } from 'esbuild';
import { accept, toHex } from './protocol.js';

const LONGEST_BODY = 4096;
const SESSION_MILLISECONDS = 60_000;
const PAGE = '<!doctype html><title>Key exchange</title><pre></pre><script type="module" src="/client.js"></script>';

const entryPoints = [fileURLToPath(new URL('client.js', import.meta.url))];
const [script] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;

// A real server keeps one identity, in a file.
const identity = ed25519.prepareSecretKey(ed25519.utils.randomSecretKey());
const sessions = new Map();

async function bodyOf(request) {
  if (!(Number(request.headers['content-length']) <= LONGEST_BODY)) throw new Error('the body must be short');
  return Buffer.concat(await request.toArray());
}

async function answer(request) {
  if (request.url === '/') return ['text/html', PAGE];
  if (request.url === '/client.js') return ['text/javascript', script.contents];
  if (request.url === '/hello') {
    const { channel, reply } = await accept(identity, await bodyOf(request));
    sessions.set(`/session/${channel.id}`, channel);
    setTimeout(() => sessions.delete(`/session/${channel.id}`), SESSION_MILLISECONDS);
    return ['application/octet-stream', reply];
  }
  const channel = sessions.get(request.url);
  if (!channel) throw new Error('no such session');
  const text = await channel.open(await bodyOf(request));
  return ['application/octet-stream', await channel.seal(`Node read: ${text}`)];
}

const server = createServer((request, response) =>
  answer(request).then(
    ([type, body]) => response.writeHead(200, { 'Content-Type': type }).end(body),
    (error) => response.writeHead(400, { 'Content-Type': 'text/plain' }).end(error.message),
  ),
);
server.listen(0, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}/#${toHex(identity.publicKey)}`);
});
