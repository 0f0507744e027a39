/** `curvelanes/register/crypto`: every result and error is that of the same Node without it. */
import { createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { clientProject } from '../../bench/client-project.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { runtime } from '../platforms/tools.ts';
import { concat, hex, seededBelow, toBytes, toNumber } from '../support/bytes.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { table } from '../support/table.ts';
import { runNode } from './run.ts';

const HOOK = 'curvelanes/register/crypto';
const message = Buffer.from('héllo');
const CURVES = {
  ed25519: 'Ed25519',
  p192: 'P-192',
  p224: 'P-224',
  p256: 'P-256',
  p384: 'P-384',
  p521: 'P-521',
  secp256k1: 'secp256k1',
};
const IN_WEBCRYPTO = ['ed25519', 'p256', 'p384', 'p521'];

/** Gives encodings of a signature that no honest signer makes. */
function oddOnes(id: string, der: Buffer) {
  const { r } = table.find((row) => row.id === id).group;
  if (id === 'ed25519') return { 'S + r': concat(der.subarray(0, 32), toBytes(toNumber(der.subarray(32)) + r, 32)) };
  const body = der.subarray(der[1] < 0x80 ? 2 : 3);
  const [first, second] = [body.subarray(0, 2 + body[1]), body.subarray(2 + body[1])];
  const s = BigInt(`0x${hex(second.subarray(2))}`);
  const tagged = (tag: number, content) =>
    Buffer.of(tag, ...(content.length < 0x80 ? [] : [0x81]), content.length, ...content);
  const withS = (value: bigint, zeros = 0) => {
    const digits = value.toString(16).padStart(2 * ((value.toString(2).length >> 3) + 1 + zeros), '0');
    return tagged(0x30, concat(first, tagged(2, Buffer.from(digits, 'hex'))));
  };
  return {
    'the other s': withS(r - s),
    's + r': withS(s + r),
    's = 0': withS(0n),
    'a padded s': withS(s, 1),
    'a long length': Buffer.of(0x30, 0x82, 0, body.length, ...body),
    'no length': Buffer.of(0x30, 0x80, ...body, 0, 0),
  };
}

const keys = Object.entries(CURVES).map(([id, name]) => {
  const isEdwards = id === 'ed25519';
  const { publicKey: pem, privateKey: key } = generateKeyPairSync(isEdwards ? 'ed25519' : 'ec', {
    namedCurve: name,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const signed = (hash: string, dsaEncoding = 'der', data = message) =>
    sign(isEdwards ? null : hash, data, { key, dsaEncoding });
  const hashes = id === 'p256' ? ['sha1', 'sha224', 'sha256', 'sha384', 'sha512'] : ['sha256', 'sha512'];
  return {
    id,
    pem,
    secretPem: key,
    // The reading of arguments is the same on every curve of a scheme.
    isThorough: isEdwards || id === 'p256',
    webName: IN_WEBCRYPTO.includes(id) && name,
    signatures: Object.fromEntries(hashes.map((hash) => [hash, [signed(hash), signed(hash, 'ieee-p1363')].map(hex)])),
    odd: Object.fromEntries(Object.entries(oddOnes(id, signed('sha256'))).map(([kind, bytes]) => [kind, hex(bytes)])),
    long: hex(signed('sha256', 'der', Buffer.alloc(40_000))),
  };
});

/** Ed25519 keys and commitments with each part of small order, and with nothing else. */
const { group, reference } = edwardsSubjects.find(({ id }) => id === 'ed25519');
const withTorsion = (log: bigint) => group.torsion.map((part) => ({ log, bytes: group.base(log).add(part).toBytes() }));
const commitments = [0n, 1n, 2n, 3n, 4n, 5n].flatMap(withTorsion);
const unusual = [0n, seededBelow('a', group.r)].flatMap(withTorsion).map((A) => {
  const key = createPublicKey({
    key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(A.bytes).toString('base64url') },
    format: 'jwk',
  });
  const others = commitments.map((R) => reference.respond(R.log, A.log, R.bytes, A.bytes, message));
  const good = others.findLast((signature) => verify(null, message, key, signature)) ?? others[0];
  return { pem: key.export({ type: 'spki', format: 'pem' }), good: hex(good), others: others.map(hex) };
});

const project = await clientProject();
afterAll(() => rmSync(project, { recursive: true }));
const inputs = join(project, 'inputs.json');
writeFileSync(inputs, JSON.stringify({ keys, unusual }));

describe.each([
  [`Node ${process.versions.node}`, process.execPath],
  ['the newest Node', await runtime('node')],
])('%s', (_, node) => {
  const CASES = ['--no-warnings', fromRoot('test', 'noble', 'node-crypto-cases.mjs'), inputs];
  const run = (flags: string[], backend = 'native') =>
    runNode([...flags, ...CASES], { node, env: { CURVELANES_BACKEND: backend } });
  let [plain, hooked] = [undefined, undefined];
  beforeAll(async () => {
    [plain, hooked] = await Promise.all([run([]), run(['--import', HOOK])]);
  });

  test("every result, error and warning is Node's", () => {
    expect(plain.ran).toEqual([]);
    expect(hooked.outcomes).toEqual(plain.outcomes);
  });

  test.each(Object.keys(CURVES))('%s: the kernels take a public key that repeats, and no other', (id) => {
    const calls = ['verify', 'calledBack', ...(id === 'ed25519' ? [] : ['streamed'])];
    const named = (...cases: string[]) => calls.flatMap((call) => cases.map((name) => `${id} ${call} ${name}`));
    const taken = [...named('usual', 'PEM', 'P1363'), ...(IN_WEBCRYPTO.includes(id) ? [`${id} subtle usual`] : [])];
    expect(taken.filter((name) => !hooked.ran.includes(name))).toEqual([]);
    const left = [...named('once', 'secret', 'secret PEM', 'long'), `${id} subtle secret`, `${id} subtle no usage`];
    expect(left.filter((name) => hooked.ran.includes(name))).toEqual([]);
  });

  test('keys with a part of small order reach the kernels too', () => {
    expect(hooked.ran.filter((name) => /^unusual \d+ 0$/.test(name)).length).toBeGreaterThan(6);
  });

  test('without the addon, Node does all the work', async () => {
    expect(await run(['--require', HOOK], 'wasm')).toEqual(plain);
  });

  /** Gives a job's answers, and how many of them Node's own verifiers were asked for. */
  const COUNTING = `
    import crypto from 'node:crypto';
    let asked = 0;
    for (const owner of [crypto, crypto.Verify.prototype, Object.getPrototypeOf(crypto.subtle)])
      owner.verify = new Proxy(owner.verify, { apply: (...call) => (asked++, Reflect.apply(...call)) });
    if (process.argv[2]) crypto.getFips = () => 1;
    await import('${HOOK}');
    await import('curvelanes/register');
    const outcomes = [];
    for (const job of Object.values((await import('./' + process.argv[1])).default)) {
      const answers = [];
      asked = 0;
      for (let i = 0; i < 10; i++) answers.push(await job(i));
      outcomes.push({ answers, asked });
    }
    console.log(JSON.stringify(outcomes));`;
  const counted = (...given: string[]) =>
    runNode(['--no-warnings', '--input-type=module', '--eval', COUNTING, ...given], { node, cwd: project });
  const answers = Array.from({ length: 10 }, (_, i) => `user ${i}`);

  test.each(['jose.mjs', 'jsonwebtoken.cjs'])('%s asks Node for three tokens of ten, beside register', async (file) => {
    expect(await counted(file)).toEqual(Array(2).fill({ answers, asked: 3 }));
  });

  test('where Node reports FIPS mode, it is asked for all', async () => {
    expect(await counted('jose.mjs', 'fips')).toEqual(Array(2).fill({ answers, asked: 10 }));
  });
});
