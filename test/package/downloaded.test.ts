/** What a browser downloads: its bundles, and wasm as text. */
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { toRanks } from '../../scripts/lib/wasm-text.ts';
import { fromRanks } from '../../ts/runtime/backend/text.ts';
import { hex } from '../support/bytes.ts';
import { inNode } from '../support/child.ts';
import { table } from '../support/table.ts';

test.each(['ed25519', 'p256'])("the browser's bundles agree with each other, on %s", (id) => {
  const { secretKey, publicKey, message } = table.find((each) => each.id === id).sample();
  const options = id === 'ed25519' ? { ph: true } : { extraEntropy: false };
  const url = (name: string) => JSON.stringify(pathToFileURL(fromRoot('dist', 'browser', 'curve', `${name}.js`)));
  const script = `
    import { ${id} as curve } from ${url(id)};
    import { exportSecretKey, importKey } from ${url('keys')};
    import { signStream } from ${url('stream')};
    const [given, message] = ['${hex(secretKey)}', '${hex(message)}'].map((text) => Buffer.from(text, 'hex'));
    const { secretKey, publicKey } = importKey(exportSecretKey(curve, curve.prepareSecretKey(given), 'pem'), { curves: [curve] });
    const options = ${JSON.stringify(options)};
    const signatures = [await signStream(curve, [message], secretKey, options), ...(await curve.signEachAsync([{ message, secretKey }], options))];
    console.log(JSON.stringify([publicKey, ...signatures].map((bytes) => Buffer.from(bytes).toString('hex'))));`;
  const signature = table.find((each) => each.id === id).reference.sign(message, secretKey, options);
  expect(inNode(script)).toEqual([publicKey, signature, signature].map(hex));
});

const comesBack = (bytes: Buffer): boolean => bytes.equals(fromRanks(toRanks(bytes)));

test('every module comes back from its text', () => {
  const names = readdirSync(fromRoot('wasm', 'prebuilt')).filter((name) => name.endsWith('.wasm'));
  expect(names).toContain('x25519.wasm');
  expect(names.filter((name) => !comesBack(readFileSync(fromRoot('wasm', 'prebuilt', name))))).toEqual([]);
});

test('bytes come back from their text in whichever stream they end', () => {
  const endings = [[], [0x0b], [0x20], [0x20, 0x80], [0x28, 2], [0x28, 2, 0xff], [0x41], [0x41, 0x41, 2]];
  endings.push([0xfd], [0xfd, 0, 4], [0xfd, 0x5d, 3, 0x80], [0x21], [0x22, 0x80], [0x20, 1, 0x20]);
  expect(endings.filter((bytes) => !comesBack(Buffer.from(bytes)))).toEqual([]);
});
