/** npm run bench:leakage -- [--backends native,wasm,chromium] [--samples n] [--json] */
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { bundle, findChromium, openSite } from '../../test/support/browser.ts';
import { defaultBackends, loadCurve } from '../ours.ts';
import { saveRun, timingNode } from '../report/results.ts';
import { type Finding, findings, SUBJECTS } from './experiments.ts';
import { THRESHOLD } from './welch.ts';

// A record holds the figures of one Node, so this runs on the benchmark's.
if (realpathSync(timingNode()) !== process.execPath) {
  const words = [...process.execArgv, ...process.argv.slice(1)];
  process.exit(spawnSync(timingNode(), words, { stdio: 'inherit' }).status ?? 1);
}

const { values } = parseArgs({
  options: { backends: { type: 'string' }, samples: { type: 'string', default: '20000' }, json: { type: 'boolean' } },
});
const samples = Number(values.samples);
if (!Number.isInteger(samples) || samples < 1) throw new Error('--samples must be a positive whole number');

async function* inChromium(): AsyncGenerator<Finding> {
  const site = await openSite(
    bundle(`
      import * as library from 'curvelanes';
      import { findings, SUBJECTS } from './bench/leakage/experiments.ts';
      globalThis.pending = findings(${JSON.stringify(SUBJECTS)}.map((id) => library[id]), ${samples});`),
  );
  try {
    const page = await site.browser.newPage();
    await page.goto(site.url);
    await page.evaluate(`import('/bundle.js').then(() => {})`);
    for (;;) {
      const finding = (await page.evaluate('pending.next().value')) as Finding | undefined;
      if (!finding) return;
      yield finding;
    }
  } finally {
    await site.close();
  }
}

function verdict({ control, t }: Finding): string {
  if (control) return t > THRESHOLD ? 'leak seen, as it should be' : 'CONTROL NOT SEEN: this run shows nothing';
  return t > THRESHOLD ? 'DIFFERS: repeat with more samples' : 'no difference seen';
}

if (!values.backends && !findChromium()) console.error('Chromium was not found, so only Node is measured.');
const results: Record<string, Finding[]> = {};
for (const backend of values.backends?.split(',') ?? [...defaultBackends(), ...(findChromium() ? ['chromium'] : [])]) {
  const report = values.json ? console.error : console.log;
  report(`\n${backend}: Welch's t, fixed secret against random; past ${THRESHOLD} the times differ`);
  results[backend] = [];
  const stream =
    backend === 'chromium'
      ? inChromium()
      : findings(
          SUBJECTS.map((id) => loadCurve(id, backend)),
          samples,
        );
  for await (const finding of stream) {
    results[backend].push(finding);
    report(
      `  ${finding.name.padEnd(44)}${String(finding.samples).padStart(8)} calls  t = ${finding.t.toFixed(1).padStart(6)}  ${verdict(finding)}`,
    );
  }
}
saveRun(
  Object.entries(results).flatMap(([backend, all]) => {
    const [calls, controls] = [false, true].map((kind) =>
      all.filter(({ control }) => Boolean(control) === kind).map(({ t }) => t),
    );
    const [unit, beside] = ['', `${samples} samples of a single call`];
    return [
      {
        name: `leakage: the largest t of ${calls.length} calls, ${backend}`,
        value: Math.max(...calls),
        unit,
        limit: THRESHOLD,
        beside,
      },
      {
        name: `leakage: the least t of the controls, which are meant to leak, ${backend}`,
        value: Math.min(...controls),
        unit,
        least: THRESHOLD,
      },
    ];
  }),
);
if (values.json) console.log(JSON.stringify(results, null, 2));
