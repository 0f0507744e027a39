/** The benchmark page's first panel, as a visitor meets it. Nothing here depends on how fast anything is. */
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { entrantName, timedOf } from '../../bench/page/comparison.ts';
import { askWorker } from '../../bench/page/headless.ts';
import { listings } from '../../bench/page/listings.ts';
import { MODES, PEER_IDS } from '../../bench/page/plan.ts';
import { hasRust } from '../../bench/page/rust.ts';
import { table } from '../support/table.ts';
import {
  barColour,
  download,
  FULL,
  INSECURE,
  inEachBrowser,
  LYING,
  leaveAndComeBack,
  PLAIN,
  run,
  tableOf,
  textOf,
  textsOf,
  visibleTextOf,
  waitForText,
} from './page-site.ts';

const RUST = hasRust();
const effort = { rounds: 1, warmUpMilliseconds: 0, sampleMilliseconds: 0 };
const FINISHED = expect.stringMatching(/^Finished/);
const number = (text: string) => Number(text.replace(/[^\d.]/g, ''));
const statuses = (rows) => Object.fromEntries(rows.map((row) => [`${row.library} ${row.mode}`, row.status]));

inEachBrowser(RUST, (visit, name) => {
  const { requests, errors, open, press } = visit;
  // Under WebDriver BiDi, Firefox sometimes freezes a worker that starts another. So only Chromium runs the pool.
  const hasPool = name === 'Chromium';
  let [site, page] = [null, null];
  beforeAll(() => {
    ({ site, page } = visit);
  });
  const checked = (group: string) => page.$$eval(`[name=${group}]:checked`, (boxes) => boxes.map((box) => box.value));

  /** Runs every operation of `curve` once, and expects each of `peers` to have been timed and nobody to have failed. */
  async function expectAgreement(curve: string, peers: string[], modes = ['single', 'repeated']) {
    const cases = listings.find(({ id }) => id === curve).operations.map((operation) => ({ curve, operation }));
    await open(FULL);
    const results = await page.evaluate(askWorker, { cases, modes, peers, effort });
    const entries = results.flatMap((result) => result.entries);
    expect(entries.filter(({ status }) => status !== 'timed' && status !== 'unsupported')).toEqual([]);
    const timed = results.flatMap(timedOf);
    expect(new Set(timed.map(({ library }) => library))).toEqual(new Set(['curvelanes', ...peers]));
    return timed;
  }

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
      await open(`${FULL}?curves=ed25519,secp256k1&operations=verify&modes=single,batch${hasPool ? ',pool' : ''}`);
      expect(await run(page)).toEqual(FINISHED);
      rows = await tableOf(page);
    }, 120_000);

    test('each contender is timed, unsupported or not built', () => {
      const [has, lacks] = RUST ? ['timed', 'unsupported'] : ['not built', 'not built'];
      const both = {
        'curvelanes single': 'timed',
        'curvelanes batch': 'timed',
        ...(hasPool && { 'curvelanes pool': 'timed' }),
        'noble single': 'timed',
      };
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
      // Firefox reads a font of its own from a data: URL, which asks no host for anything.
      expect(requests.filter((url) => !url.startsWith(site.url + FULL) && !url.startsWith('data:'))).toEqual([]);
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

    test('the summary names the peers and the ratios, with WebCrypto apart', async () => {
      const lead = await textOf(page, '#portable-verdict');
      expect(lead).toMatch(/^Against the fastest of .+, curvelanes on one core was [\d.]+×.* comparisons.*\.$/);
      expect(await textOf(page, '#portable')).not.toContain('WebCrypto');
      const ratios = rows.filter(({ library }) => library === 'curvelanes').map(({ figures }) => figures.at(-1));
      expect(await textsOf(page, '#portable .badge')).toEqual(ratios);
      expect(await textOf(page, '#native-verdict')).toMatch(/^Against WebCrypto, curvelanes/);
      expect(await textsOf(page, '#native [role=rowheader]')).toEqual(['ed25519 verify against WebCrypto']);
      expect(await textOf(page, '#pool-verdict')).toMatch(hasPool ? /^A pool of \d+ workers? ran at [\d.]+×/ : /^$/);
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
      const { state, environment, lines, plan } = JSON.parse(json.text);
      expect([state, environment.wasm.SIMD128]).toEqual(['finished', true]);
      expect(lines).toMatchObject(rows.map(({ figures, ...rest }) => rest));
      expect(lines[0].rounds).toHaveLength(plan.effort.rounds);
      expect(Number(lines[0].microseconds.toPrecision(3))).toBe(number(rows[0].figures[0]));
      const records = csv.text.trimEnd().split('\r\n');
      expect(records).toHaveLength(1 + rows.length);
      expect(records[0]).toMatch(/^"curve","operation","library","mode","status","microseconds",/);
      expect(records[1]).toContain(`"ed25519","verify","curvelanes","single","timed",${lines[0].microseconds},`);
      expect(records[1]).toContain(`,${lines[0].ratio},${rows[0].figures[3].startsWith('≈')},`);
    });

    test('every control has a name, and a phone needs no sideways scrolling', async () => {
      const nameless = await page.$$eval(
        'button, input, select, progress',
        (controls) =>
          controls.filter((it) => !(it.ariaLabel || it.labels[0]?.textContent || it.textContent.trim())).length,
      );
      expect(nameless).toBe(0);
      await page.click('summary');
      for (const width of [340, 700, 1200]) {
        await page.setViewport({ width, height: 900 });
        await page.waitForFunction((width) => document.querySelector('canvas').clientWidth < width, {}, width);
        const overflows = await page.$$eval('html, .scroller, .overview', (boxes) =>
          boxes.map((box) => box.scrollWidth - box.clientWidth),
        );
        expect(overflows, `at ${width} pixels`).toEqual([0, 0, 0, 0]);
      }
    });

    test('the status line speaks of the run only while the selection is the one that ran', async () => {
      const earlier = 'Not run yet. The results below are for the earlier selection.';
      for (const [control, status] of [
        ['[value=p384]', earlier],
        ['[value=p384]', FINISHED],
        ['#defaults', earlier],
      ]) {
        await page.click(control);
        expect(await textOf(page, '#status')).toEqual(status);
      }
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

  test('repeated keys face the same keys at each peer, and are checked like the rest', async () => {
    await open(`${LYING}?curves=ed25519&operations=sign,verify&modes=repeated&peers=webcrypto,libsodium,noble`);
    expect(await run(page)).toEqual(FINISHED);
    const rows = await tableOf(page);
    const of = (operation: string) => statuses(rows.filter((row) => row.operation === operation));
    expect(of('sign')).toEqual({ 'curvelanes repeated': 'unsupported' });
    expect(of('verify')).toEqual({
      'curvelanes repeated': 'timed',
      'libsodium.js repeated': 'timed',
      'noble repeated': 'timed',
      'WebCrypto repeated': 'disagrees',
    });
    expect(await textsOf(page, '#portable [role=columnheader]')).toEqual(['Case', 'Repeated']);
    expect(await textOf(page, '#portable-verdict')).toMatch(/curvelanes on one core was [\d.]+×/);
  });

  test.each([
    ['modes=single&peers=', 'No peer was timed beside curvelanes'],
    ['modes=batch&peers=noble', 'curvelanes was not timed'],
  ])('a run with %s has no ratios, and says who is missing', async (query, who) => {
    await open(`${PLAIN}?curves=ristretto255&operations=fromUniformBytes&${query}`);
    expect(await run(page)).toEqual(FINISHED);
    expect(await textOf(page, '#caveats')).toBe(`${who}, so there are no ratios.`);
  });

  test('a failure’s notice shows only while the peer that failed is selected', async () => {
    await open(`${PLAIN}?curves=x25519&operations=getPublicKey&modes=single&peers=noble`, /noble-/);
    expect(await run(page)).toEqual(FINISHED);
    expect(await visibleTextOf(page, '#run-failure')).toMatch(/^Could not load noble\./);
    await page.click('summary');
    for (const isHidden of [true, false]) {
      await page.click('[value=noble]');
      expect(await page.$eval('#run-failure', (notice) => notice.hidden)).toBe(isHidden);
    }
  });

  test('Stop keeps the finished cases and ends the run, and Run starts afresh', async () => {
    const curves = table.map(({ id }) => id).join();
    await open(`${PLAIN}?curves=${curves}&operations=sign&modes=${hasPool ? 'pool' : 'single'}&peers=`);
    await page.focus('#run');
    await press('Enter');
    await page.waitForSelector('#charts article');
    expect(await textOf(page, '#run')).toBe('Stop');
    expect(await page.$eval('#progress', (bar) => !bar.hidden && bar.value > 0)).toBe(true);
    await press('Enter');
    expect([await textOf(page, '#status'), await textOf(page, '#run')]).toEqual(['Stopped.', 'Run']);
    const { state, lines } = JSON.parse((await download(page, '#download-json')).text);
    expect(state).toBe('stopped');
    expect((await download(page, '#download-csv')).text).toContain(',"stopped",');
    expect(await textOf(page, '#caveats')).toMatch(/^This run stopped after \d+ of \d+ cases\./);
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
  });

  test('a double click, or Enter held down, is one press of Run or Stop', async () => {
    await open(`${PLAIN}?modes=single&effort=careful`);
    await page.click('#run', { count: 2 });
    expect(await textOf(page, '#status')).toBe('Running.');
    await page.keyboard.down('Enter');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await textOf(page, '#status')).toBe('Stopped.');
  });

  test('without WebCrypto, the others are timed and the page says why it is missing', async () => {
    await open(`${INSECURE}?curves=ed25519&operations=sign&modes=single&peers=webcrypto,libsodium`);
    expect(await run(page)).toEqual(FINISHED);
    expect(await tableOf(page)).toMatchObject([
      { library: 'curvelanes', mode: 'single', status: 'timed' },
      { library: 'libsodium.js', status: 'timed' },
      { library: 'WebCrypto', figures: ['unsupported: Browsers offer it only over HTTPS and on localhost.'] },
    ]);
    expect(await page.$eval('#native', (card) => card.hidden)).toBe(true);
  });

  test('dalek and RustCrypto agree with us, and are timed', async ({ skip }) => {
    skip(!RUST, 'The Rust tools are not installed; run: npm run bench:page -- --install-rust --build-only');
    const peers = {
      x25519: 'dalek',
      ed25519: 'dalek',
      p256: 'rustcrypto',
      p384: 'rustcrypto',
      p521: 'rustcrypto',
      secp256k1: 'rustcrypto',
      schnorr: 'rustcrypto',
    };
    // The module is the same in both browsers, so Firefox runs one curve of each peer.
    const curves = name === 'Chromium' ? Object.keys(peers) : ['ed25519', 'p256'];
    for (const curve of curves) await expectAgreement(curve, [peers[curve]]);
  });

  describe('when a part cannot be loaded, the page names it, and Try again brings', () => {
    const SMALL = `${PLAIN}?curves=ed25519&operations=getPublicKey&modes=single&peers=`;
    const visibleText = (selector: string) => visibleTextOf(page, selector);
    const follow = (selector: string) => Promise.all([page.waitForNavigation(), page.click(selector)]);
    // Firefox also reports a missing script as an error of the page.
    afterEach(() => name === 'Firefox' && errors.splice(0));

    test('the script and the style sheet', async () => {
      await open(SMALL, /app\.js|style\.css/);
      expect(await visibleText('#no-script')).toMatch(/^The page’s script has not loaded/);
      expect(await visibleText('#no-style')).toMatch(/^Could not load the page’s style sheet/);
      site.down = null;
      await follow('#no-script a');
      expect(await page.$$eval('#no-script, #no-style', (all) => all.some((it) => it.checkVisibility()))).toBe(false);
      expect(await checked('curves')).toEqual(['ed25519']);
    });

    test('the worker, and then the charts, without losing the results', async () => {
      await open(SMALL, /\/worker\.js/);
      expect(await run(page)).toBe('Failed.');
      expect(await visibleText('#run-failure')).toMatch(/^Could not load the code that does the measuring\./);
      site.down = /chart\.js/;
      expect(await run(page, '#run-failure button')).toEqual(FINISHED);
      expect(await visibleText('#chart-failure')).toMatch(/^Could not load the charts\./);
      site.down = null;
      await page.click('#chart-failure button');
      expect(await barColour(page)).toBeGreaterThan(0);
      expect(await page.$$('.failure:not([hidden])')).toEqual([]);
    });

    test('the curve of the second panel', async () => {
      await open(`${PLAIN}#/try`, /p192-/);
      await page.select('#demo-curve', 'p192');
      await page.click('#make-keys');
      expect(await visibleText('#demo-error')).toMatch(/^Could not load p192\./);
      site.down = null;
      await follow('#demo-error button');
      await waitForText(page, '#keys', 'Alice');
      expect(await page.$eval('#demo-curve', (picker) => picker.value)).toBe('p192');
    });

    if (!hasPool) return;
    test('a curve, a peer and the pool', async () => {
      await open(
        `${PLAIN}?curves=ed25519,p192&operations=sign&modes=single,pool&peers=libsodium`,
        /\/(p192-|libsodium|pool-worker)/,
      );
      expect(await run(page)).toEqual(FINISHED);
      expect(await visibleText('#run-failure')).toMatch(/^Could not load the pool’s workers, libsodium\.js and p192\./);
      const timed = async () => (await tableOf(page)).filter(({ status }) => status === 'timed');
      expect(await timed()).toMatchObject([{ curve: 'ed25519', library: 'curvelanes', mode: 'single' }]);
      site.down = null;
      expect(await run(page, '#run-failure button')).toEqual(FINISHED);
      expect(await timed()).toHaveLength(5);
      expect(await page.$$('.failure:not([hidden])')).toEqual([]);
    });
  });

  test('the filter says what it matches, Enter selects that, and Reset clears it', async () => {
    await open(`${PLAIN}?curves=x25519`);
    await page.click('summary');
    await page.focus('#filter');
    await press('Enter');
    await page.type('#filter', 'SECP 384');
    expect(await textOf(page, '#matches')).toBe('1 curve shown. Press Enter to select it.');
    await press('Enter');
    await page.keyboard.type('<b>none');
    expect(await textOf(page, '#matches')).toBe('No curve matches “<b>none”.');
    await press('Enter');
    expect(await page.evaluate(() => location.search)).toBe('?curves=x25519,p384');
    await page.click('#defaults');
    expect([await page.$eval('#filter', (field) => field.value), await textOf(page, '#matches')]).toEqual(['', '']);
    expect(await page.$$('.chip[hidden]')).toEqual([]);
  });

  test('after Back, the filter is applied and the boxes are those of the address', async () => {
    await open(`${PLAIN}?curves=x25519`);
    await page.click('summary');
    await page.type('#filter', 'p384');
    await page.click('[value=p384]');
    const shown = await textsOf(page, '.chip:not([hidden]):has([name=curves])');
    await leaveAndComeBack(visit);
    expect(await page.$eval('#filter', (field) => field.value)).toBe('p384');
    expect(await textsOf(page, '.chip:not([hidden]):has([name=curves])')).toEqual(shown);
    expect(await checked('curves')).toEqual(['x25519', 'p384']);
  });

  test('a curve that lacks the chosen operation is named, and so is an unknown parameter', async () => {
    await open(`${PLAIN}?curves=p256,schnorr&operations=deriveSecret&<b>peer=noble`);
    expect(await textOf(page, '#left-out')).toBe('Left out: schnorr has no deriveSecret.');
    expect(await textOf(page, '#notice')).toBe('Ignored 1 unknown word in the address: “<b>peer=”.');
    await page.click('summary');
    await page.click('[value=schnorr]');
    expect(await textOf(page, '#left-out')).toBe('');
  });

  test('the chosen theme outlasts a reload', async () => {
    const scheme = () => page.$eval('html', (root) => getComputedStyle(root).colorScheme);
    await open(PLAIN);
    await page.click('#theme');
    const chosen = await scheme();
    await page.reload();
    expect(await scheme()).toBe(chosen);
    expect(await page.$eval('#theme', (button) => button.ariaPressed)).toBe(String(chosen === 'dark'));
  });

  test('the selection goes into the URL, and comes back from it', async () => {
    await open(PLAIN);
    await page.click('summary');
    await page.click('#no-curves');
    await page.type('#filter', 'P-384');
    await page.click('#all-curves');
    await page.click('[value=batch]');
    expect(await page.evaluate(() => location.search)).toBe('?curves=p384&modes=single,pool,repeated');
    await page.reload();
    expect([await checked('curves'), await checked('modes')]).toEqual([['p384'], ['single', 'pool', 'repeated']]);
    expect(await textOf(page, 'label:has([value=dalek])')).toBe('dalek not built');
  });

  test('markup in the URL stays text', async () => {
    const markup = '<img src=x onerror=window.ran=1>';
    const query = new URLSearchParams({ curves: `p256,${markup},../worker`, peers: '__proto__', effort: '"]' });
    await open(`${PLAIN}?${query}#${markup}`);
    expect(await textOf(page, '#notice')).toBe(
      `Ignored 4 unknown words in the address: “${markup}”, “../worker”, “__proto__” and 1 more.`,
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
    ['x25519', 'webcrypto libsodium noble'],
    ['ed25519', 'webcrypto libsodium noble'],
    ['ristretto255', 'libsodium noble'],
    ['decaf448', 'noble'],
    ['x448', 'noble'],
    ['ed448', 'noble'],
    ['p256', 'webcrypto noble'],
    ['p384', 'webcrypto noble'],
    ['p521', 'webcrypto noble'],
    ['secp256k1', 'noble libauth tiny'],
    ['schnorr', 'noble tiny'],
    ['brainpoolP256r1', 'noble'],
    ['brainpoolP384r1', 'noble'],
    ['brainpoolP512r1', 'noble'],
  ])('every operation on %s agrees with %s', async (curve, names) => {
    await expectAgreement(curve, names.split(' '));
  });

  test('the pool alone has a verdict and a count of workers', async () => {
    await open(`${PLAIN}?curves=ed25519&operations=sign&modes=pool&peers=libsodium`);
    expect(await run(page)).toEqual(FINISHED);
    expect(await visibleTextOf(page, '#portable-verdict')).toMatch(
      /^Against libsodium\.js, curvelanes in a pool of \d+ workers? was [\d.]+×/,
    );
    expect(await visibleTextOf(page, '#pool-verdict')).toMatch(/^The pool had \d+ workers?\.$/);
  });

  test('every operation on keys agrees in the pool', async () => {
    const timed = await expectAgreement('ed25519', ['libsodium'], ['pool']);
    expect(timed.filter(({ mode }) => mode === 'pool')).toHaveLength(5);
  });

  test('the groups have rows in each mode, against the peers that have each operation', async () => {
    const cases = ['hashToCurve', 'multiply', 'fromUniformBytes'].map((operation) => ({
      curve: 'ristretto255',
      operation,
    }));
    cases.push({ curve: 'p256', operation: 'hashToCurve' });
    await open(PLAIN);
    const results = await page.evaluate(askWorker, { cases, modes: MODES, peers: PEER_IDS, effort });
    const timed = results.map((result) => timedOf(result).map(entrantName).join());
    expect(timed).toEqual([
      'curvelanes,curvelanes batch,curvelanes pool,noble',
      'curvelanes,curvelanes batch,curvelanes pool,libsodium.js,noble',
      'curvelanes,libsodium.js,noble',
      'curvelanes,curvelanes batch,curvelanes pool,noble',
    ]);
  });
});
