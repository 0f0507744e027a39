// The clients, on a thread of their own. Each connection sends a request as soon as its last is answered.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { parentPort, workerData } from 'node:worker_threads';

const CONNECTIONS = 128;
const { port, requests, count } = workerData;
const agent = new Agent({ keepAlive: true });

async function isAccepted({ path, body }) {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, agent, method: 'POST' }).end(body),
    'response',
  );
  await once(response.resume(), 'end');
  return response.statusCode === 204;
}

async function sendAll(list, total) {
  const verdicts = [];
  let next = 0;
  async function connection() {
    for (let i = next++; i < total; i = next++) verdicts[i] = await isAccepted(list[i % list.length]);
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return verdicts;
}

// Every other message is changed, to show that a forgery fails alone. This also warms both sides up.
const mixed = requests.map(({ path, body }, i) => ({ path, body: i % 2 ? body.with(-1, body.at(-1) ^ 1) : body }));
const forgeries = await sendAll(mixed, mixed.length);
if (forgeries.some((accepted, i) => accepted !== (i % 2 === 0))) throw new Error('the server gave a wrong verdict');

const start = performance.now();
const accepted = (await sendAll(requests, count)).filter(Boolean).length;
const seconds = (performance.now() - start) / 1000;
parentPort.postMessage({ accepted, refused: forgeries.filter((each) => !each).length, seconds });
agent.destroy();
