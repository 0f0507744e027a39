/** The built package, as seen from outside. */

import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import * as tinySecp256k1 from 'tiny-secp256k1';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { bundles } from '../../bench/targets.ts';
import { ADDON_NAME, fromRoot, root } from '../../scripts/lib/paths.ts';
import { probe } from '../../scripts/lib/process.ts';
import { GROUPS } from '../../ts/accelerate/fields.ts';
import { builtHereMark } from '../../ts/runtime/backend/addon-file.ts';
import { ADAPTER_ENTRIES, NOBLE_EXPORTS, NOBLE_PROTOCOL_EXPORTS, nobleEntry } from '../support/adapters.ts';
import { bundle, downloadBytes } from '../support/browser.ts';
import { hex } from '../support/bytes.ts';
import { inNode } from '../support/child.ts';
import { addon, canBuildAddon } from '../support/machine.ts';
import { given } from '../support/suites.ts';
import { table } from '../support/table.ts';

const unforced = { CURVELANES_BACKEND: '' };
const { id, sample } = table.find((each) => each.id === 'x25519');

test('there is an addon wherever one can be built', () => {
  expect(addon !== undefined).toBe(canBuildAddon());
});

test('there are no runtime dependencies', () => {
  expect(
    Object.keys(JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'))).filter((key) => /dependencies/i.test(key)),
  ).toEqual(['devDependencies']);
});

const standard = table.filter(({ row }) => row.status === 'standard').map((each) => each.id);
const EXPORTS = {
  curvelanes: ['CurveError', 'schnorr', ...standard].sort(),
  ...Object.fromEntries(table.map((each) => [each.entry, [each.id]])),
  'curvelanes/secp256k1': ['schnorr', 'secp256k1'],
  'curvelanes/sm2': ['sm2', 'sm2dsa'],
  ...Object.fromEntries([...GROUPS, 'x25519', 'x448'].map((id) => [`curvelanes/group/${id}`, [id]])),
  'curvelanes/oprf': ['oprf', 'poprf', 'voprf'],
  'curvelanes/all': ['curves', 'getCurve'],
  'curvelanes/custom': ['weierstrass'],
  'curvelanes/keys': ['exportPublicKey', 'exportSecretKey', 'importKey', 'importKeys'],
  'curvelanes/explain': ['explain'],
  'curvelanes/pool': ['createPool'],
  'curvelanes/stream': ['signStream', 'verifyStream'],
  'curvelanes/compat/tiny-secp256k1': Object.keys(tinySecp256k1).sort(),
  ...Object.fromEntries(
    Object.entries(NOBLE_EXPORTS).map(([name, names]) => [
      nobleEntry(name),
      [...names, ...NOBLE_PROTOCOL_EXPORTS[name]].sort(),
    ]),
  ),
};

test.each(['node', 'commonjs', 'browser', 'workerd', 'edge-light'])(
  "the exports' patterns match no other entry in %s",
  (flavour) => {
    const namesIn = (folder: string): string[] =>
      readdirSync(fromRoot('dist', flavour, folder), { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.js'))
        .map((path) => path.slice(0, -'.js'.length).replaceAll('\\', '/'));
    const entries = [...namesIn('curve').map((name) => `curvelanes/${name}`), ...namesIn('noble').map(nobleEntry)];
    expect(['curvelanes', ...entries].sort()).toEqual(Object.keys(EXPORTS).sort());
  },
);

/** The root takes every type that ts/types.ts exports, and each is then permanent. */
test('the root exports these types and no others', () => {
  const expected = `AnyCurve AsyncOptions Backend Curve CurveUtils CustomCurveParams EcdsaRecoverOptions
    EcdsaSignOptions EcdsaVerifyOptions EdwardsCurve EdwardsPoint EdwardsPointClass EdwardsSignOptions
    EdwardsVerifyOptions HashName MontgomeryCurve MontgomeryPoint MontgomerySignOptions NoOptions PlainEdwardsCurve Point
    PointClass Public PublicKey Schnorr Secret SecretKey SignItem SignatureFormat VerifyItem WeierstrassCurve
    WeierstrassPoint WeierstrassPointClass`;
  const types = readFileSync(fromRoot('dist', 'node', 'index.d.ts'), 'utf8');
  const names = Array.from(types.matchAll(/^export type \{ (.*) \}/gm)).flatMap(([, list]) => list.split(', '));
  expect(names.sort()).toEqual(expected.split(/\s+/));
});

describe.each([
  ['module', 'await import'],
  ['commonjs', 'require'],
])('as %s', (type, load) => {
  test("each entry exports its names and no others, even with no TextEncoder, as in Jest's jsdom", () => {
    const script = `
      delete globalThis.TextEncoder;
      delete globalThis.TextDecoder;
      const names = {};
      for (const entry of ${JSON.stringify(Object.keys(EXPORTS))}) names[entry] = Object.keys(${load}(entry)).sort();
      console.log(JSON.stringify(names));`;
    expect(inNode(script, { type })).toEqual(EXPORTS);
  });

  test("a path may end in .js, as noble's do", () => {
    const script = `
      const paths = ['curvelanes/ed25519', 'curvelanes/research/ted127', 'curvelanes/group/p256'];
      const same = [];
      for (const path of paths) same.push((${load}(path)) === (${load}(path + '.js')));
      console.log(JSON.stringify(same));`;
    expect(inNode(script, { type })).toEqual([true, true, true]);
  });

  test.each([
    ['first', 'unshift'],
    ['last', 'push'],
  ])("the root, loaded %s, has the same objects as the curves' own modules", (_, put) => {
    const script = `
      const entries = ${JSON.stringify(standard.map((each) => `curvelanes/${each}`))};
      entries.${put}('curvelanes');
      const loaded = {};
      for (const entry of entries) loaded[entry] = ${load}(entry);
      const { curvelanes: { CurveError, ...fromRoot }, ...others } = loaded;
      const own = Object.assign({}, ...Object.values(others));
      console.log(JSON.stringify(Object.keys(fromRoot).filter((name) => fromRoot[name] === own[name]).sort()));`;
    expect(inNode(script, { type })).toEqual(['schnorr', ...standard].sort());
  });

  test("each of the root's curves finds its wasm", () => {
    const samples = table.filter((each) => standard.includes(each.id)).map((each) => [each.id, each.sample()]);
    const script = `
      const curves = ${load}('curvelanes');
      const keys = ${JSON.stringify(samples.map(([name, { secretKey }]) => [name, hex(secretKey)]))};
      console.log(JSON.stringify(keys.map(([name, key]) => Buffer.from(curves[name].getPublicKey(Buffer.from(key, 'hex'))).toString('hex'))));`;
    const expected = samples.map(([, { publicKey }]) => hex(publicKey));
    expect(inNode(script, { type, env: { CURVELANES_BACKEND: 'wasm' } })).toEqual(expected);
  });

  test('the internals cannot be imported', () => {
    // The pattern of the curves takes in most paths, and sends them to files that are not there.
    const missing = type === 'module' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND';
    const expected = {
      x25519: 'loaded',
      'curvelanes-core': missing,
      'family/x25519': missing,
      '../curvelanes-core': 'ERR_INVALID_MODULE_SPECIFIER',
      'dist/node/index.js': missing,
      'compat/noble/nist': missing,
      'compat/noble/types.js': missing,
    };
    const script = `(async () => {
      const outcomes = {};
      for (const path of ${JSON.stringify(Object.keys(expected))}) {
        try { ${load}('curvelanes/' + path); outcomes[path] = 'loaded'; } catch ({ code }) { outcomes[path] = code; }
      }
      console.log(JSON.stringify(outcomes));
    })()`;
    expect(inNode(script, { type })).toEqual(expected);
  });

  test('wasm runs, even where require cannot load an ES module', () => {
    const script = `
      const { ${id} } = ${load}('curvelanes/${id}');
      console.log(JSON.stringify(Buffer.from(${id}.getPublicKey(Buffer.from('${hex(sample().secretKey)}', 'hex'))).toString('hex')));`;
    const flags = process.features.require_module ? ['--no-experimental-require-module'] : [];
    expect(inNode(script, { type, flags, env: { CURVELANES_BACKEND: 'wasm' } })).toBe(hex(sample().publicKey));
  });

  test("key files and adapters share the curves' errors and keys", () => {
    const script = `
      const { CurveError, ed25519 } = ${load}('curvelanes');
      const { exportSecretKey, importKey } = ${load}('curvelanes/keys');
      const noble = ${load}('${nobleEntry('ed25519')}');
      const pem = exportSecretKey(ed25519, ed25519.prepareSecretKey(new Uint8Array(32)), 'pem');
      const { secretKey, publicKey } = importKey(pem, { curves: [ed25519] });
      const verdicts = [noble.ed25519.verify(ed25519.sign(secretKey, secretKey), secretKey, publicKey)];
      try { importKey(pem, { curves: [] }); } catch (error) { verdicts.push(error instanceof CurveError, error.code); }
      console.log(JSON.stringify(verdicts));`;
    expect(inNode(script, { type })).toEqual([true, true, 'UNSUPPORTED_CURVE']);
  });

  test('importing opens no backend and adds no global', () => {
    const script = `
      const before = Reflect.ownKeys(globalThis).length;
      const opened = [];
      process.dlopen = () => opened.push('addon');
      WebAssembly.Module = function () { opened.push('wasm'); };
      for (const entry of ${JSON.stringify(['curvelanes', 'curvelanes/all', 'curvelanes/custom', ...ADAPTER_ENTRIES])}) ${load}(entry);
      console.log(JSON.stringify([opened, Reflect.ownKeys(globalThis).length - before]));`;
    expect(inNode(script, { type, env: unforced })).toEqual([[], 0]);
  });
});

describe('backends', () => {
  const folder = mkdtempSync(join(tmpdir(), 'curvelanes '));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const name of ['package.json', 'dist/node']) cpSync(fromRoot(name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'dist', 'addon'));

  const attempt = (options) =>
    inNode(
      `import { ${id} as curve } from 'curvelanes';
      try {
        const publicKey = Buffer.from(curve.getPublicKey(Buffer.from('${hex(sample().secretKey)}', 'hex'))).toString('hex');
        console.log(JSON.stringify({ publicKey, ...curve.backend() }));
      } catch ({ code }) {
        let verdict;
        try { verdict = curve.verify(new Uint8Array(64), new Uint8Array(0), new Uint8Array(32)); } catch (error) { verdict = error.code; }
        console.log(JSON.stringify({ code, verdict }));
      }`,
      options,
    );
  const unavailable = { code: 'BACKEND_UNAVAILABLE', verdict: 'BACKEND_UNAVAILABLE' };

  given(addon, 'There is no addon').test('the best kernel is the default', () => {
    expect(attempt({ env: unforced })).toEqual({
      publicKey: hex(sample().publicKey),
      kind: 'native',
      kernel: addon.kernels.at(-1),
    });
  });

  given(addon, 'There is no addon').describe('with a copy of the addon', () => {
    const [original, copy] = [root, folder].map((place) => join(place, 'dist', 'addon', ADDON_NAME));
    const rewrite = (change: (bytes: Buffer) => Uint8Array) => writeFileSync(copy, change(readFileSync(original)));
    const inCopy = (flags: string[] = []) => attempt({ cwd: folder, env: unforced, flags });

    beforeEach(() => cpSync(dirname(original), dirname(copy), { recursive: true }));

    test("it runs where Node's own modules can only be had by require", () => {
      expect(inCopy(['--import', 'data:text/javascript,delete process.getBuiltinModule']).kind).toBe('native');
    });

    test('it runs where there is no wasm', () => {
      expect(inCopy(['--jitless']).kind).toBe('native');
    });

    test.each([
      ['missing', /ENOENT/, () => rmSync(copy)],
      ['empty', /truncated/, () => rewrite(() => new Uint8Array(0))],
      ['cut in its header', /truncated/, () => rewrite((bytes) => bytes.subarray(0, 100))],
      ['cut after its first page', /truncated|beyond/, () => rewrite((bytes) => bytes.subarray(0, 4096))],
      ['cut in half', /truncated|beyond/, () => rewrite((bytes) => bytes.subarray(0, bytes.length / 2))],
      ['for another system', /ELF|mach-o/i, () => rewrite((bytes) => bytes.fill('MZ', 0, 4))],
    ])('that is %s, wasm runs and says why, unless the addon was demanded', (_, reason, harm) => {
      harm();
      const { fallbackReason, ...rest } = inCopy();
      expect(rest).toEqual({ publicKey: hex(sample().publicKey), kind: 'wasm', kernel: 'wasm' });
      expect(fallbackReason).toContain(ADDON_NAME);
      expect(fallbackReason).toMatch(reason);
      expect(attempt({ cwd: folder, env: { CURVELANES_BACKEND: 'native' } })).toEqual(unavailable);
    });

    given(process.platform === 'linux' && probe('strip', '--version'), 'This needs Linux and strip').test(
      'it runs once it has been stripped, and has had a signature appended',
      () => {
        execFileSync('strip', ['--remove-section=.comment', copy]);
        expect(readFileSync(copy).equals(readFileSync(original))).toBe(false);
        expect(inCopy().kind).toBe('native');
        appendFileSync(copy, 'a signature');
        expect(inCopy().kind).toBe('native');
      },
    );

    test('on macOS, a released one runs only on demand, and one that was built there runs by default', () => {
      const released = join(dirname(copy), `darwin-${process.arch}.node`);
      renameSync(copy, released);
      rmSync(builtHereMark(released), { force: true });
      const flags = [
        '--import',
        "data:text/javascript,Object.defineProperty(process, 'platform', { value: 'darwin' })",
      ];
      const { fallbackReason, ...rest } = inCopy(flags);
      expect(rest).toEqual({ publicKey: hex(sample().publicKey), kind: 'wasm', kernel: 'wasm' });
      expect(fallbackReason).toContain('set CURVELANES_BACKEND=native');
      expect(attempt({ cwd: folder, env: { CURVELANES_BACKEND: 'native' }, flags }).kind).toBe('native');
      writeFileSync(builtHereMark(released), '');
      expect(inCopy(flags).kind).toBe('native');
    });
  });

  test.each(['esm', 'cjs'])('a bundle for Node, as %s, runs on wasm and looks for no addon', (format) => {
    const outfile = join(folder, 'dist', 'app', `bundle.${format === 'esm' ? 'mjs' : 'cjs'}`);
    const stdin = { contents: `export { ${id} } from 'curvelanes';`, resolveDir: fromRoot() };
    buildSync({ stdin, bundle: true, platform: 'node', format, outfile, logLevel: 'error' });
    const script = `
      let looked = false;
      process.dlopen = () => (looked = true);
      const { ${id} } = await import(${JSON.stringify(pathToFileURL(outfile))});
      console.log(JSON.stringify([${id}.backend().kind, looked]));`;
    expect(inNode(script, { env: unforced })).toEqual(['wasm', false]);
    expect(readFileSync(outfile, 'utf8').match(/(?<=^\/\/ .*wasm\/)\w+/gm)).toEqual([id]);
  });

  test.each([process.arch === 'x64' ? 'neon' : 'avx2', 'nonsense'])(
    'forcing %s, which cannot run, throws',
    (CURVELANES_BACKEND) => {
      expect(attempt({ env: { CURVELANES_BACKEND } })).toEqual(unavailable);
    },
  );

  test.each([
    ['has no wasm', 'delete globalThis.WebAssembly', /React Native, is not supported$/],
    [
      'compiles no wasm from bytes',
      "globalThis.WebAssembly = (await import('node:vm')).runInNewContext('WebAssembly', {}, { contextCodeGeneration: { wasm: false } })",
      /export condition workerd, or edge-light on Vercel$/,
    ],
  ])('a runtime that %s gets advice of its own', (_, setUp, advice) => {
    const script = `
      ${setUp};
      const { x25519 } = await import('curvelanes/x25519');
      try { x25519.keygen(); } catch ({ message }) { console.log(JSON.stringify(message)); }`;
    expect(inNode(script, { env: { CURVELANES_BACKEND: 'wasm' } })).toMatch(advice);
  });

  test('an engine with no wasm is told so', () => {
    expect(
      attempt({
        env: { CURVELANES_BACKEND: 'wasm' },
        flags: ['--import', 'data:text/javascript,delete globalThis.WebAssembly'],
      }),
    ).toEqual(unavailable);
  });
});

test.each(bundles)('a browser bundle of $names is at most $bytes bytes, minified and gzipped', ({ names, bytes }) => {
  expect(downloadBytes(names)).toBeLessThanOrEqual(bytes);
});

test("the browser's flavour, whose internal names are shortened, runs OPRFs and SM2", () => {
  const code = bundle(`
    import { p256 } from 'curvelanes/group/p256';
    import { ristretto255 } from 'curvelanes/group/ristretto255';
    import { poprf } from 'curvelanes/oprf';
    import { sm2dsa } from 'curvelanes/sm2';
    const input = new Uint8Array(32).fill(1);
    const verdicts = [p256, ristretto255].map((group) => {
      const suite = poprf(group, input);
      const { secretKey, publicKey } = suite.deriveKeyPair(input, input);
      const { blind, blinded, tweakedKey } = suite.blind(input, publicKey, (length) => new Uint8Array(length));
      const { evaluated, proof } = suite.blindEvaluate(secretKey, blinded);
      return suite.finalize(input, blind, evaluated, blinded, proof, tweakedKey).join() === suite.evaluate(secretKey, input).join();
    });
    verdicts.push(await sm2dsa.verifyAsync(sm2dsa.sign(input, input), input, sm2dsa.getPublicKey(input)));
    console.log(JSON.stringify(verdicts));`);
  const path = fromRoot('build', 'protocols-bundle.mjs');
  writeFileSync(path, code);
  expect(inNode(`await import(${JSON.stringify(pathToFileURL(path))});`)).toEqual([true, true, true]);
});

test('a bundle that uses no curve has no wasm', () => {
  expect(bundle("export { CurveError } from 'curvelanes';").length).toBeLessThan(10_000);
});

test('only a bundle that imports the pool, streams, hashing, OPRFs or explain has their code', () => {
  const marks = ['new Worker', 'getReader', 'H2C-OVERSIZE', 'pointsHash:', 'ristrettoHash:', 'OPRFV1', 'forgeries'];
  const marksIn = (contents: string) => marks.filter((mark) => Buffer.from(bundle(contents)).includes(mark));
  expect(marksIn("export { ed25519, p256, schnorr } from 'curvelanes';")).toEqual([]);
  expect(marksIn("export * from 'curvelanes/pool';")).toEqual(['new Worker']);
  expect(marksIn("export * from 'curvelanes/explain';")).toEqual(['forgeries']);
  expect(marksIn("export * from 'curvelanes/stream';")).toEqual(['getReader']);
  expect(marksIn(`export { ed25519 } from '${nobleEntry('ed25519')}';`)).toEqual([]);
  expect(marksIn("export * from 'curvelanes/group/p256';")).toEqual(['H2C-OVERSIZE', 'pointsHash:']);
  expect(marksIn("export * from 'curvelanes/group/decaf448';")).toEqual(['H2C-OVERSIZE', 'ristrettoHash:']);
});

test("a key or a point from the package's other copy gets an error that says what to do", () => {
  const script = `
    import { createRequire } from 'node:module';
    import { ed25519 } from 'curvelanes';
    const other = createRequire(import.meta.url)('curvelanes').ed25519;
    const { secretKey, publicKey } = other.keygen();
    console.log(JSON.stringify([
      () => ed25519.sign(secretKey, other.prepareSecretKey(secretKey)),
      () => ed25519.verify(secretKey, secretKey, other.preparePublicKey(publicKey)),
      () => ed25519.Point.BASE.add(other.Point.BASE),
    ].map((call) => { try { call(); } catch ({ code, message }) { return code + message; } })));`;
  expect(inNode(script)).toEqual(Array(3).fill(expect.stringMatching(/^INVALID_ARGUMENT.*copy of this library/)));
});

given(addon, 'There is no addon').test('a first call on a nearly full stack does not choose wasm', () => {
  const script = `
    import { ed25519 } from 'curvelanes/ed25519';
    const key = new Uint8Array(32);
    let failures = 0;
    (function descend() {
      try { descend(); } catch { failures++; ed25519.getPublicKey(key); }
    })();
    console.log(JSON.stringify([failures > 1, ed25519.backend()]));`;
  expect(inNode(script, { env: unforced })).toEqual([true, { kind: 'native', kernel: addon.kernels.at(-1) }]);
});
