// The clients, on a thread of their own. Each connection sends a request as soon as its last is answered.
// They write HTTP by hand: node:http's client is slower than its server, and would be what was measured.
import { once } from 'node:events';
import { connect } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';

const { port, requests, count } = workerData;
const sockets = Array.from({ length: 128 }, () => connect(port, '127.0.0.1').setEncoding('latin1'));

const encode = (path, body) =>
  Buffer.concat([
    Buffer.from(`POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n`),
    body,
  ]);

async function isAccepted(socket, bytes) {
  socket.write(bytes);
  let response = '';
  while (!response.endsWith('\r\n\r\n')) response += await once(socket, 'data');
  return response.startsWith('HTTP/1.1 204');
}

async function sendAll(list, total) {
  const verdicts = [];
  let next = 0;
  async function keepBusy(socket) {
    for (let i = next++; i < total; i = next++) verdicts[i] = await isAccepted(socket, list[i % list.length]);
  }
  await Promise.all(sockets.map(keepBusy));
  return verdicts;
}

// Every other message is changed, to show that a forgery fails alone. This also warms both sides up.
const mixed = requests.map(({ path, body }, i) => encode(path, i % 2 ? body.with(-1, body.at(-1) ^ 1) : body));
const verdicts = await sendAll(mixed, mixed.length);
if (verdicts.some((accepted, i) => accepted !== (i % 2 === 0))) throw new Error('the server gave a wrong verdict');

const honest = requests.map(({ path, body }) => encode(path, body));
const start = performance.now();
const accepted = (await sendAll(honest, count)).filter(Boolean).length;
const seconds = (performance.now() - start) / 1000;
parentPort.postMessage({ accepted, refused: verdicts.filter((each) => !each).length, seconds });
for (const socket of sockets) socket.destroy();
