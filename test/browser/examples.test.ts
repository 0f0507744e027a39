/** The examples, run as docs/examples.md says to, and judged by other implementations where there are any. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ecdsa, weierstrass } from '@noble/curves/abstract/weierstrass.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { ed25519 } from 'curvelanes';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accept, connect } from '../../examples/key-exchange/protocol.js';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { pinnedTool } from '../../scripts/lib/tools.ts';
import { launch } from '../support/browser.ts';
import { fromHex, hex, seeded } from '../support/bytes.ts';

const run = (example: string, ...args: string[]) =>
  execFileSync(process.execPath, [fromRoot('examples', example), ...args], { encoding: 'utf8', stdio: 'pipe' });

describe('the key exchange, between Chromium and Node', () => {
  let [server, browser, link] = [null, null, ''];
  beforeAll(async () => {
    const path = fromRoot('examples', 'key-exchange', 'server.js');
    server = spawn(process.execPath, [path], { stdio: ['ignore', 'pipe', 'inherit'] });
    [link] = await once(createInterface(server.stdout), 'line');
    browser = await launch('Chromium');
  });
  afterAll(async () => {
    server?.kill();
    await browser?.close();
  });

  /** Runs in the page. Flips a bit of each request or response whose path starts so. */
  function tamper(start: string, side: string) {
    const { fetch } = globalThis;
    const changed = (bytes, path, now) =>
      path.startsWith(start) && now === side ? bytes.with(0, bytes[0] ^ 1) : bytes;
    globalThis.fetch = async (path, options) => {
      const response = await fetch(path, { ...options, body: changed(options.body, path, 'request') });
      return new Response(changed(new Uint8Array(await response.arrayBuffer()), path, 'response'), response);
    };
  }

  async function textAt(url: string, ...tampering: string[]) {
    const page = await browser.newPage();
    if (tampering.length > 0) await page.evaluateOnNewDocument(tamper, ...tampering);
    await page.goto(url);
    await page.waitForFunction('/Done|Failed/.test(document.body.innerText)');
    return page.$eval('pre', (log) => log.textContent);
  }

  const NOT_SIGNED = 'Failed: the reply is not signed by the pinned key';

  test('carries messages both ways', async () => {
    expect(await textAt(link)).toBe('Node read: Hello from the browser\nNode read: And goodbye\nDone.');
  });

  test('refuses a server with another identity', async () => {
    expect(await textAt(link.replace(/#.*/, `#${hex(ed25519.keygen().publicKey)}`))).toBe(NOT_SIGNED);
  });

  test.each([
    ['/hello', 'request', NOT_SIGNED],
    ['/hello', 'response', NOT_SIGNED],
    ['/session', 'request', 'Failed: the server refused: a message failed authentication'],
    ['/session', 'response', 'Failed: a message failed authentication'],
  ])('notices a changed %s %s', async (start, side, expected) => {
    expect(await textAt(link, start, side)).toBe(expected);
  });

  test.each([
    [0, '32 bytes'],
    [31, '32 bytes'],
    [32, 'small order'],
    [5000, 'must be short'],
  ])('the server refuses a hello of %i zeros', async (length, words) => {
    const response = await fetch(new URL('/hello', link), { method: 'POST', body: new Uint8Array(length) });
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(words)]);
  });
});

describe("the key exchange's channel", () => {
  const identity = ed25519.prepareSecretKey(seeded('example identity', 32));

  async function handshake() {
    let accepted = null;
    const client = await connect(identity.publicKey, async (hello) => {
      accepted = await accept(identity, hello);
      return accepted.reply;
    });
    return { client, server: accepted.channel, reply: accepted.reply };
  }

  test('never seals one text the same way twice, in either direction or session', async () => {
    const ends = [await handshake(), await handshake()].flatMap(({ client, server }) => [client, server]);
    const sealed = await Promise.all([...ends, ...ends].map((end) => end.seal('the same')));
    expect(new Set(sealed.map(hex)).size).toBe(8);
  });

  test('refuses a replayed message, and everything after it', async () => {
    const { client, server } = await handshake();
    const [first, , third] = await Promise.all(['one', 'two', 'three'].map(client.seal));
    expect(await server.open(first)).toBe('one');
    await expect(server.open(first)).rejects.toThrow('failed authentication');
    await expect(server.open(third)).rejects.toThrow('failed authentication');
  });

  test('refuses a message that is sent back to its sender', async () => {
    const { client } = await handshake();
    await expect(client.open(await client.seal('echo'))).rejects.toThrow('failed authentication');
  });

  test("refuses an earlier session's reply", async () => {
    const { reply } = await handshake();
    await expect(connect(identity.publicKey, async () => reply)).rejects.toThrow('not signed');
  });
});

