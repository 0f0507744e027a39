/** Calls as servers and pages make them: many at once, one at a time, on a pool, and on streams. */
import { execFileSync } from 'node:child_process';
import { createPublicKey, verify } from 'node:crypto';
import { promisify } from 'node:util';
import { fromRoot } from '../scripts/lib/paths.ts';
import { bundle, findChromium, openSite } from '../test/support/browser.ts';
import { compare, stall } from './async.ts';
import { type Entry, quotient, quotientOfBests, type Reading } from './figure.ts';
import { inFreshNode } from './footprint.ts';
import { type Input, makeInputs, repeated } from './inputs.ts';
import { concurrentCalls, longStream } from './memory-scripts.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { limits } from './targets.ts';

const CALLS = 10_000;
const STREAM_BYTES = 3e9;
/** These rounds take seconds each. */
const MOST_ROUNDS = 3;

const allAtOnce = (curve: Contestant, items: readonly Input[]): Promise<boolean[]> =>
  Promise.all(items.map(({ signature, message, publicKey }) => curve.verifyAsync(signature, message, publicKey)));

async function concurrentCost(curve: Contestant, rounds: number): Promise<Reading> {
  const items = repeated(makeInputs(curve), CALLS);
  const [apart, together] = [() => allAtOnce(curve, items), () => curve.verifyEachAsync(items)];
  await Promise.all([apart(), together()]);
  return { ...(await compare(rounds, CALLS, apart, together)), limit: limits.concurrentCost };
}

async function loneCall(curve: Contestant, rounds: number): Promise<Reading> {
  const items = makeInputs(curve).map((input) => {
    const jwk = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(input.publicKey).toString('base64url') };
    return {
      ...input,
      ours: curve.preparePublicKey(input.publicKey, { precompute: false }),
      theirs: createPublicKey({ key: jwk, format: 'jwk' }),
    };
  });
  const inTurn = (check: (item: (typeof items)[number]) => Promise<boolean>) => async () => {
    const verdicts: boolean[] = [];
    for (const item of items) verdicts.push(await check(item));
    return verdicts;
  };
  const verifyLater = promisify(verify);
  const theirs = inTurn((item) => verifyLater(null, item.message, item.theirs, item.signature));
  const ours = inTurn((item) => curve.verifyAsync(item.signature, item.message, item.ours));
  return compare(rounds, items.length, theirs, ours);
}

function stallOfCalls(curve: Contestant, rounds: number): Promise<Reading> {
  const items = repeated(makeInputs(curve), CALLS);
  return stall(rounds, () => allAtOnce(curve, items));
}

function stallAfterCheapItems(curve: Contestant, rounds: number): Promise<Reading> {
  const good = makeInputs(curve);
  const cheap = repeated([{ ...good[0], signature: new Uint8Array(curve.lengths.signature) }], 1024);
  return stall(rounds, () => curve.verifyEachAsync([...cheap, ...good]));
}

const extraMemory = (backend: string, script: string, limit: number): Reading => ({
  value: inFreshNode(backend, script) / 1e6,
  unit: 'MB',
  limit: limit / 1e6,
});

/** The example's clients share the machine with its server. */
function server(backend: string): Reading {
  const options = { env: { ...process.env, CURVELANES_BACKEND: backend }, encoding: 'utf8' } as const;
  const output = execFileSync(process.execPath, [fromRoot('examples', 'verify-server', 'server.js')], options);
  const [ours, theirs] = (output.match(/\d+(?= requests a second)/g) as string[]).map(Number);
  return quotient(ours, theirs, 'requests a second');
}

const IN_PAGE = `
  import { schnorr } from 'curvelanes';
  import { createPool } from 'curvelanes/pool';
  export async function times(rounds) {
    const items = Array.from({ length: 4096 }, () => {
      const { secretKey, publicKey } = schnorr.keygen();
      return { message: publicKey, publicKey, signature: schnorr.sign(publicKey, secretKey) };
    });
    const pool = createPool({ workers: 2 });
    const ways = [() => schnorr.verifyEach(items), () => schnorr.verifyEachAsync(items, { pool })];
    const times = [[], []];
    for (let round = -3; round < rounds; round++) {
      for (const [i, way] of ways.entries()) {
        const start = performance.now();
        if ((await way()).includes(false) || pool.fallbackReason) throw new Error('the pool did not work');
        if (round >= 0) times[i].push(performance.now() - start);
      }
    }
    return times;
  }`;

async function poolInChromium(rounds: number): Promise<Reading> {
  const site = await openSite(bundle(IN_PAGE));
  try {
    const page = await site.browser.newPage();
    await page.goto(site.url);
    const times = (await page.evaluate(`import('/bundle.js').then(({ times }) => times(${rounds}))`)) as number[][];
    return { ...quotientOfBests(times, 'ms'), least: limits.twoCoreSpeedUp };
  } finally {
    await site.close();
  }
}

export function loadFigures(backends: readonly string[], rounds: number): Entry[] {
  const few = Math.min(rounds, MOST_ROUNDS);
  const onBackend = (backend: string): Entry[] => {
    const ed25519 = (): Contestant => loadCurve('ed25519', backend);
    const onAddon: Entry[] = [
      ['one awaited verifyAsync, speed against node:crypto', () => loneCall(ed25519(), rounds)],
      ['the verifying server, speed against node:crypto', () => server(backend)],
    ];
    const entries: Entry[] = [
      [`${CALLS} verifyAsync, time against one batch`, () => concurrentCost(ed25519(), few)],
      [
        `${CALLS} verifyAsync, extra memory`,
        () => extraMemory(backend, concurrentCalls(CALLS), limits.concurrentBytes),
      ],
      [`${CALLS} verifyAsync, stall of the event loop`, () => stallOfCalls(ed25519(), few)],
      [
        'cheap items and then dear, stall of the event loop',
        () => stallAfterCheapItems(loadCurve('p521', backend), few),
      ],
      ['a stream of 3 GB, extra memory', () => extraMemory(backend, longStream(STREAM_BYTES), limits.streamBytes)],
      ...(backend === 'wasm' ? [] : onAddon),
    ];
    return entries.map(([name, measure]) => [`load: ${name}, ${backend}`, measure]);
  };
  const pool: Entry = ['load: a pool of two in Chromium, speed against one thread', () => poolInChromium(few)];
  return [...backends.flatMap(onBackend), ...(findChromium() ? [pool] : [])];
}
