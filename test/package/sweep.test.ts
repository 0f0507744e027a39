/** The benchmark's sweep has a row for every public call that a peer has. Nothing here is timed. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, expect, test, vi } from 'vitest';
import { prepared, sweepRows } from '../../bench/sweep/rows.ts';
import { callOf, callsIn } from '../../bench/sweep/subject.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';

/** By kind of object, as patterns for its calls. */
const NO_PEER: [kinds: RegExp, calls: RegExp, reason: string][] = [
  [/./, /Each(Async)?$/, 'no peer has batches; the speed tables time ours against its single calls'],
  [/./, /^backend$/, 'it describes this library'],
  [/^(all|pool|explain|errors)$/, /./, 'no peer has the like'],
  [/^custom$/, /./, 'noble builds a curve without proving that its numbers are prime'],
  [/^prepared/, /./, 'these copy, wipe or describe what a prepared key holds'],
  [/^keys$/, /^importKeys$/, 'node:crypto reads one key from a file'],
  [/^tiny/, /^__initializeContext$/, 'ours does nothing'],
  [/^(weierstrass|schnorr|sm2dsa)$/, /^recoverPublicKeyAsync$/, 'no peer recovers off the main thread'],
  [/^(schnorr|sm2dsa)$/, /^(sign|verify)Async$/, 'WebCrypto has neither scheme'],
  [/^sm2dsa$/, /^(keygen|getPublicKey|prepare|utils)/, "node:crypto has SM2's signatures only on keys from files"],
  [/^montgomery$/, /^(sign|verify)/, 'no peer has XEdDSA'],
  [/^montgomery$/, /^(preparePublic|utils\.isValid|Point\.from)/, 'no peer checks such a key, or the order of u'],
  [/^montgomery$/, /^(Point#(?!multiply)|Scalar|hashTo|encodeTo)/, 'no peer has a group on a Montgomery curve'],
  [/^edwards$/, /^deriveSecretAsync$/, 'WebCrypto has no ECDH on Edwards keys'],
];

/** Other groups of the benchmark time these beside node:crypto. */
const TIMED_ELSEWHERE: typeof NO_PEER = [
  [/^stream$/, /./, 'long'],
  [/^sm2dsa$/, /^(sign|verify)$/, 'protocols'],
];

const require = createRequire(import.meta.url);
// The sweep sets this for each copy of the library, and other files share this process.
vi.stubEnv('CURVELANES_BACKEND', 'wasm');
afterAll(() => vi.unstubAllEnvs());
const rows = sweepRows(['wasm']);

const entriesIn = (folder: string): string[] =>
  readdirSync(fromRoot('dist', 'commonjs', folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.js'))
    .map((path) => path.replaceAll('\\', '/'));
const entries = [
  ...entriesIn('curve').map((path) => path.slice(0, -'.js'.length)),
  ...entriesIn('noble').map((path) => `compat/noble/${path}`),
];

/** Objects of one kind run the same code, so a call needs a row on only one of them. */
function kindOf(entry: string, member?: string): string {
  if (entry.startsWith('compat/noble/')) return 'noble';
  if (!member) return entry.replace('compat/', '');
  const { form, Point } = require(`curvelanes/${entry}`)[member];
  return form ?? (Point.fromUniformBytes ? 'ristretto' : member);
}

function publicCalls(): Set<string> {
  const objects = entries.flatMap((entry): [string, object][] => {
    const exported = require(`curvelanes/${entry}`);
    const members = Object.keys(exported).filter((name) => exported[name].Point || entry.startsWith('compat/noble/'));
    if (entry === 'all') return [['all', { getCurve: exported.getCurve }]];
    return members.length > 0
      ? members.map((name) => [kindOf(entry, name), exported[name]])
      : [[kindOf(entry), exported]];
  });
  const { ed25519, CurveError } = require('curvelanes');
  const { secretKey, publicKey } = ed25519.keygen();
  const { p256 } = require('curvelanes/group/p256');
  const suites = Object.entries(require('curvelanes/oprf')).map(([mode, make]) => [mode, make(p256, publicKey)]);
  objects.push(
    ['errors', { CurveError }],
    ['prepared secret key', { key: ed25519.prepareSecretKey(secretKey).constructor }],
    ['prepared public key', { key: ed25519.preparePublicKey(publicKey).constructor }],
    ['oprf', Object.fromEntries(suites)],
    ['noble', { poprf: require('curvelanes/compat/noble/nist.js').p256_oprf.poprf(publicKey) }],
  );
  // These two schemes hand out the class of their curve.
  const isOwn = (kind: string, call: string): boolean => !(/^(schnorr|sm2dsa)$/.test(kind) && call.startsWith('Point'));
  return new Set(
    objects.flatMap(([kind, object]) =>
      callsIn(object).flatMap((call) => (isOwn(kind, call) ? `${kind}: ${call}` : [])),
    ),
  );
}

const calls = [...publicCalls()];
/** A row of what a function returns, such as `poprf.blind`, covers that function too. */
const swept = new Set(
  rows.flatMap(({ subject: { entry, member }, call }) =>
    [callOf(call), call.replace(/(?<=oprf)\..*/, '')].map((name) => `${kindOf(entry, member)}: ${name}`),
  ),
);
const matches = ([kinds, names]: (typeof NO_PEER)[number], call: string): boolean =>
  kinds.test(call.split(': ')[0]) && names.test(call.split(': ')[1]);

test('each public call has a row, or else is listed', () => {
  expect(calls).toEqual(expect.arrayContaining(['edwards: Point#add', 'noble: Point.Fp.sqrt', 'oprf: voprf.blind']));
  const isListed = (call: string): boolean => [...NO_PEER, ...TIMED_ELSEWHERE].some((line) => matches(line, call));
  expect(calls.filter((call) => !swept.has(call) && !isListed(call))).toEqual([]);
});

test('each line of the lists names some calls, and none that has a row', () => {
  for (const line of [...NO_PEER, ...TIMED_ELSEWHERE]) {
    const named = calls.filter((call) => matches(line, call));
    expect(named, line[2]).not.toEqual([]);
    expect(named.filter((call) => swept.has(call))).toEqual([]);
  }
});

test('a row is timed only if all its answers are right', async () => {
  const wrong = { prepare: () => () => new Uint8Array(32).fill(255) };
  // The first row's answers are compared, and the second's are random and judged.
  for (const name of ['Scalar.add', 'Scalar.random']) {
    const row = rows.find(({ subject, call }) => subject.name === 'p256' && call === name);
    expect(await prepared(row, ['wasm', 'noble'])).toHaveLength(2);
    await expect(prepared({ ...row, peers: { wrong } }, ['wasm', 'wrong'])).rejects.toThrow('wrong disagrees');
  }
});