describe('the verifying server', () => {
  test('gives the verdicts of node:crypto', () => {
    const output = run('verify-server/server.js', '1000');
    for (const name of ['curvelanes', 'node:crypto'])
      expect(output).toMatch(new RegExp(`${name} +\\d+ requests a second; 1000 accepted, 128 forgeries refused`));
  });
});

describe('signing a file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'curvelanes-example-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  // Emscripten's Python brings an OpenSSL that is new enough for Ed25519ph.
  const program = pinnedTool('em', 'openssl');
  const openssl = (...args: string[]) => spawnSync(program, args, { encoding: 'utf8' });
  const [key, file] = [join(folder, 'key.pem'), join(folder, "it's a $file")];
  const ec = (name: string) => ['EC', '-pkeyopt', `ec_paramgen_curve:${name}`];

  test.each([
    ['ed25519', ['ed25519']],
    ['ed448', ['ed448']],
    ['p256', ec('P-256')],
    ['p384', ec('P-384')],
    ['p521', ec('P-521')],
    ['secp256k1', ec('secp256k1')],
  ])("with OpenSSL's %s key, which then accepts that file alone", (id, algorithm) => {
    expect(openssl('genpkey', '-out', key, '-algorithm', ...algorithm).status).toBe(0);
    writeFileSync(file, Buffer.alloc(200_000, id));
    const [signed, command] = run('sign-file.js', key, file).trim().split('\n');
    expect(signed).toContain(`on ${id}.`);
    const check = () =>
      spawnSync(command.replace('openssl', JSON.stringify(program)), { shell: true, encoding: 'utf8' }).stdout.trim();
    expect(check()).toBe('Signature Verified Successfully');
    appendFileSync(file, '.');
    expect(check()).toBe('Signature Verification Failure');
  });

  test('says that a file is missing', () => {
    expect(() => run('sign-file.js', key, join(folder, 'missing'))).toThrow('no such file');
  });

  test('refuses a public key', () => {
    const publicKey = join(folder, 'public.pem');
    openssl('genpkey', '-out', key, '-algorithm', 'ed25519');
    openssl('pkey', '-in', key, '-pubout', '-out', publicKey);
    expect(() => run('sign-file.js', publicKey, file)).toThrow('holds a public key');
  });
});

test('the private set intersection finds the multiples of 6, across pieces', () => {
  const shown = run('private-set-intersection.js', '2101');
  expect(shown).toContain('The lists share 701 of their 2101 addresses. The last is user4200@example.com.');
  expect(shown).toMatch(/^noble: .* for 100 addresses/m);
});

test('the custom curve agrees a secret, and noble accepts its signature', () => {
  const shown = Object.fromEntries(
    run('custom-curve.js')
      .split('\n')
      .map((line) => line.split(': ')),
  );
  expect(shown['Alice derives']).toMatch(/^[0-9a-f]{64}$/);
  expect(shown['Bob derives']).toBe(shown['Alice derives']);
  expect(shown['It verifies']).toBe('true');
  expect(shown['With a mistyped b']).toMatch(/^INVALID_CURVE/);

  const p = 2n ** 254n + 45560315531419706090280762371685220353n;
  const n = 2n ** 254n + 45560315531506369815346746415080538113n;
  const { verify } = ecdsa(weierstrass({ p, n, h: 1n, a: 0n, b: 5n, Gx: p - 1n, Gy: 2n }), sha256);
  const message = new TextEncoder().encode('Hello from Pallas');
  expect(verify(fromHex(shown.Signature), message, fromHex(shown['Public key']))).toBe(true);
});
