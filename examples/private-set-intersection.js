// A client learns which of its addresses a server also has. The server learns only how many the client asked about.
// Both sides run here, in one process. Each must follow the protocol: a server that cheats can change the answer.
import { ristretto255 } from 'curvelanes/group/ristretto255';

const size = Number(process.argv[2] ?? 100_000);
if (!Number.isInteger(size) || size < 1 || size > 1_000_000) {
  console.error('Usage: node examples/private-set-intersection.js [addresses in each list, from 1 to 1000000]');
  process.exit(2);
}

const { Point, Scalar } = ristretto255;
const dst = 'curvelanes-example-PSI-V1';
const PIECE = 2000;
const SAMPLE = 100;

const listOf = (count, step) => Array.from({ length: count }, (_, i) => `user${step * i}@example.com`);
const encode = (address) => new TextEncoder().encode(address);
const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** Each side needs only these: to hash addresses to points, to decode points, and to multiply points by one scalar. */
const ours = {
  hash: (addresses) => ristretto255.hashToCurveEachAsync(addresses.map(encode), { dst }),
  decode: (list) => list.map((bytes) => Point.fromBytes(bytes)),
  multiply: (points, scalar) => Point.multiplyEachAsync(points, Array(points.length).fill(scalar)),
};

async function intersect(library, clientList, serverList, report = () => {}) {
  /** Turns each item into a point with `read`, and gives that point times `scalar`, as the bytes that are sent. */
  async function step(name, items, read, scalar) {
    const results = [];
    while (results.length < items.length) {
      const points = await read(items.slice(results.length, results.length + PIECE));
      for (const product of await library.multiply(points, scalar)) results.push(product.toBytes());
      report(name, results.length, items.length);
    }
    return results;
  }

  const [key, blind] = [Scalar.random(), Scalar.random()];
  // Sorted, so that a tag's place says nothing of its address.
  const tags = (await step('The server tags its list', serverList, library.hash, key)).map(hex).sort();
  const blinded = await step('The client blinds its list', clientList, library.hash, blind);
  const answers = await step('The server applies its key', blinded, library.decode, key);
  const unblinded = await step('The client removes its blind', answers, library.decode, Scalar.invert(blind));
  const known = new Set(tags);
  return clientList.filter((_, i) => known.has(hex(unblinded[i])));
}

function progress(name, done, total) {
  if (process.stderr.isTTY || done === total)
    process.stderr.write(`\r${name}: ${done} of ${total}${done === total ? '\n' : ''}`);
}

async function timed(library, count, report) {
  const start = performance.now();
  const shared = await intersect(library, listOf(count, 2), listOf(count, 3), report);
  return { shared, seconds: (performance.now() - start) / 1000 };
}

const { shared, seconds } = await timed(ours, size, progress);
console.log(`The lists share ${shared.length} of their ${size} addresses. The last is ${shared.at(-1)}.`);
console.log(`curvelanes (${ristretto255.backend().kernel}): ${seconds.toFixed(1)} s`);

const { ristretto255_hasher: hasher } = await import('@noble/curves/ed25519.js');
const noble = {
  hash: (addresses) => addresses.map((address) => hasher.hashToCurve(encode(address), { DST: dst })),
  decode: (list) => list.map((bytes) => hasher.Point.fromBytes(bytes)),
  multiply: (points, scalar) => points.map((point) => point.multiply(hasher.Point.Fn.fromBytes(scalar))),
};
const count = Math.min(size, SAMPLE);
const sample = await timed(noble, count);
const whole = (sample.seconds * size) / count;
console.log(`noble: ${sample.seconds.toFixed(1)} s for ${count} addresses, so about ${whole.toFixed(0)} s for ${size}`);
