/** Keys' tables over their whole life: earning, eviction and collection, beside other threads and asynchronous calls. */
import { expect, test } from 'vitest';
import { inNode } from '../support/child.ts';
import { expectMixToAgree, FLOOD, MIB, OPTIONS, PRELUDE } from '../support/table-mix.ts';

test('every answer is that of the raw bytes, in a seeded mix of all that can happen to a table', () => {
  // glibc then overwrites what is freed, so a table that is read after that gives a wrong answer.
  expectMixToAgree({ env: { MALLOC_PERTURB_: '165' } });
});

test('earned tables keep to the budget, the least recently used goes first, and collected keys give theirs back', () => {
  const script = `${PRELUDE}${FLOOD}
    (async () => {
      const { familyModule } = require(require('node:path').resolve('dist/commonjs/family/p256.js'));
      const { call } = familyModule;
      const bytesBySlot = [];
      let last;
      familyModule.call = (request) => {
        last = request.handles?.[0];
        if (last) bytesBySlot[last.slot] = last.bytes;
        return call.call(familyModule, request);
      };
      const held = () => {
        const { count, free } = familyModule.instance.slots;
        return bytesBySlot.reduce((sum, bytes, slot) => (slot >= count || free.includes(slot) ? sum : sum + bytes), 0);
      };
      const hasTable = (key) => (p256.deriveSecret(seeded(0), key), last !== undefined);
      const asked = p256.preparePublicKey(p256.getPublicKey(seeded(1)), { precompute: true });
      const result = (() => {
        const keys = flood(24 * ${MIB});
        hasTable(keys[0]);
        keys.push(...flood(16 * ${MIB}));
        return { full: held(), kept: [keys[0], keys[1], keys.at(-1), asked].map(hasTable) };
      })();
      await collect();
      console.log(JSON.stringify({ ...result, left: held(), asked: hasTable(asked) }));
    })();`;
  const { full, kept, left, asked } = inNode(script, { ...OPTIONS, type: 'commonjs' });
  expect(full).toBeGreaterThan(30 * MIB);
  expect(full).toBeLessThanOrEqual(32 * MIB);
  expect([kept, asked]).toEqual([[true, false, true, true], true]);
  expect(left).toBeLessThan(MIB / 4);
});

test("in wasm, the memory of all modules together keeps to the budget while one curve's keys evict another's", () => {
  const script = `
    const memories = new Map();
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(module, imports) {
        super(module, imports);
        memories.set(module, [this.exports.memory, this.exports.memory.buffer.byteLength]);
      }
    };
    ${PRELUDE}
    const grown = () => [...memories.values()].map(([memory, atFirst]) => memory.buffer.byteLength - atFirst);
    const keys = [];
    let most = 0;
    for (const [curve, count] of [[x25519, 1400], [p256, 1400]]) {
      const bytes = curve.getPublicKey(seeded(0));
      for (let i = 0; i < count; i++) {
        keys.push(curve.preparePublicKey(bytes));
        // A use counts even if the kernel then has little to do.
        for (let use = 0; use < 30; use++) curve.verify(new Uint8Array(64).fill(255), bytes, keys.at(-1));
        most = Math.max(most, grown().reduce((sum, bytes) => sum + bytes));
      }
    }
    console.log(JSON.stringify({ most, last: grown().at(-1) }));`;
  const { most, last } = inNode(script, { ...OPTIONS, type: 'commonjs', env: { CURVELANES_BACKEND: 'wasm' } });
  expect(most).toBeGreaterThan(30 * MIB);
  // Each of the two memories grows a mebibyte ahead of its tables.
  expect(most).toBeLessThanOrEqual((32 + 2) * MIB);
  expect(last).toBeGreaterThan(20 * MIB);
});
