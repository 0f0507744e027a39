/** Tests for a project that has installed the package: one use of each entry point that is not a plain curve. */
import { generateKeyPairSync, sign } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { p256_hasher, p256_oprf } from '@noble/curves/nist.js';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { hex } from './bytes.ts';
import { inNode } from './child.ts';

const GROUPS = 'p256 p384 p521 secp256k1 ed25519 ed448 x25519 x448 ristretto255 decaf448'.split(' ');
const message = Uint8Array.of(1, 2, 3);
const pair = generateKeyPairSync('ed25519');

export function testEntryPoints(project: string): void {
  describe.each([
    ['module', 'await import', '--import'],
    ['commonjs', 'require', '--require'],
  ])('the other entry points, as %s', (type, load, flag) => {
    const from = (path: string) => `(${load}('curvelanes/${path}'))`;
    const resultOf = (body: string, options = {}) =>
      inNode(
        `const message = Uint8Array.of(${message}), hex = (bytes) => Buffer.from(bytes).toString('hex');
        (async () => { ${body} })().then((result) => console.log(JSON.stringify(result)));`,
        { cwd: project, type, ...options },
      );

    test('groups and OPRFs', () => {
      const secretKey = new Uint8Array(32).fill(7);
      const body = `
        const { p256 } = ${from('group/p256')};
        return [
          [${GROUPS.map((id) => `${from(`group/${id}`)}.${id}.id`)}],
          hex(p256.hashToCurve(message, { dst: 'test' }).toBytes(true)),
          hex(${from('oprf')}.voprf(p256).evaluate(Uint8Array.of(${secretKey}), message)),
        ];`;
      expect(resultOf(body)).toEqual([
        GROUPS,
        p256_hasher.hashToCurve(message, { DST: 'test' }).toHex(true),
        hex(p256_oprf.voprf.evaluate(secretKey, message)),
      ]);
    });

    test('SM2', () => {
      const body = `
        const { sm2dsa } = ${from('sm2')}, { secretKey, publicKey } = sm2dsa.keygen();
        const signature = sm2dsa.sign(message, secretKey);
        return [message, message.slice(1)].map((each) => sm2dsa.verify(signature, each, publicKey));`;
      expect(resultOf(body)).toEqual([true, false]);
    });

    test('a key file, a stream and a pool', () => {
      const body = `
        const { ed25519 } = ${from('ed25519.js')};
        const file = ${JSON.stringify(pair.publicKey.export({ type: 'spki', format: 'pem' }))};
        const [{ publicKey }] = ${from('keys')}.importKeys(file, { curves: [ed25519] });
        const signature = Uint8Array.of(${[...sign(null, message, pair.privateKey)]});
        const pool = ${from('pool')}.createPool({ workers: 2 });
        const items = [message, message.slice(1)].map((message) => ({ signature, message, publicKey }));
        const outcome = {
          streamed: await ${from('stream')}.verifyStream(ed25519, signature, [message], publicKey),
          pooled: await ed25519.verifyEachAsync(items, { pool }),
          fallbackReason: pool.fallbackReason,
        };
        pool.close();
        return outcome;`;
      expect(resultOf(body, { env: { CURVELANES_BACKEND: 'wasm' } })).toEqual({
        streamed: true,
        pooled: [true, false],
      });
    });

    test.each(['register', 'register/verify'])('%s', (entry) => {
      for (const name of ['curves', 'hashes'])
        cpSync(fromRoot('node_modules', '@noble', name), join(project, 'node_modules', '@noble', name), {
          recursive: true,
        });
      const body = `
        await import('@noble/curves/ed25519.js');
        return ${from(entry)}.report().map(({ accelerated }) => accelerated);`;
      expect(resultOf(body, { flags: [flag, `curvelanes/${entry}`] })).toEqual([true]);
    });

    test("the bundlers' plugins, and the pool's worker", () => {
      const body = `
        const { createRequire } = await import('node:module');
        return [
          Object.entries(${from('bundlers')}).map(([name, plugin]) => [name, typeof plugin()]).sort(),
          createRequire(process.cwd() + '/').resolve('curvelanes/pool/worker.js'),
        ];`;
      expect(resultOf(body)).toEqual([
        ['esbuild', 'rollup', 'vite', 'webpack'].map((name) => [name, 'object']),
        expect.stringMatching(/pool-worker\.js$/),
      ]);
    });
  });
}
