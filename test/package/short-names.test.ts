/** The flavours whose internal properties the build renames. */
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { checkNoInternalNames } from '../../scripts/lib/short-names.ts';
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

test('a generated module that uses a renamed property stops the build', () => {
  for (const code of ['f({ slot: 1 })', 'f({ id, owner })', 'context.slot.curve'])
    expect(() => checkNoInternalNames('a.js', code)).toThrow('short-names.ts');
});
