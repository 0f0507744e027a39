/** A key comes only from an entry of its own, with all that the file says about it. */
import { ed25519 } from 'curvelanes';
import { importKeys } from 'curvelanes/keys';
import { describe, expect, test } from 'vitest';
import { concat, range } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { base64, certificateOf, puttyFile, REQUEST } from './samples.ts';
import { keyOn, list, listRestricted, notListed, pem, read, refused, sshLineOf, strings } from './support.ts';

const [a, b] = range(2).map((i) => keyOn('ed25519', i));
const [A, B] = [a, b].map(({ publicKey }) => sshLineOf(publicKey));
const [leaf, issuer] = [keyOn('p256'), keyOn('p384')];
const [LEAF, CA] = [leaf, issuer].map(({ spkiDer }) => pem('CERTIFICATE', certificateOf(spkiDer)));
const RSA = base64(strings('ssh-rsa', 'e', 'modulus'));
const escaped = (text: string): string => text.replaceAll('\n', '\\n');

test.each([
  ['a leaf that lost its first dash', LEAF.slice(1) + CA, 'BEGIN line is damaged'],
  ['a leaf that lost both its lines', LEAF.replace(/-----.*\n/g, '') + CA, 'lines are damaged'],
  ['a key in an option', `command="echo ${B}"`, 'a key of its own'],
  ['an option that lost a quote', `command=echo ${B} now" ${A}`, 'a quote is missing'],
  ['a block in a comment', `# OLD="${escaped(leaf.pkcs8)}"\nKEY=\n`, 'no key'],
  ['a block that begins in a comment', `# OLD="${leaf.pkcs8}"\nKEY=\n`, 'in a comment'],
  ['a block in a comment after a variable', `KEY= # OLD="${escaped(leaf.pkcs8)}"\n`, 'line 1 has a PEM block in a'],
  ['a secret in a comment after a block', `KEY="${escaped(CA)}"\t# was ${escaped(leaf.pkcs8)}`, 'in a comment'],
  ['a key in a comment after a variable', `KEY= # was ${B}\n`, 'a key of its own'],
  ['an SSH line in a variable', `KEY="${A}"`, "pass the variable's value"],
  ['an SSH line in a variable, with no quotes', `KEY=${A}`, "pass the variable's value"],
  ['a JWK in a variable', `KEY='${JSON.stringify(leaf.jwk)}'`, "pass the variable's value"],
  ['a JWK in a letter', `My key:\n${JSON.stringify(leaf.jwk)}\n`, 'a JWK amid other text'],
  ['a damaged line before a sound one', `ssh-ed25519 damaged\n${A}\n`, 'line 1'],
  ['a revocation in a comment', `${A} @revoked ${B}\n${B}\n`, 'line 1 has @revoked'],
  ['a revocation that a comment runs into', `${B}\n# the end@revoked * ${B}\n`, 'line 2 has @revoked'],
  ['PEM from a web form', String(new URLSearchParams({ key: leaf.spki })), 'URLSearchParams'],
  ['a bundle in PKCS #7, then a CA', pem('PKCS7', REQUEST) + CA, 'input '],
])('%s is refused', (_, text, words) => {
  for (const fails of [refused, notListed]) fails(text, words);
});

test('entries of other kinds count as keys', () => {
  const pgp = pem('PGP PUBLIC KEY BLOCK', REQUEST);
  for (const first of [pem('CERTIFICATE REQUEST', REQUEST), pgp, `ssh-rsa ${RSA}\n`, `@revoked * ${B}\n`])
    refused(first + CA, 'several different keys');
});

test("PuTTY's file gives its own key, whatever its comment quotes", () => {
  const file = puttyFile(a.publicKey, a.secretKey).replace('zoë', B);
  expect(read(file)).toEqual(a.whole);
  expect(list(file)).toEqual([{ ...a.whole, name: B }]);
});

test('a comment may follow a block on its line', () => {
  expect(read(`KEY="${escaped(leaf.pkcs8)}" # the new one\n`)).toEqual(leaf.whole);
});

test('a block in a comment leaves the next one alone', () => {
  expect(read(`# OLD="${escaped(leaf.pkcs8)}"\nKEY="${escaped(a.spki)}"\n`)).toEqual(a.half);
});

