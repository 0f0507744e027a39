/** Installs a snapshot of the working tree into new projects, in the two ways that a user would. */

import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fromRoot, root } from '../../../scripts/lib/paths.ts';
import { findCompiler } from '../../../scripts/lib/tools.ts';
import { hex } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { testEntryPoints } from '../../support/installed.ts';
import { table } from '../../support/table.ts';

const folder = mkdtempSync(join(tmpdir(), 'curvelanes-install-'));
const source = join(folder, 'source');
const run = (cwd: string, program: string, args: string[], env = {}) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' });

beforeAll(() => {
  const files = run(root, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
  for (const name of files) if (name && existsSync(fromRoot(name))) cpSync(fromRoot(name), join(source, name));
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '--all'], [...identity, 'commit', '--message', 'snapshot']])
    run(source, 'git', args);
});
afterAll(() => rmSync(folder, { recursive: true }));

/** With this checkout's tools and caches, since compiling every curve again would take minutes. */
function pack(): string {
  mkdirSync(join(source, 'build'));
  for (const name of ['node_modules', 'build/objects', 'build/families'])
    symlinkSync(fromRoot(name), join(source, name));
  return join(source, run(source, 'npm', ['pack', '--silent'], { CC: findCompiler() }).trim().split('\n').at(-1));
}

describe.each([
  { way: 'a tarball', kind: 'native', specifier: pack, env: {} },
  {
    way: 'a git URL, with no C compiler',
    kind: 'wasm',
    specifier: () => `git+${pathToFileURL(source)}`,
    env: { CC: 'no-such-compiler' },
  },
])('from $way', ({ kind, specifier, env }) => {
  const project = join(folder, kind);

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "name": "user", "private": true }');
    run(project, 'npm', ['install', specifier()], env);
  });

  describe.each([
    ['module', 'await import'],
    ['commonjs', 'require'],
  ])('as %s', (type, load) => {
    test.each(table)('$id derives, signs and verifies', ({ id, entry, sample }) => {
      const { secretKey, publicKey, peerKey, message, shared } = sample(1);
      const script = `
        const curve = (${load}('${entry}')).${id};
        const [secretKey, publicKey, peerKey, message] = ${JSON.stringify([secretKey, publicKey, peerKey, message].map(hex))}.map((text) => Buffer.from(text, 'hex'));
        const shared = Buffer.from(curve.deriveSecret(secretKey, peerKey)).toString('hex');
        console.log(JSON.stringify([shared, curve.verify(curve.sign(message, secretKey), message, publicKey), curve.backend().kind]));`;
      expect(inNode(script, { cwd: project, type, env: { CURVELANES_BACKEND: '' } })).toEqual([
        hex(shared),
        true,
        kind,
      ]);
    });
  });

  testEntryPoints(project);

  test.each(['nodenext', 'preserve'])('its types hold under module %s', (module) => {
    const program = `
      import { type Curve, CurveError, ed25519, type SecretKey } from 'curvelanes';
      import { x25519 } from 'curvelanes/x25519';
      import { getCurve } from 'curvelanes/all';
      import { weierstrass } from 'curvelanes/custom';
      import { schnorr, secp256k1 } from 'curvelanes/secp256k1';
      const { x: Gx, y: Gy } = secp256k1.Point.BASE.toAffine();
      export const curves: Curve[] = [x25519, ed25519, secp256k1, getCurve('P-256'), weierstrass({ ...secp256k1.params, Gx, Gy })];
      const bytes = new Uint8Array(32);
      export const recovered: Uint8Array = secp256k1.recoverPublicKey(secp256k1.sign(bytes, bytes, { format: 'recovered' }), bytes);
      export const verdict: boolean = schnorr.verify(schnorr.sign(bytes, bytes, bytes), bytes, bytes);
      // @ts-expect-error there is no such format
      secp256k1.sign(bytes, bytes, { format: 'js' });
      const key: SecretKey = ed25519.prepareSecretKey(ed25519.keygen().secretKey);
      export const signature: Uint8Array = ed25519.sign(new Uint8Array(1), key, { ph: true });
      export const x: bigint = ed25519.Point.BASE.double().multiply(2n).toAffine().x;
      export const code = (error: unknown) => error instanceof CurveError && error.code === 'KEY_DESTROYED';
      import { exportPublicKey, exportSecretKey, importKey } from 'curvelanes/keys';
      import * as ecc from 'curvelanes/compat/tiny-secp256k1';
      import { p256 } from 'curvelanes/compat/noble/nist.js';
      const jwk: JsonWebKey = exportSecretKey(secp256k1, bytes, 'jwk');
      export const pem: string = exportPublicKey(secp256k1, importKey(jwk, { curves: [secp256k1, ed25519] }).publicKey, 'pem');
      export const imported = () => crypto.subtle.importKey('spki', exportPublicKey(ed25519, bytes, 'der'), 'Ed25519', true, []);
      // @ts-expect-error OpenSSH's format is written for public keys alone
      exportSecretKey(ed25519, bytes, 'openssh');
      export const hashed = () => crypto.subtle.digest('SHA-256', p256.getSharedSecret(bytes, bytes));
      export const sum: Uint8Array | null = ecc.privateAdd(bytes, bytes);
      export const y: bigint = p256.Point.BASE.multiply(p256.Signature.fromBytes(p256.sign(bytes, bytes)).r).y;
      // @ts-expect-error a string is not bytes
      x25519.getPublicKey('00');`;
    for (const name of ['user.mts', 'user.cts']) writeFileSync(join(project, name), program);
    const options = ['--strict', '--noEmit', '--target', 'es2022', '--module', module];
    expect(run(project, fromRoot('node_modules', '.bin', 'tsc'), [...options, 'user.mts', 'user.cts'])).toBe('');
  });
});
