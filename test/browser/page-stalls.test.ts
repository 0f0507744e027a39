/** What the benchmark page does when a download neither arrives nor fails. */
import { afterEach, beforeAll, expect, test } from 'vitest';
import {
  barColour,
  endPatience,
  inEachBrowser,
  PATIENT,
  run,
  tableOf,
  textOf,
  visibleTextOf,
  waitForText,
} from './page-site.ts';

const queryOf = (mode: string, peers = '') =>
  `${PATIENT}?curves=x25519&operations=getPublicKey&modes=${mode}&peers=${peers}`;

inEachBrowser(false, (visit, name) => {
  let [site, page] = [null, null];
  beforeAll(() => {
    ({ site, page } = visit);
  });
  const statuses = async () => (await tableOf(page)).map(({ status }) => status);

  function reconnect(): void {
    Object.assign(site, { stalled: null, down: null });
    for (const response of site.unanswered.splice(0)) response.writeHead(503).end();
  }
  afterEach(() => {
    reconnect();
    // Firefox also reports a missing script as an error of the page.
    if (name === 'Firefox') visit.errors.length = 0;
  });

  /** Presses `button`, and expects `part` to be named in `status` while it stalls, and then in `notice`. */
  async function expectStall(button: string, part: string, status: string, notice: string) {
    await page.click(button);
    await waitForText(page, status, `Loading ${part}…`);
    await expect.poll(() => site.unanswered.length, { timeout: 30_000 }).toBeGreaterThan(0);
    await endPatience(page);
    expect(await visibleTextOf(page, notice)).toMatch(`Could not load ${part}. Check your connection.`);
    await page.waitForSelector('#progress[hidden]');
    expect(await textOf(page, status)).toBe('');
    reconnect();
  }

  test.each([
    ['the code that does the measuring', /\/worker\.js/],
    ['x25519', /\/x25519-/],
    ['noble', /\/noble-/],
  ])('a run names %s while it waits, gives up, and can be tried again', async (part, stalled) => {
    await visit.open(queryOf('single', 'noble'));
    site.stalled = stalled;
    await expectStall('#run', part, '#activity', '#run-failure');
    expect(await run(page, '#run-failure button')).toMatch(/^Finished/);
    expect(await statuses()).toEqual(['timed', 'timed']);
  });

  test('so do the charts', async () => {
    await visit.open(queryOf('single'));
    site.stalled = /chart\.js/;
    await expectStall('#run', 'the charts', '#chart-status', '#chart-failure');
    await page.click('#chart-failure button');
    expect(await barColour(page)).toBeGreaterThan(0);
  });

  test('so does the second panel', async () => {
    await visit.open(`${PATIENT}#/try`);
    site.stalled = /p192-/;
    await page.select('#demo-curve', 'p192');
    await expectStall('#make-keys', 'p192', '#demo-status', '#demo-error');
    await Promise.all([page.waitForNavigation(), page.click('#demo-error button')]);
    await waitForText(page, '#keys', 'Alice');
  });

  test('the page offers to try again while its own script stalls', async () => {
    site.stalled = /app\.js/;
    const opened = visit.open(queryOf('single'));
    await expect.poll(() => site.unanswered.length, { timeout: 30_000 }).toBeGreaterThan(0);
    // A page that is kept from being drawn gets no frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await visibleTextOf(page, '#no-script a')).toBe('Try again');
    reconnect();
    await opened;
  });

  // Under WebDriver BiDi, Firefox sometimes freezes a worker that starts another.
  if (name !== 'Chromium') return;
  test.each(['stalled', 'down'])(
    'a pool whose second worker is %s is not timed, and can be tried again',
    async (how) => {
      await visit.open(queryOf('pool'));
      const isWorker = (path: string) => path.endsWith('pool-worker.js');
      site[how] = { test: (path: string) => isWorker(path) && site.paths.filter(isWorker).length > 1 };
      if (how === 'stalled') await expectStall('#run', 'the pool’s workers', '#activity', '#run-failure');
      else await run(page);
      expect(await visibleTextOf(page, '#run-failure')).toMatch(/^Could not load the pool’s workers\./);
      expect(await statuses()).toEqual(['not loaded']);
      reconnect();
      await run(page, '#run-failure button');
      expect(await statuses()).toEqual(['timed']);
    },
  );
});
