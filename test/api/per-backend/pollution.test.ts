/** A careless merge of JSON can put any name on Object.prototype. That may break a call, but must not forge a verdict. */
import { ed25519 } from '@noble/curves/ed25519.js';
import { p256 } from '@noble/curves/nist.js';
import { expect, test } from 'vitest';
import { inNode } from '../../support/child.ts';

test('no name on Object.prototype makes a bad signature pass', () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { ed25519, p256, schnorr, x25519 } from 'curvelanes';
    // The language itself calls these two, and so would break this script.
    const names = [...new Set(readFileSync('dist/node/curvelanes-core.js', 'utf8').match(/(?<=\\.)\\w+/g))]
      .filter((name) => !(name in Object.prototype) && !['then', 'return'].includes(name));
    const calls = [ed25519, p256, schnorr, x25519].flatMap((curve) => {
      const { secretKey, publicKey } = curve.keygen();
      const [signature, message] = [curve.sign(Uint8Array.of(1), secretKey), Uint8Array.of(2)];
      return [
        () => curve.verify(signature, message, publicKey),
        () => curve.verifyEach([{ signature, message, publicKey }])[0],
      ];
    });
    const verdictOf = (call) => { try { return call(); } catch { return 'threw'; } };
    const forging = names.filter((name) => {
      Object.prototype[name] = true;
      const verdicts = calls.map(verdictOf);
      delete Object.prototype[name];
      return verdicts.includes(true);
    });
    console.log(JSON.stringify({ tried: names.length > 100, forging, after: calls.map(verdictOf) }));`;
  expect(inNode(script)).toEqual({ tried: true, forging: [], after: Array(8).fill(false) });
});

test('a curve that is set up under a polluted Object.prototype still makes a sum affine to encode it', () => {
  const script = `
    Object.prototype.takesSums = true;
    const { p256, ed25519 } = await import('curvelanes');
    const encoded = ({ Point: { BASE } }) => Buffer.from(BASE.add(BASE).toBytes()).toString('hex');
    console.log(JSON.stringify([p256, ed25519].map(encoded)));`;
  expect(inNode(script)).toEqual([p256, ed25519].map(({ Point }) => Point.BASE.double().toHex()));
});
