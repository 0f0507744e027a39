/** The builds for edge runtimes, with wasm supplied as those platforms do: already compiled. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadTool, npmTool } from '../../scripts/lib/npm-tools.ts';
import { root } from '../../scripts/lib/paths.ts';
import { table } from '../support/table.ts';

const { secretKey, publicKey, message, signature } = table.find(({ id }) => id === 'ed25519').sample();
const contents = `
  import { ed25519 } from 'curvelanes';
  const [secretKey, message] = [Uint8Array.of(${secretKey}), Uint8Array.of(${message})];
  globalThis.outcome = (async () => [ed25519.sign(message, secretKey), await ed25519.signAsync(message, secretKey)])()
    .then((signatures) => signatures.join(' '), ({ code }) => code);`;

let EdgeRuntime = null;
beforeAll(async () => {
  ({ EdgeRuntime } = await loadTool('edge-runtime'));
});

async function run(conditions: string[]) {
  const modules = {};
  const wasmImports = {
    name: 'wasm',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\.wasm\?module$/ }, ({ path, resolveDir }) => ({
        path: join(resolveDir, path.split('?')[0]),
      }));
      onLoad({ filter: /\.wasm$/ }, ({ path }) => {
        modules[basename(path)] = new WebAssembly.Module(readFileSync(path));
        return { contents: `export default modules['${basename(path)}'];` };
      });
    },
  };
  const options = { bundle: true, write: false, conditions, plugins: [wasmImports] };
  const { outputFiles } = await build({ stdin: { contents, resolveDir: root }, ...options });
  const runtime = new EdgeRuntime({
    codeGeneration: { strings: false, wasm: false },
    extend: (context) => Object.assign(context, { modules }),
  });
  runtime.evaluate(outputFiles[0].text);
  return runtime.evaluate('outcome');
}

test("in Vercel's edge-runtime, the edge-light build signs, where no wasm may be compiled", async () => {
  expect(await run(['edge-light', 'worker', 'browser'])).toBe(`${signature} ${signature}`);
});

test('the browser build cannot run there', async () => {
  expect(await run(['worker', 'browser'])).toBe('BACKEND_UNAVAILABLE');
});

test("in workerd, a request's call does not depend on a request that has been answered", async () => {
  const outdir = mkdtempSync(join(tmpdir(), 'curvelanes-workerd-'));
  onTestFinished(() => rmSync(outdir, { recursive: true }));
  const worker = `
    import { ed25519 } from 'curvelanes';
    const [signature, message, publicKey] = [Uint8Array.of(${signature}), Uint8Array.of(${message}), Uint8Array.of(${publicKey})];
    export default {
      fetch: async () => new Response(String(await ed25519.verifyAsync(signature, message, publicKey))),
      async test(_, { self }) {
        const ask = () => self.fetch('http://self/').then((response) => response.text());
        console.log(JSON.stringify([...(await Promise.all(Array.from({ length: 12 }, ask))), await ask()]));
      },
    };`;
  const options = { bundle: true, format: 'esm', conditions: ['workerd'], loader: { '.wasm': 'copy' } };
  await build({ stdin: { contents: worker, resolveDir: root }, outdir, ...options });
  const modules = readdirSync(outdir).map(
    (name) => `(name = "${name}", ${name.endsWith('.js') ? 'esModule' : 'wasm'} = embed "${name}")`,
  );
  const config = `
    using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [(name = "main", worker = (
      modules = [${modules}], bindings = [(name = "self", service = "main")], compatibilityDate = "2025-01-01",
    ))]);`;
  writeFileSync(join(outdir, 'config.capnp'), config);
  const output = execFileSync(await npmTool('workerd'), ['test', 'config.capnp'], { cwd: outdir, stdio: 'pipe' });
  expect(JSON.parse(output)).toEqual(Array(13).fill('true'));
});
