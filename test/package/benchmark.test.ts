/** The benchmark's own logic, on made-up times. Nothing here depends on how fast anything is. */
import { execFileSync } from 'node:child_process';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { measure } from '../../bench/measure.ts';
import { pages } from '../../bench/report/pages.ts';
import { merged } from '../../bench/report/results.ts';
import { callsIn, type RowResult, rowName, rowsOf, type Selection } from '../../bench/rows.ts';
import { meanOf, rowText, summaryLines, worstOf } from '../../bench/verdicts.ts';
import { root } from '../../scripts/lib/paths.ts';

const rowsIn = (chosen: Partial<Selection>, kernels = ['ifma', 'avx2', 'wasm']) => {
  const selection = { groups: [], modes: [], curves: [], operations: [], ...chosen };
  return callsIn(selection).flatMap((call) => rowsOf(call, kernels, selection));
};

const timed = (chosen: Partial<Selection>, theirs: number, ours: number): RowResult[] =>
  rowsIn(chosen).map((row) => ({ ...row, peer: 'lib25519 (amd64)', theirs, ours }));

const LADDER = { groups: ['native'], modes: ['single'], curves: ['x25519'], operations: ['deriveSecret'] };
const machine = { cpu: 'A CPU', kernel: 'ifma', cores: 2, node: 'v26.0.0' };

afterEach(() => vi.restoreAllMocks());

test('contenders take turns, and each keeps its best slice', () => {
  let [now, round] = [0, -1];
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const order: string[] = [];
  const contender = (name: string, items: number, milliseconds: () => number) => ({
    name,
    items,
    run() {
      if (round >= 0 && order.at(-1) !== name) order.push(name);
      now += milliseconds();
    },
  });
  const pair = [
    contender('a', 1, () => (round === 1 ? 0.125 : 0.5)),
    contender('b', 250, () => (round === 2 ? 8 : 16)),
  ];
  expect(measure(pair, 3, (next) => (round = next))).toEqual([125, 32]);
  expect(order.join('')).toBe('ababab');
});

describe('a selection', () => {
  test.each([
    ['native', 'single', 2 * 18],
    ['native', 'batch', 2 * 18],
    ['native', 'repeated', 2 * 6],
    ['crypto_mb', 'batch', 13],
    ['crypto_mb', 'single', 0],
    ['wasm', 'single', 21],
    ['wasm', 'batch', 21],
  ])('of %s and %s has %i rows', (group, mode, count) => {
    expect(rowsIn({ groups: [group], modes: [mode] })).toHaveLength(count);
  });

  test('takes one word of each kind', () => {
    expect(rowsIn({ ...LADDER, curves: ['x25519', 'p256'] }, ['avx2']).map(rowName)).toEqual([
      'native single x25519 deriveSecret avx2',
      'native single p256 deriveSecret avx2',
    ]);
  });

  test('against a checkout, takes a curve that the tables lack', () => {
    const rows = rowsIn({ curves: ['m4698'], modes: ['batch'], against: root }, ['adx']);
    expect(rows.map(({ operation }) => operation)).toEqual(['getPublicKey', 'deriveSecret', 'sign', 'verify']);
  });
});

describe('a verdict', () => {
  test('has both times of the worst process, and their quotient', () => {
    const [row] = worstOf([timed(LADDER, 20, 10), timed(LADDER, 27, 30), timed(LADDER, 40, 35)].flat());
    expect(rowText(row)).toMatch(/27\.00 \/ +30\.00 µs = +0\.90× floor 0\.98: MISSED/);
  });

  test('flags only what is over 3% slower than the other checkout', () => {
    const [near, past] = [102.9, 103.2].map((ours) => timed({ ...LADDER, against: root }, 100, ours)[0]);
    expect(rowText(near)).not.toContain('SLOWER');
    expect(rowText(past)).toContain('SLOWER by 3.2%');
    expect(summaryLines([near, past])).toEqual(['1 of 2 rows are over 3% slower.']);
  });

  test('has a geometric mean only of a whole table', () => {
    const rows = timed({ groups: ['native'], modes: ['repeated'] }, 10, 10);
    rows[0] = { ...rows[0], theirs: 640 };
    expect(meanOf(rows, 'ifma', 'repeated')).toBeCloseTo(2);
    expect(meanOf(rows.slice(1), 'ifma', 'repeated')).toBeUndefined();
  });
});

describe('a record', () => {
  const whole = { machine, speed: timed({}, 30, 10), figures: [] };
  const later = { machine, speed: timed(LADDER, 15, 20), figures: [] };

  test('refuses a run on another Node', () => {
    expect(() => merged(whole, { ...later, machine: { ...machine, node: 'v20.0.0' } })).toThrow(/Node v20/);
  });

  test("takes a later run's rows, and its page names each that a peer wins", () => {
    const record = merged(whole, later);
    expect(record.speed).toHaveLength(whole.speed.length);
    const page = pages([record]).get('docs/performance.md') as string;
    expect(page.match(/^- .*/gm)).toEqual([
      '- x25519 deriveSecret, single, `ifma`: lib25519 (0.75×)',
      '- x25519 deriveSecret, single, `avx2`: lib25519 (0.75×)',
    ]);
    expect(page).toContain('**0.75×** lib25519<br>15.00 / 20.00');
    expect(page).toContain('Node v26.0.0');
    expect(page).not.toMatch(/floor|target/i);
  });
});

test('the command checks and times a row against a checkout', () => {
  const words = 'x25519 getPublicKey single --quick --kernels wasm --rounds 1 --json --against .'.split(' ');
  const options = { cwd: root, env: { ...process.env, INIT_CWD: root }, encoding: 'utf8', stdio: 'pipe' } as const;
  const { speed } = JSON.parse(execFileSync(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...words], options));
  expect(speed.map(rowName)).toEqual(['checkout single x25519 getPublicKey wasm']);
});
