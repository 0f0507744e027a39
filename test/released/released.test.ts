/** Holds this build to the record of each release. It may add to them, and may not remove or change anything. */
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { flipBit, hex } from '../support/bytes.ts';
import { addon } from '../support/machine.ts';
import { declaredNames, typeErrors } from './declarations.ts';
import { observe } from './observe.js';
import { changedAnswers, lostNames, observed, unpacked } from './record.ts';

const WAYS = ['import', 'require'];

const read = (...path: string[]) => readFileSync(fromRoot('test', 'released', ...path), 'utf8');

const records = readdirSync(fromRoot('test', 'released', 'records')).map((file) => {
  const { inputs, declared, names, answers } = JSON.parse(read('records', file));
  return { file, inputs, declared: unpacked(declared), names: unpacked(names), answers };
});
const first = records.find(({ file }) => file === '0.1.0.json');

const departures = (record, seen) => [
  ...lostNames(record.names, seen.names),
  ...changedAnswers(record.answers, seen.answers),
];

test('the first record has 79 curves, schnorr, a custom curve and 11 error codes', () => {
  expect(first.names.curves).toHaveLength(79);
  for (const id of [...first.names.curves, 'schnorr', 'custom'])
    expect(first.answers[id]['public key'], id).toMatch(/^[0-9a-f]{40,}$/);
  expect(first.declared['curvelanes#CurveErrorCode']).toHaveLength(11);
});

describe.each(records)('$file', (record) => {
  describe.each(WAYS)('by %s', (way) => {
    test.for(['native', 'wasm'])('every export, member and answer is kept on %s', (backend, { skip }) => {
      skip(backend === 'native' && !addon, 'there is no addon');
      const seen = observed(root, way, backend, record.inputs, record.answers);
      expect(seen.backends).toEqual([backend]);
      expect(departures(record, seen)).toEqual([]);
    });

    test('every declaration is kept', () => {
      const entries = Object.keys(record.declared).filter((owner) => !owner.includes('#'));
      expect(lostNames(record.declared, declaredNames(root, way, entries))).toEqual([]);
    });
  });
});

test.each(WAYS)('the typed calls compile, by %s', (way) => {
  expect(typeErrors(root, way, read('typed-calls.ts'))).toEqual([]);
});

describe('controls', () => {
  const ENTRY = 'curvelanes/p256';
  const load = createRequire(import.meta.url);
  const ofP256 = (owners: object) =>
    Object.fromEntries(Object.entries(owners).filter(([owner]) => /(^|\/)p256\b/.test(owner)));

  /** The departures of a package whose p256 entry exports what `change` makes of the curve. */
  async function departuresWith(change) {
    const changed = (entry: string) => (entry === ENTRY ? change(load(entry).p256) : load(entry));
    const seen = await observe(changed, { ...first.inputs, entries: ENTRY });
    // Key files take only the library's own curve objects, which a changed copy is not.
    const answers = Object.entries(first.answers.p256).filter(([name]) => !/ (pem|der|jwk|openssh)$/.test(name));
    return departures({ names: ofP256(first.names), answers: { p256: Object.fromEntries(answers) } }, seen);
  }

  test('a new export and a new member pass', async () => {
    expect(await departuresWith((p256) => ({ p256: { ...p256, added() {} }, added: 1 }))).toEqual([]);
  });

  test('a removed export fails', async () => {
    expect(await departuresWith(() => ({}))).toContain(`${ENTRY} lost p256:object`);
  });

  test('a removed member fails', async () => {
    const change = ({ recoverEach: _, ...p256 }) => ({ p256 });
    expect(await departuresWith(change)).toEqual([`${ENTRY}#p256 lost recoverEach:function`]);
  });

  test('a changed bit fails', async () => {
    const change = (p256) => ({ p256: { ...p256, deriveSecret: (...keys) => flipBit(p256.deriveSecret(...keys), 0) } });
    expect(await departuresWith(change)).toEqual([expect.stringMatching(/^p256: shared secret was/)]);
  });

  test('a stored signature that no longer verifies fails', async () => {
    const { inputs, answers } = records.find(({ file }) => file === '0.1.0+9dbb2c8.json');
    const stored = answers.p256['default signature'];
    const change = ({ p256 }) => ({
      p256: {
        ...p256,
        verify: (signature, ...rest) => !stored.startsWith(hex(signature)) && p256.verify(signature, ...rest),
      },
    });
    const changed = (entry: string) => (entry === ENTRY ? change(load(entry)) : load(entry));
    const seen = await observe(changed, { ...inputs, entries: ENTRY }, answers);
    expect(stored).toMatch(/ true false true false$/);
    expect(seen.answers.p256['default signature']).toBe(stored.replace('true', 'false'));
  });

  const lostWith = (from: string, to: string) => {
    const seen = declaredNames(root, 'import', ['curvelanes'], (text) => text.replaceAll(from, to));
    return lostNames(first.declared, seen).filter((line) => /^curvelanes[ #]/.test(line));
  };

  test('a new declaration passes', () => {
    expect(lostWith('interface CurveUtils {', 'interface CurveUtils { added(): void;')).toEqual([]);
  });

  test('a removed declaration or error code fails', () => {
    expect(lostWith('isTorsionFree(', 'renamed(')).toContain('curvelanes#EdwardsPoint lost isTorsionFree');
    expect(lostWith("'NO_RANDOMNESS'", "'RENAMED'")).toContain('curvelanes#CurveErrorCode lost =NO_RANDOMNESS');
  });

  test('a narrowed parameter fails the typed calls', () => {
    const narrowed = (text: string) => text.replaceAll('Uint8Array | bigint', 'Uint8Array');
    expect(typeErrors(root, 'import', read('typed-calls.ts'), narrowed).join()).toContain("'bigint' is not assignable");
  });
});