describe('restrictions', () => {
  test.each([
    'expiry-time="20200101"',
    'from="192.0.2.0/24",no-pty',
    'example.org,192.0.2.1',
    '[192.0.2.1]:2222',
    '上海',
    'a@example.com namespaces="git"',
  ])('%s', (restrictions) => {
    const line = `${restrictions} ${A} alice\n`;
    expect(notListed(`${B}\n${line}`, 'restricted: true').message).toContain('line 2');
    expect(listRestricted(`${B}\n${line}`)).toEqual([b.half, { ...a.half, name: 'alice', restrictions }]);
    expect(read(line)).toEqual(a.half);
  });

  test('are not asked for by revocations and authorities', () => {
    expect(list(`@revoked * ${B}\na@example.com cert-authority ${B}\n@cert-authority * ${A}\n${A}`)).toEqual([a.half]);
  });

  test('need true or false', () => {
    expectError(() => importKeys(A, { curves: [ed25519], restricted: 'no' }), 'INVALID_ARGUMENT', 'restricted');
  });

  test.each(['rsa-sha2-256', 'rsa-sha2-512'])('a host of the type %s is left out', (type) => {
    expect(listRestricted(`old ${type} ${RSA}\nnew ${A}\n`)).toEqual([{ ...a.half, restrictions: 'new' }]);
  });
});

describe('JSON', () => {
  test("a forge's list", () => {
    const items = [A, `ssh-rsa ${RSA}`, B].map((key, id) => ({ id, key, title: `was ${B}` }));
    for (const input of [items, JSON.stringify(items)]) expect(list(input)).toEqual([a.half, b.half]);
    expect(read(`[{"id":1,"key":"${A}"}]`)).toEqual(a.half);
    expect(list('[]')).toEqual([]);
    notListed(JSON.stringify([...items, { title: A }]), '[3].key');
    notListed(JSON.stringify([{ key: `from="a" ${A}` }]), 'restricted');
  });

  test("a PEM with .NET's escapes", () => {
    const key = range(20)
      .map((i) => keyOn('p256', i))
      .find(({ spki }) => spki.includes('+'));
    for (const value of [{ Keys: { Public: key.spki } }, key.spki])
      expect(read(JSON.stringify(value).replaceAll('+', '\\u002B'))).toEqual(key.half);
  });

  test('must hold just one file, counting damaged ones and other kinds', () => {
    expect(read(JSON.stringify({ type: 'ssh-ed25519', key: A }))).toEqual(a.half);
    for (const other of [B, B.slice(3), B.replace('AAAA', 'A*AA'), `ssh-rsa ${RSA}`, LEAF.slice(1)])
      refused(JSON.stringify({ other, key: A }), 'several different keys');
    refused(`{"key":"${B}","key":"${A}"}`, 'several different keys');
    refused(JSON.stringify({ jwk: { ...leaf.publicJwk, kid: B } }), 'a JWK amid other text');
  });

  test('a set whose only kty or crv is mistyped is not taken for an empty one', () => {
    for (const kty of [' EC ', 'EC.', 'ＥＣ', '']) notListed({ keys: [{ ...leaf.publicJwk, kty }] }, 'keys[0]');
    notListed({ keys: [{ ...leaf.publicJwk, crv: 'P-256 ' }] }, 'keys[0]', 'UNSUPPORTED_CURVE');
  });

  test("a JWK's use and alg", () => {
    const said = { use: 'sig', alg: 'ES256' };
    expect(list({ keys: [{ ...leaf.publicJwk, ...said }] })).toEqual([{ ...leaf.half, ...said }]);
  });

  test.each(['kty', 'crv', 'x', 'y'])('a member of a set that has no %s is left out, but counts', (name) => {
    const incomplete = { ...leaf.publicJwk, [name]: undefined };
    expect(list({ keys: [incomplete, a.publicJwk] })).toEqual([a.half]);
    refused({ keys: [incomplete, a.publicJwk] }, 'several different keys');
    expect(notListed({ keys: [{ kty: 'RSA' }, incomplete] }, 'keys[1]').message).toContain(name);
  });
});

test('text in another encoding is told its likely cause, and how to convert it', () => {
  const wide = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const [input, cause] of [
    [Buffer.from(`${A} zoë\n`, 'latin1'), 'Latin-1'],
    [Buffer.from(leaf.spki, 'utf16le'), 'UTF-16 with no mark'],
    [Buffer.from(Uint32Array.from(`\ufeff${A}`, (each) => each.charCodeAt(0)).buffer), 'UTF-32'],
    [concat(wide(`${A} alice`), Buffer.from(`\n@revoked * ${A}`)), 'joined to another encoding'],
    [concat(wide(`${A} alice`), wide(`\n@revoked * ${A}`).swap16()), 'joined to another encoding'],
  ])
    expect(refused(input, cause).message).toContain('iconv');
  refused(wide(A).toString(), "UTF-16 or DER is read as UTF-8; pass the file's bytes");
  expect(read(Buffer.from(`${leaf.spki}\0`))).toEqual(leaf.half);
});
