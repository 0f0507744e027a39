/** A deploy that has only the files that @vercel/nft finds. */
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadTool } from '../../scripts/lib/npm-tools.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { addon } from '../support/machine.ts';
import { runNode } from './run.ts';

const { nodeFileTrace } = await loadTool('nft', '@vercel/nft');
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'curvelanes-traced-')));
afterAll(() => rmSync(scratch, { recursive: true }));

const base = join(scratch, 'project');
for (const name of ['package.json', 'dist'])
  cpSync(fromRoot(name), join(base, 'node_modules', 'curvelanes', name), { recursive: true });
cpSync(fromRoot('node_modules', '@noble'), join(base, 'node_modules', '@noble'), { recursive: true });

async function deployed(name: string, text: string) {
  writeFileSync(join(base, name), text);
  const cwd = mkdtempSync(join(scratch, 'deploy-'));
  for (const file of (await nodeFileTrace([join(base, name)], { base })).fileList)
    cpSync(join(base, file), join(cwd, file));
  return runNode([name], { cwd });
}

const LOADING = {
  mjs: (names: string, id: string) => `import { ${names} } from '${id}';`,
  cjs: (names: string, id: string) => `const { ${names} } = require('${id}');`,
};
const ADDONS = "process.report.getReport().sharedObjects.filter((path) => path.endsWith('.node')).length";

test.each(['mjs', 'cjs'])('the plain API keeps its addon, from .%s', async (ending) => {
  const text = `${LOADING[ending]('p256', 'curvelanes/p256')} console.log(JSON.stringify(p256.backend().kind));`;
  expect(await deployed(`plain.${ending}`, text)).toBe(addon ? 'native' : 'wasm');
});

test.each([
  ['register', 'mjs'],
  ['register/verify', 'cjs'],
])('%s runs, accelerated, from .%s', async (entry, ending) => {
  const text = `${LOADING[ending]('report', `curvelanes/${entry}`)}
    import('@noble/curves/ed25519.js').then(({ ristretto255: { Point } }) => {
      const isSame = Point.fromBytes(Point.BASE.toBytes()).multiplyUnsafe(3n ** 99n).equals(Point.BASE.multiply(3n ** 99n));
      console.log(JSON.stringify([isSame, report().map(({ accelerated, reason }) => [accelerated, reason]), ${ADDONS}]));
    });`;
  expect(await deployed(`hooked.${ending}`, text)).toEqual([true, [[true, null]], addon ? 1 : 0]);
});

test('register/crypto finds its curves and the addon', async () => {
  const text = `import 'curvelanes/register/crypto';
    import { generateKeyPairSync, sign, verify } from 'node:crypto';
    const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
    const [message, verdicts] = [Uint8Array.of(1), new Set()];
    const signature = sign('sha256', message, privateKey);
    for (let i = 0; i < 200; i++) verdicts.add(verify('sha256', message, publicKey, signature));
    console.log(JSON.stringify([...verdicts, ${ADDONS}]));`;
  expect(await deployed('crypto.mjs', text)).toEqual([true, addon ? 1 : 0]);
});
