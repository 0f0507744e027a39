/** A careless merge of JSON can put any name on Object.prototype. That may break a call, but must not forge a verdict. */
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
