/** The recogniser: its record, what it makes of releases that it has not read, and that it bypasses no change. */
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { lessonsOf } from '../../scripts/lib/known-code.ts';
import { modulesOf } from '../../scripts/lib/npm-tools.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { REGISTRATION } from '../../ts/accelerate/loading.ts';
import { PACKAGES } from '../../ts/accelerate/packages/index.ts';
import { noble } from '../../ts/accelerate/packages/noble.ts';
import { lessonFor, neededCode, sourcesIn, splicesAt, splicesByCode } from '../../ts/accelerate/recogniser.ts';
import { HOOKS, recognise, splice, withPrologue } from '../../ts/accelerate/transform.ts';
import { mapValues } from '../support/calls.ts';
import { REGISTER, runNode } from './run.ts';

const installed = await modulesOf('noble');
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'curvelanes-known-')));
symlinkSync(installed, join(scratch, 'node_modules'));
afterAll(() => rmSync(scratch, { recursive: true }));

const folderOf = (label: string) => join(installed, `noble-${label}`);
const recorded = (label: string) => splicesAt(noble, noble.known[label].splices);

/** `hooked` has the same modules as `alone`, or is the same folder. */
async function expectSameAnswers(alone: string, hooked: string, version: string) {
  const args = (folder) => [fromRoot('test', 'noble', 'cases.cjs'), folder, version < '2' ? 'require' : 'import'];
  const [expected, got] = await Promise.all([runNode(args(alone)), runNode([...REGISTER, ...args(hooked)])]);
  expect(mapValues(got, ([answer]) => answer)).toEqual(mapValues(expected, ([answer]) => answer));
  expect(got['secp256k1 multiply 0'][1].join()).toMatch(/Multiply/);
}

test.each(PACKAGES)('the record of $name is what scripts/record-known.ts writes', (described) => {
  expect(described.known).toEqual(lessonsOf(described, installed));
});

describe('with only what earlier releases taught it', () => {
  function heldBack(label: string) {
    const lessons = Object.entries(noble.known);
    const place = lessons.findIndex(([each]) => each === label.split('/')[0]);
    const known = Object.fromEntries(lessons.slice(0, place));
    return splicesByCode({ ...noble, known }, sourcesIn(noble, folderOf(label)));
  }

  const patches = Object.keys(noble.known).filter((label) => !/\.0(\/esm)?$/.test(label));
  const found = Object.fromEntries(patches.map((label) => [label, heldBack(label)]));
  const versions = patches.filter((label) => !label.includes('/'));

  test.each(patches)('%s gets only splices that reading it has confirmed', (label) => {
    expect(recorded(label)).toEqual(expect.arrayContaining(found[label]));
  });

  test('most patch releases keep every splice in the Weierstrass curves', () => {
    const inWeierstrass = (splices) => splices.filter(({ file }) => file === 'abstract/weierstrass.js').length;
    const kept = versions.filter((label) => inWeierstrass(found[label]) === inWeierstrass(recorded(label)));
    expect(kept.length).toBeGreaterThan(versions.length / 2);
  });

  // A release with none of its splices is unchanged, and releases.test.ts runs each with all of them.
  test.each(versions.filter((version) => ![0, recorded(version).length].includes(found[version].length)))(
    '%s answers as it does alone, with some of its splices',
    async (version) => {
      const path = join(scratch, version);
      cpSync(folderOf(version), path, { recursive: true });
      // With no name, `register` leaves the copy as it is written here.
      writeFileSync(join(path, 'package.json'), JSON.stringify({ type: version < '2' ? 'commonjs' : 'module' }));
      const prologue = `const ${HOOKS} = globalThis[Symbol.for('${REGISTRATION}')].hooksAt('', 'hooks');`;
      const copy = { name: noble.name, path, version, accelerated: true };
      for (const [file, source] of sourcesIn(noble, path)) {
        const spliced = splice({ described: noble, copy, file, splices: found[version] }, source);
        if (spliced) writeFileSync(join(path, file), withPrologue(prologue, spliced));
      }
      await expectSameAnswers(folderOf(version), path, version);
    },
  );
});

/** The operations of functions-run.cjs, and the splices that stand for each. */
const STANDING_FOR = {
  multiply: /weierstrass.*H\.multiply/,
  multiplyUnsafe: /weierstrass.*H\.sum\(Point, \[this\]/,
  edwardsMultiply: /edwards.*H\.multiply/,
  sign: /H\.sign|k2sig\.inputs|callersBits2int|new Signature/,
  bip340: /bip340Verifies/,
  ladder: /H\.ladder/,
  hash: /^secp256k1.*G\.hasher/,
  derive: /^ed25519.*deriveElement/,
};

// Coverage knows nothing of names, so it is an independent witness of what a splice skips.
test.each(['1.2.0', '1.6.0/esm', '1.9.1', '1.9.8', '1.9.8/esm', '2.0.1', noble.releases.at(-1)])(
  'in %s, a splice needs every function that V8 sees its operation run',
  async (label) => {
    const ran = await runNode([fromRoot('test', 'noble', 'functions-run.cjs'), folderOf(label)]);
    const sources = sourcesIn(noble, folderOf(label));
    const marked = new Map(sources);
    const functions = new Map(Object.values(ran).flatMap((list) => list.map((each) => [each.join(), each])));
    for (const [file, end] of [...functions.values()].sort((a, b) => b[1] - a[1])) {
      const [source, at] = [marked.get(file), end - Number(sources.get(file)[end - 1] === '}')];
      marked.set(file, `${source.slice(0, at)} '${file} ${end}' ${source.slice(at)}`);
    }
    const code = neededCode(noble, marked);
    const bypassed = Object.entries(ran).flatMap(([name, list]) => {
      const splices = recorded(label).filter(({ file, put }) => STANDING_FOR[name].test(`${file} ${put}`));
      expect([splices.length, list.length]).not.toContain(0);
      return list
        .filter(([file, end]) =>
          splices.some((each) => !code[noble.splices.indexOf(each)].includes(`'${file} ${end}'`)),
        )
        .map(([file, end]) => `${name}: ${file}: ${sources.get(file).slice(end - 80, end)}`);
    });
    expect(bypassed).toEqual([]);
  },
);

test('comments, layout and code that nothing reaches take away no splice', () => {
  const sources = [...sourcesIn(noble, folderOf('2.5.2'))].map(([file, source]) => [
    file,
    `/* { */ ${source.replaceAll('\n    ', '\n\t ')}\nexport function unused() { return /[}'/]/.test(\`\${\`}\`}//\`); }`,
  ]);
  expect(splicesByCode(noble, new Map(sources))).toEqual(recorded('2.5.2'));
});

describe("npm's latest", async () => {
  const prefix = join(scratch, 'latest');
  const latest = PACKAGES.map(({ name }) => `${name}@latest`);
  await run('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', ...latest]);

  test.each(PACKAGES)('$name is wholly known; if not, read it and record it', async (described) => {
    const path = join(prefix, 'node_modules', described.name);
    const sources = sourcesIn(described, path);
    const { file } = described.splices.find((each) => sources.has(each.file));
    const { version } = JSON.parse(readFileSync(join(path, 'package.json'), 'utf8'));
    expect(recognise(join(path, file), 'all').copy).toEqual({ name: described.name, path, version, accelerated: true });
    if (described === noble && !lessonFor(noble, sources)) await expectSameAnswers(path, path, version);
  });
});
