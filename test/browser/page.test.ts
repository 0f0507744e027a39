/** The benchmark page's first panel, as a visitor meets it. Nothing here depends on how fast anything is. */
import { beforeAll, describe, expect, test } from 'vitest';
import { askWorker } from '../../bench/page/chromium.ts';
import { entrantName, timedOf } from '../../bench/page/comparison.ts';
import { listings } from '../../bench/page/listings.ts';
import { PEER_IDS } from '../../bench/page/plan.ts';
import { hasRust } from '../../bench/page/rust.ts';
import { table } from '../support/table.ts';
import {
  BROKEN,
  barColour,
  download,
  FULL,
  inEachBrowser,
  LYING,
  PLAIN,
  run,
  tableOf,
  textOf,
  textsOf,
} from './page-site.ts';

const RUST = hasRust();
const effort = { rounds: 1, warmUpMilliseconds: 0, sampleMilliseconds: 0 };
const FINISHED = expect.stringMatching(/^Finished/);
const number = (text: string) => Number(text.replace(/[^\d.]/g, ''));
const statuses = (rows) => Object.fromEntries(rows.map((row) => [`${row.library} ${row.mode}`, row.status]));

inEachBrowser(RUST, (visit, name) => {
  const { requests, errors, open, press } = visit;
  let [site, page] = [null, null];
  beforeAll(() => {
    ({ site, page } = visit);
  });
  const checked = (group: string) => page.$$eval(`[name=${group}]:checked`, (boxes) => boxes.map((box) => box.value));

  test('opens without any curve, peer or chart, and describes the browser', async () => {
    await open(FULL);
    expect(site.paths.filter((path) => !/\/(|(app|chunk-\w+)\.js|style\.css|icon\.svg)$/.test(path))).toEqual([]);
    expect(await textOf(page, '#environment')).toContain(name === 'Firefox' ? 'Firefox' : 'Chrome');
    expect(await textsOf(page, '#environment .badge')).toEqual(
      expect.arrayContaining(['SIMD128', 'relaxed SIMD', 'bulk memory', 'sign extension', 'atomics']),
    );
    const offered = await page.$$eval('[name=curves]', (boxes) => boxes.map((box) => box.value));
    expect(offered.sort()).toEqual([...table.map(({ id }) => id), 'schnorr', 'ristretto255', 'decaf448'].sort());
  });

  describe('after a run', () => {
    let rows = null;
    beforeAll(async () => {
      await open(`${FULL}?curves=ed25519,secp256k1&operations=verify`);
      expect(await run(page)).toEqual(FINISHED);
      rows = await tableOf(page);
    }, 120_000);

    test('each contender is timed, unsupported or not built', () => {
      const [has, lacks] = RUST ? ['timed', 'unsupported'] : ['not built', 'not built'];
      const both = { 'curvelanes single': 'timed', 'curvelanes batch': 'timed', 'noble single': 'timed' };
      expect(statuses(rows.filter(({ curve }) => curve === 'ed25519'))).toEqual({
        ...both,
        'WebCrypto single': 'timed',
        'WebCrypto batch': 'timed',
        'libsodium.js single': 'timed',
        'libauth single': 'unsupported',
        'tiny-secp256k1 single': 'unsupported',
        'dalek single': has,
        ...(RUST && { 'dalek batch': 'timed' }),
        'RustCrypto single': lacks,
      });
      expect(statuses(rows.filter(({ curve }) => curve === 'secp256k1'))).toEqual({
        ...both,
        'WebCrypto single': 'unsupported',
        'libsodium.js single': 'unsupported',
        'libauth single': 'timed',
        'tiny-secp256k1 single': 'timed',
        'dalek single': lacks,
        'RustCrypto single': has,
      });
      for (const { figures } of rows.filter(({ status }) => status === 'timed'))
        expect(figures.join(' ')).toMatch(/^[\d,.]+ ±[\d.]+% [\d,.]+ (≈\s)?[\d.]+× (≈\s)?[\d.]+×$/);
    });

    test('every request stayed under the sub-path', () => {
      expect(site.paths).toContainEqual(expect.stringMatching(/secp256k1.*\.wasm/));
      expect(site.paths.filter((path) => !path.startsWith(`/${FULL}`))).toEqual([]);
      expect(requests).toContain(`${site.url}${FULL}app.js`);
      expect(requests.filter((url) => !url.startsWith(site.url + FULL))).toEqual([]);
    });

    test('each case has a card that names what is unsupported, and a chart that follows the theme', async () => {
      expect(await textsOf(page, '#charts h3')).toEqual(['ed25519 verify', 'secp256k1 verify']);
      expect(await textOf(page, '#charts footer')).toContain('Unsupported: libauth, tiny-secp256k1');
      expect(await page.$eval('canvas', (canvas) => canvas.ariaLabel)).toMatch(/noble [\d,.]+/);
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const [before, colour] = [await background(), await barColour(page)];
      await page.click('#theme');
      expect(await background()).not.toBe(before);
      expect(await barColour(page)).not.toBe(colour);
    });

    test('the table sorts both ways, with the untimed rows last', async () => {
      const timed = rows.filter(({ status }) => status === 'timed').map(({ figures }) => number(figures[0]));
      await page.focus('th:nth-child(5) button');
      for (const [direction, sign] of Object.entries({ ascending: 1, descending: -1 })) {
        await press('Enter');
        expect(await textsOf(page, `th[aria-sort=${direction}]`)).toEqual(['µs each']);
        const first = (await tableOf(page)).slice(0, timed.length).map(({ figures }) => number(figures[0]));
        expect(first).toEqual(timed.toSorted((a, b) => sign * (a - b)));
      }
      await page.click('th:nth-child(3) button');
      expect((await tableOf(page)).map(({ library }) => library)).toEqual(
        rows.map(({ library }) => library).sort((a, b) => a.localeCompare(b, 'en')),
      );
      await page.click('#timed-only');
      expect(await tableOf(page)).toHaveLength(rows.filter(({ status }) => status !== 'unsupported').length);
    });

    test('the downloads hold what the page shows', async () => {
      const [json, csv] = [await download(page, '#download-json'), await download(page, '#download-csv')];
      expect([json.name, csv.name]).toEqual(['curvelanes-benchmark.json', 'curvelanes-benchmark.csv']);
      const { complete, environment, lines, plan } = JSON.parse(json.text);
      expect([complete, environment.wasm.SIMD128]).toEqual([true, true]);
      expect(lines).toMatchObject(rows.map(({ figures, ...rest }) => rest));
      expect(lines[0].rounds).toHaveLength(plan.effort.rounds);
      expect(Number(lines[0].microseconds.toPrecision(3))).toBe(number(rows[0].figures[0]));
      const records = csv.text.trimEnd().split('\r\n');
      expect(records).toHaveLength(1 + rows.length);
      expect(records[0]).toMatch(/^"curve","operation","library","mode","status","microseconds",/);
      expect(records[1]).toContain(`"ed25519","verify","curvelanes","single","timed",${lines[0].microseconds},`);

      const verdicts = lines.flatMap((line) => line.verdict?.outcome ?? []);
      expect(verdicts).toHaveLength(4);
      expect(await textsOf(page, '#tallies section:last-child b')).toEqual(
        ['faster', 'slower'].map((outcome) => String(verdicts.filter((each) => each === outcome).length)),
      );
    });

    test('every control has a name, and a phone needs no sideways scrolling', async () => {
      const nameless = await page.$$eval(
        'button, input, select, progress',
        (controls) =>
          controls.filter((it) => !(it.ariaLabel || it.labels[0]?.textContent || it.textContent.trim())).length,
      );
      expect(nameless).toBe(0);
      await page.setViewport({ width: 340, height: 700 });
      await page.click('summary');
      await page.waitForFunction(() => document.querySelector('canvas').clientWidth < 340);
      expect(await page.$eval('html', (root) => root.scrollWidth - root.clientWidth)).toBe(0);
      await page.setViewport({ width: 1200, height: 900 });
    });
  });

  test('a peer with wrong answers is shown as disagreeing, and not timed', async () => {
    await open(
      `${LYING}?curves=p256&operations=deriveSecret,sign,verify&modes=single&peers=webcrypto,noble,rustcrypto`,
    );
    expect(await run(page)).toEqual(FINISHED);
    const rows = await tableOf(page);
    for (const operation of ['deriveSecret', 'sign', 'verify'])
      expect(statuses(rows.filter((row) => row.operation === operation))).toEqual({
        'curvelanes single': 'timed',
        'noble single': 'timed',
        'WebCrypto single': 'disagrees',
        'RustCrypto single': 'not built',
      });
    expect(await textsOf(page, '.fault')).toEqual(Array(3).fill(expect.stringMatching(/^WebCrypto disagrees/)));
    expect(await textOf(page, '#charts footer')).toContain('Not built: RustCrypto');
  });

  test('Stop keeps the finished cases and ends the run, and Run starts afresh', async () => {
    const curves = table.map(({ id }) => id).join();
    await open(`${PLAIN}?curves=${curves}&operations=sign&modes=single&peers=`);
    await page.focus('#run');
    await press('Enter');
    await page.waitForSelector('#charts article');
    expect(await textOf(page, '#run')).toBe('Stop');
    expect(await page.$eval('#progress', (bar) => !bar.hidden && bar.value > 0)).toBe(true);
    await press('Enter');
    expect([await textOf(page, '#status'), await textOf(page, '#run')]).toEqual(['Stopped.', 'Run']);
    const { complete, lines } = JSON.parse((await download(page, '#download-json')).text);
    expect(complete).toBe(false);
    expect(lines[0]).toMatchObject({ curve: table[0].id, status: 'timed' });
    if (name === 'Chromium') await expect.poll(() => page.workers(), { timeout: 20_000 }).toEqual([]);
    expect(await tableOf(page)).toHaveLength(lines.length);

    await page.click('summary');
    await page.click('#no-curves');
    await page.click('[value=ted127]');
    expect(await run(page)).toEqual(FINISHED);
    expect(await tableOf(page)).toMatchObject([{ curve: 'ted127', library: 'curvelanes', status: 'timed' }]);
    expect(await textsOf(page, '#charts h3')).toEqual(['ted127 sign']);
  });

  test('a run that cannot start says why', async () => {
    await open(`${PLAIN}?curves=`);
    await page.click('#run');
    expect(await textOf(page, '#notice')).toMatch(/^Choose at least one curve/);
    await open(BROKEN);
    expect(await run(page)).toBe('Failed.');
    expect(await textOf(page, '#notice')).toMatch(/^The run failed/);
    // Firefox also reports the missing script as an error of the page.
    errors.length = 0;
  });

  test('the selection goes into the URL, and comes back from it', async () => {
    await open(PLAIN);
    await page.click('summary');
    await page.click('#no-curves');
    await page.type('#filter', 'P-384');
    await page.click('#all-curves');
    await page.click('[value=batch]');
    expect(await page.evaluate(() => location.search)).toBe('?curves=p384&modes=single');
    await page.reload();
    expect([await checked('curves'), await checked('modes')]).toEqual([['p384'], ['single']]);
    expect(await textOf(page, 'label:has([value=dalek])')).toBe('dalek not built');
  });

  test('markup in the URL stays text', async () => {
    const markup = '<img src=x onerror=window.ran=1>';
    const query = new URLSearchParams({ curves: `p256,${markup},../worker`, peers: '__proto__', effort: '"]' });
    await open(`${PLAIN}?${query}#${markup}`);
    expect(await textOf(page, '#notice')).toBe(
      `Ignored 4 unknown values in the address: “${markup}”, “../worker”, “__proto__” and 1 more.`,
    );
    expect(await page.evaluate(() => [document.querySelectorAll('main img').length, 'ran' in window])).toEqual([
      0,
      false,
    ]);
    expect([await checked('curves'), await checked('peers')]).toEqual([['p256'], PEER_IDS]);
  });

  // The adapters are the same in both browsers, and these are the slowest tests.
  if (name !== 'Chromium') return;
  test.each([
    ['x25519', 'webcrypto libsodium noble dalek'],
    ['ed25519', 'webcrypto libsodium noble dalek'],
    ['ristretto255', 'libsodium noble'],
    ['decaf448', 'noble'],
    ['x448', 'noble'],
    ['ed448', 'noble'],
    ['p256', 'webcrypto noble rustcrypto'],
    ['p384', 'webcrypto noble rustcrypto'],
    ['p521', 'webcrypto noble rustcrypto'],
    ['secp256k1', 'noble libauth tiny rustcrypto'],
    ['schnorr', 'noble tiny rustcrypto'],
    ['brainpoolP256r1', 'noble'],
    ['brainpoolP384r1', 'noble'],
    ['brainpoolP512r1', 'noble'],
  ])('every operation on %s agrees with %s', async (curve, names) => {
    const peers = names.split(' ').filter((peer) => RUST || !['dalek', 'rustcrypto'].includes(peer));
    const cases = listings.find(({ id }) => id === curve).operations.map((operation) => ({ curve, operation }));
    await open(FULL);
    const results = await page.evaluate(askWorker, { cases, modes: ['single'], peers, effort });
    const entries = results.flatMap((result) => result.entries);
    expect(entries.filter(({ status }) => status !== 'timed' && status !== 'unsupported')).toEqual([]);
    const timed = entries.filter(({ status }) => status === 'timed').map(({ library }) => library);
    expect(new Set(timed)).toEqual(new Set(['curvelanes', ...peers]));
  });

  test('the groups have rows, single and batch, against the peers that have each operation', async () => {
    const cases = ['hashToCurve', 'multiply', 'fromUniformBytes'].map((operation) => ({
      curve: 'ristretto255',
      operation,
    }));
    cases.push({ curve: 'p256', operation: 'hashToCurve' });
    await open(PLAIN);
    const results = await page.evaluate(askWorker, { cases, modes: ['single', 'batch'], peers: PEER_IDS, effort });
    const timed = results.map((result) => timedOf(result).map(entrantName).join());
    expect(timed).toEqual([
      'curvelanes,curvelanes batch,noble',
      'curvelanes,curvelanes batch,libsodium.js,noble',
      'curvelanes,libsodium.js,noble',
      'curvelanes,curvelanes batch,noble',
    ]);
  });
});
