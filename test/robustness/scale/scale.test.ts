import { describe, expect, test } from 'vitest';
import { WINDOW_BYTES } from '../../../native/abi/frame.ts';
import { hex, seeded } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { peers } from '../../support/peers.ts';
import { edwardsSubjects } from '../../support/subjects.ts';

// These two have one hash each, and node:crypto to give the expected signature.
describe.each(edwardsSubjects.filter(({ id }) => id in peers))('$id', ({ id, curve, familyModule, sample }) => {
  test('a message of 1 GiB signs and verifies in fixed memory, each byte copied once for each hash', () => {
    const { secretKey, publicKey } = sample();
    const message = Buffer.alloc(2 ** 30, seeded('a length that is no multiple of a block', 1009));
    const expected = peers[id]['node:crypto'].sign(message, secretKey);

    // Counting the bytes that pass through the window shows that the work is linear, with no clock.
    const { buffer } = familyModule.instance;
    let copied = 0;
    buffer.set = (bytes, offset) => {
      copied += bytes.length;
      Uint8Array.prototype.set.call(buffer, bytes, offset);
    };
    expect(hex(curve.sign(message, secretKey))).toBe(hex(expected));
    expect(curve.verify(expected, message, publicKey)).toBe(true);
    expect(copied - 3 * message.length).toBeLessThan(WINDOW_BYTES);
    expect(copied).toBeGreaterThan(3 * message.length);

    message[message.length - 1] ^= 1;
    expect(curve.verify(expected, message, publicKey)).toBe(false);
    expect(buffer.buffer.byteLength).toBeLessThanOrEqual(2 * 2 ** 20);
  });
});

describe.each(edwardsSubjects.filter(({ id }) => id === 'ed25519'))('$id', ({ id, entry }) => {
  test('a million calls grow resident memory by under 10 MB', () => {
    const growth = inNode(`
      import { ${id} as curve } from '${entry}';
      const { secretKey, publicKey } = curve.keygen();
      const key = curve.prepareSecretKey(secretKey);
      const signature = curve.sign(publicKey, key);
      const dear = [
        () => curve.sign(publicKey, key),
        () => curve.verify(signature, publicKey, publicKey),
        () => curve.deriveSecret(secretKey, publicKey),
        () => curve.prepareSecretKey(secretKey),
        () => curve.preparePublicKey(publicKey),
      ];
      // Most calls are the cheapest that cross the ABI with a secret, so that a million do not take minutes.
      const residentAfter = (calls) => {
        for (let i = 0; i < calls; i++) (dear[i % 50] ?? curve.utils.toMontgomerySecret)(secretKey);
        return process.memoryUsage.rss();
      };
      const warm = residentAfter(300_000);
      console.log(residentAfter(1_000_000) - warm);`);
    expect(growth).toBeLessThan(10_000_000);
  });
});
