/** The limits on memory, at ten times the sizes that they are stated for, in a process whose memory is capped. */
import { describe, expect, test } from 'vitest';
import { concurrentCalls, longStream, sharedMessage } from '../../../bench/memory-scripts.ts';
import { limits } from '../../../bench/targets.ts';
import { inNode } from '../../support/child.ts';
import { EVERYTHING } from '../../support/depth.ts';
import { given } from '../../support/suites.ts';

/** On the data, since wasm reserves gigabytes of addresses that it never uses. */
const capped = (script: string) => inNode(script, { through: ['prlimit', `--data=${2 ** 30}`] });
const isWasm = process.env.CURVELANES_BACKEND === 'wasm';
const MESSAGE_BYTES = 4 << 20;

given(process.platform === 'linux', 'Only Linux has prlimit').describe('under a cap of 1 GiB', () => {
  test('a program that needs more is refused it', () => {
    expect(
      capped('try { new ArrayBuffer(2 ** 30); } catch ({ message }) { console.log(JSON.stringify(message)); }'),
    ).toMatch(/allocation failed/);
  });

  test.each([undefined, 'ed25519.verifyEachAsync([item])'])('100,000 concurrent calls: %s', (call) => {
    expect(capped(concurrentCalls(100_000, call))).toBeLessThan(10 * limits.concurrentBytes);
  });

  test('copies that do not fit are rejections, and the calls that fit go on', () => {
    const script = `
      import { ed25519 } from 'curvelanes';
      const { secretKey, publicKey } = ed25519.keygen();
      const message = new Uint8Array(200e6);
      const signature = ed25519.sign(publicKey, secretKey);
      const calls = [ed25519.verifyAsync(signature, publicKey, publicKey)];
      while (calls.length < 9) calls.push(ed25519.verifyAsync(signature, message, publicKey).catch(({ code }) => code));
      console.log(JSON.stringify([...new Set(await Promise.all(calls))]));`;
    expect(capped(script)).toEqual([true, false, 'LIMIT_EXCEEDED']);
  });

  // The whole of these two is minutes of hashing, and is left to the suite `deep`.
  describe.each(['verifyEach', 'verifyEachAsync'])('%s', (call) => {
    const [count, bytes] = [EVERYTHING ? 256 : 30, 10 * MESSAGE_BYTES];
    test(`${count} items share one copy of 40 MiB in shared memory`, () => {
      expect(capped(sharedMessage(count, bytes, call))).toBeLessThan(2 * bytes);
    });
  });

  const gigabytes = EVERYTHING ? 30 : isWasm ? 1.2 : 5;
  test(`a stream of ${gigabytes} GB`, () => {
    expect(capped(longStream(gigabytes * 1e9))).toBeLessThan(limits.streamBytes);
  });
});
