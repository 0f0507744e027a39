import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { ISOLATED, serve } from '../../test/support/browser.ts';
import { saveRun } from '../report/results.ts';
import { rows } from '../targets.ts';
import { buildPage } from './build.ts';
import { figuresOf, measureInChromium } from './chromium.ts';
import { EFFORTS, reasonOf } from './plan.ts';
import { buildRust, hasRust, installRust } from './rust.ts';
import { filesOf, staticFiles } from './server.ts';

const USAGE = `npm run bench:page -- [--install-rust] [--build-only | --port n]
npm run bench:page -- --targets [filters] [--rounds n] [--json]

  --install-rust   first install the pinned Rust tools into .toolchain, for the peers dalek and RustCrypto
  --build-only     write build/page/ and stop
  --port           the port to serve it on, at 127.0.0.1 (default: a free one)
  --targets        measure the targets for Chromium, headless, instead of serving
  filters          words; a row is measured if its name has any of them: p256, verify, ...
  --rounds         turns that each contender takes (default: ${EFFORTS.careful.rounds})
  --json           print the results as JSON`;

const FOLDER = fromRoot('build', 'page');
const GET_RUST = 'npm run bench:page -- --install-rust';

function wholeNumber(option: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`--${option} must be a whole number from ${least} to ${most}.`);
}

async function main(): Promise<void> {
  const { values, positionals: filters } = parseArgs({
    allowPositionals: true,
    options: {
      'install-rust': { type: 'boolean' },
      'build-only': { type: 'boolean' },
      port: { type: 'string', default: '0' },
      targets: { type: 'boolean' },
      rounds: { type: 'string', default: String(EFFORTS.careful.rounds) },
      json: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const port = wholeNumber('port', values.port, 0, 65535);
  const rounds = wholeNumber('rounds', values.rounds, 1, 1000);
  if (!values.targets && (filters.length > 0 || values.json)) throw new Error('Filters and --json need --targets.');
  const wanted = (name: string): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
  const chosen = rows.filter((row) => wanted(`${row.curve} ${row.operation}`));
  if (chosen.length === 0) throw new Error('No row matches those filters.');

  if (values['install-rust']) await installRust();
  if (hasRust()) console.error('Building dalek and RustCrypto, which takes a minute or two the first time');
  else if (values.targets) throw new Error(`The targets count dalek and RustCrypto as peers. Run: ${GET_RUST}`);
  else console.error(`Leaving out dalek and RustCrypto. To have them, run: ${GET_RUST}`);
  await buildPage(FOLDER, hasRust() ? await buildRust() : undefined);
  if (values['build-only']) return console.log(`The page is in ${FOLDER}`);

  const server = await serve(staticFiles(filesOf(FOLDER), ISOLATED), port);
  if (!values.targets) return console.log(`The page is at ${server.url} until you press Ctrl+C.`);
  const print = values.json ? console.error : console.log;
  const cpu = cpus()[0]?.model;
  print(cpu);
  const outcome = await measureInChromium(server.url, chosen, rounds, print).finally(server.close);
  saveRun(outcome.rows.flatMap((row) => figuresOf(row, outcome.browser)));
  if (values.json) console.log(JSON.stringify({ cpu, ...outcome }, null, 2));
}

try {
  await main();
} catch (error) {
  console.error(`${reasonOf(error)}\n\nFor the options, run: npm run bench:page -- --help`);
  process.exitCode = 1;
}
