/** Scripts that put keys' tables through their whole life, in a Node of their own. */
import { expect } from 'vitest';
import { inNode } from './child.ts';

export const OPTIONS = { flags: ['--expose-gc'], timeout: 55_000 };
export const MIB = 1024 * 1024;

export const PRELUDE = `
  const { createHash } = require('node:crypto');
  const { setImmediate: turn } = require('node:timers/promises');
  const { x25519 } = require('curvelanes/x25519');
  const { p256 } = require('curvelanes/p256');
  const seeded = (label) => new Uint8Array(createHash('sha256').update(String(label)).digest());
  const collect = async () => {
    for (let i = 0; i < 3; i++) await turn(gc());
  };`;

/** Gives how many answers it has compared with those from raw bytes. It throws at the first that differs. */
const MIX = `${PRELUDE}
  const { deepStrictEqual } = require('node:assert');
  async function mix(seed, steps) {
    let [draws, compared] = [0, 0];
    const below = (bound) => Buffer.from(seeded(seed + draws++)).readUInt32LE() % bound;
    const pool = require('curvelanes/pool').createPool({ workers: 2 });
    const owners = Array.from({ length: 12 }, (_, i) => {
      const [curve, secretKey, message] = [i % 2 ? p256 : x25519, seeded(i), seeded('message' + i)];
      const bytes = curve.getPublicKey(secretKey);
      return { curve, secretKey, message, bytes, signature: curve.sign(message, secretKey) };
    });
    const prepare = (owner) => {
      owner.key = owner.curve.preparePublicKey(owner.bytes, { precompute: [undefined, undefined, true, false][below(4)] });
    };
    owners.forEach(prepare);
    const pending = [];
    for (let step = 0; step < steps; step++) {
      const [side, call] = [below(2), ['verify', 'deriveSecret'][below(2)]];
      const { curve } = owners[side];
      const chosen = Array.from({ length: [1, 1, 3, 5, 40][below(5)] }, () => owners[2 * below(6) + side]);
      const raw = chosen.map(({ signature, message, bytes }) => ({
        ...{ signature, message: below(4) ? message : bytes, secretKey: seeded(draws), publicKey: bytes },
      }));
      const items = raw.map((item, i) => (below(8) ? { ...item, publicKey: chosen[i].key } : item));
      const expected = curve[call + 'Each'](raw);
      const check = (answers) => {
        deepStrictEqual(answers, expected, seed + ' at step ' + step);
        compared += answers.length;
      };
      const listed = ({ signature, message, secretKey, publicKey }) =>
        call === 'verify' ? [signature, message, publicKey] : [secretKey, publicKey];
      const way = below(5);
      if (way === 0) check(items.map((item) => curve[call](...listed(item))));
      else if (way === 1) check(curve[call + 'Each'](items));
      else if (way === 2) pending.push(Promise.all(items.map((item) => curve[call + 'Async'](...listed(item)))).then(check));
      else pending.push(curve[call + 'EachAsync'](items, way === 3 ? {} : { pool }).then(check));
      if (below(12) === 0) prepare(owners[below(12)]);
      // This starts the waiting requests, so what follows happens while threads read their tables.
      if (below(3) === 0) await null;
      if (below(10) === 0) await turn();
      if (step % 60 === 30) await collect();
      if (step === steps >> 1) flood(seed === 'main' ? 40 * ${MIB} : ${MIB});
    }
    await Promise.all(pending);
    pool.close();
    return compared;
  }`;

/** Has new keys earn about this many bytes of tables, as cheaply as it can, and gives the keys. */
export const FLOOD = `
  function flood(bytes) {
    const [signature, publicKey] = [new Uint8Array(64), p256.getPublicKey(seeded('flood'), false)];
    const tableBytes = ['avx2', 'ifma'].includes(p256.backend().kernel) ? 101_000 : 16_000;
    return Array.from({ length: bytes / tableBytes }, () => {
      const key = p256.preparePublicKey(publicKey);
      for (let i = 0; i < 20; i++) p256.verify(signature, signature, key);
      return key;
    });
  }`;

/** Runs the mix on the main thread and in a worker. `options` are those of `inNode`. */
export function expectMixToAgree(options: object): void {
  const inWorker = `${MIX}${FLOOD}
    const { parentPort } = require('node:worker_threads');
    mix('worker', 100).then(async (compared) => {
      // It is terminated with tables in use.
      void mix('doomed', Infinity);
      await turn();
      parentPort.postMessage(compared);
    });`;
  const script = `${MIX}${FLOOD}
    const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(inWorker)}, { eval: true });
    const other = require('node:events').once(worker, 'message').then(([compared]) => worker.terminate().then(() => compared));
    Promise.all([mix('main', 300), other]).then((counts) => console.log(JSON.stringify(counts)));`;
  const counts = inNode(script, { ...OPTIONS, type: 'commonjs', ...options });
  expect(counts[0]).toBeGreaterThan(2000);
  expect(counts[1]).toBeGreaterThan(500);
}
