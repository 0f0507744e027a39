/** The papers' tables as copied agree with what the papers say of them, and the command that measures them runs. */
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { beforeAll, describe, expect, test } from 'vitest';
import { lineOf, publishedRatios } from '../../bench/papers/table.ts';
import { tables } from '../../bench/papers/tables.ts';
import { tableText } from '../../bench/papers/text.ts';
import { curves } from '../../native/generator/curves.ts';
import { buildCompared, comparedCurve } from '../../research/build.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { enginesRunBy, watch } from '../support/engines.ts';
import { nativeKernels } from '../support/machine.ts';

const require = createRequire(import.meta.url);

/** The papers cut figures short as well as round them, so they may be off by one in the last place; "about", by two. */
function agrees(printed: string, ratio: number): boolean {
  const [, word, figure, decimals = '', percent] = /^(about |below |above )?(\d+(?:\.(\d+))?)(%)?$/.exec(printed);
  const excess = (percent ? 100 * (1 - 1 / ratio) : ratio) - Number(figure);
  if (word === 'below ') return (percent ? Math.abs(100 * (1 - 1 / ratio)) : ratio) < Number(figure);
  if (word === 'above ') return excess > 0;
  return Math.abs(excess) < (word ? 2 : 1) * 10 ** -decimals.length;
}

test('the judge of agreement can fail', () => {
  for (const printed of ['1.43', 'below 1.04', 'above 2', '9%', 'about 9.5%', 'below 4%'])
    expect(agrees(printed, 1.2)).toBe(false);
});

describe.each(tables)('$name', (table) => {
  test('has a figure or a gap for each machine, and a timing or a reason for each line', () => {
    const ids = curves.map(({ id }) => id);
    expect(new Set(table.lines.map(({ label }) => label)).size).toBe(table.lines.length);
    for (const { label, published, timings, note } of table.lines) {
      if (published) expect(published, label).toHaveLength(Object.keys(table.machines).length);
      if (timings.length === 0) expect(note, label).toBeTruthy();
      for (const { curve } of timings) expect(ids).toContain(curve);
    }
  });

  test('gives the ratios that its paper prints', () => {
    for (const comparison of table.comparisons) {
      const ratios = publishedRatios(table, comparison);
      for (const [machine, printed] of (comparison.printed ?? []).entries()) {
        if (printed) expect(agrees(printed, ratios[machine]), `${comparison.of}: ${ratios[machine]}`).toBe(true);
      }
    }
  });
});

test("Bos et al.'s table 4 adds up, from their table 3", () => {
  const [multiplications, handshakes] = tables;
  const figure = (table, label: string) => lineOf(table, label).published[0];
  const totals = handshakes.lines.filter(({ label, timings }) => label.endsWith('total') && timings.length > 0);
  expect(totals).toHaveLength(13);
  for (const { label, published, timings } of totals) {
    const [{ curve, use }, { curve: signer }] = timings;
    const [sign, verify] = ['sign', 'verify'].map((name) => figure(handshakes, `${signer} ${name}`));
    const exchange = figure(handshakes, label.replace('total', 'ECDHE'));
    expect(exchange + sign + verify, label).toBe(published[0]);
    if (use === 'uncompressed exchange' || curve !== signer)
      expect(sign + figure(multiplications, `${curve} variable base`), label).toBe(exchange);
    if (signer === 'p256') continue;
    expect(['fixed base', 'double scalar'].map((name) => figure(multiplications, `${signer} ${name}`))).toEqual([
      sign,
      verify,
    ]);
  }
});

describe('the command', () => {
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [require.resolve('tsx/cli'), fromRoot('bench', 'papers', 'main.ts'), ...args], {
      encoding: 'utf8',
    });

  let [faz, nath] = [null, null];
  beforeAll(() => {
    // No CPU has both of the last two.
    const options = ['--rounds', '1', '--json', '--backends', 'wasm,adx,neon'];
    const { status, stdout, stderr } = run('faz-hernandez-4', 'nath-sarkar-4', ...options);
    expect(status, stderr).toBe(0);
    [faz, nath] = JSON.parse(stdout).tables;
  });

  test('times each line on the backends that can run, and names the others', () => {
    const present = ['wasm', ...nativeKernels, ...(nativeKernels.includes('avx2') ? ['avx2_quad'] : [])];
    for (const { label, kernel, timings, microseconds, skipped } of [...faz.lines, ...nath.lines]) {
      const asked = timings.length === 0 ? [] : kernel ? [kernel] : ['wasm', 'adx', 'neon'];
      expect(Object.keys(microseconds), label).toEqual(asked.filter((name) => present.includes(name)));
      expect(skipped, label).toHaveLength(asked.length - Object.keys(microseconds).length);
    }
  });

  test('divides the times that it reports', () => {
    for (const { of, measured } of faz.comparisons) {
      const [first, second] = of.map((label) => lineOf(faz, label).microseconds.wasm);
      expect(measured.wasm).toBeCloseTo(first / second, 9);
    }
  });

  test('prints the published figures beside its own, or beside the reason for having none', () => {
    const text = tableText(faz);
    expect(text).toMatch(/variable base +417 +244 +92 +96 +89 +92 +\d+\.\d/);
    expect(text).toMatch(/fixed base, 64 points .* no counterpart: /);
  });

  test.runIf(nativeKernels.includes('avx2'))("Nath and Sarkar's AVX2 lines run the four-lane ladder", async () => {
    await buildCompared(['m4698']);
    const curve = comparedCurve('m4698', 'avx2', 0);
    watch(require(fromRoot('build', 'compared', 'commonjs', 'family', 'm4698.js')).familyModule.instance);
    const { secretKey, publicKey } = curve.keygen();
    expect([...enginesRunBy(() => curve.deriveSecret(secretKey, publicKey))]).toEqual(['avx2_quad']);
  });

  test.each([[['bos-9']], [['--backends', 'sse']]])('refuses %j', (args) => {
    expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining('npm run bench:papers') });
  });
});
