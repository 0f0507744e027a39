import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { probe } from '../../scripts/lib/process.ts';
import { type BrowserName, ISOLATED, serve } from '../../test/support/browser.ts';
import { saveRun, thisMachine, timingNode } from '../report/results.ts';
import { rows } from '../targets.ts';
import { AGAINST_EFFORT, measureAgainst } from './against.ts';
import { buildPage } from './build.ts';
import { HEADLESS_EFFORT, inBrowser, type Session } from './headless.ts';
import { reasonOf } from './plan.ts';
import { buildRust, hasRust, installRust } from './rust.ts';
import { filesOf, staticFiles } from './server.ts';
import { figuresOf, measureTargets } from './targets.ts';

const USAGE = `npm run bench:page -- [--install-rust] [--build-only | --port n]
npm run bench:page -- --targets [filters] [--browser name] [--against folder] [--rounds n] [--json]

  --install-rust   first install the pinned Rust tools into .toolchain, for the peers dalek and RustCrypto
  --build-only     write build/page/ and stop
  --port           the port to serve it on, at 127.0.0.1 (default: a free one)
  --targets        measure the targets in a headless browser, instead of serving
  filters          words; a row is measured if its name has any of them: p256, verify, 'p521 verify', ...
  --browser        chromium (the default) or firefox
  --against        another built checkout, which takes the place of every peer; nothing is saved
  --rounds         turns that each contender takes (default: ${HEADLESS_EFFORT.rounds}, or ${AGAINST_EFFORT.rounds} with --against)
  --json           print the results as JSON`;

const BROWSERS: readonly BrowserName[] = ['Chromium', 'Firefox'];
const FOLDER = fromRoot('build', 'page');
const GET_RUST = 'npm run bench:page -- --install-rust';

function wholeNumber(option: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`--${option} must be a whole number from ${least} to ${most}.`);
}

/** dalek and RustCrypto are optional on the page, but the targets count them as peers. */
async function rustFolder(isNeeded: boolean): Promise<string | undefined> {
  if (hasRust()) {
    console.error('Building dalek and RustCrypto, which takes a minute or two the first time');
    return buildRust();
  }
  if (isNeeded) throw new Error(`The targets count dalek and RustCrypto as peers. Run: ${GET_RUST}`);
  console.error(`Leaving out dalek and RustCrypto. To have them, run: ${GET_RUST}`);
  return undefined;
}

async function main(): Promise<void> {
  const { values, positionals: filters } = parseArgs({
    allowPositionals: true,
    options: {
      'install-rust': { type: 'boolean' },
      'build-only': { type: 'boolean' },
      port: { type: 'string', default: '0' },
      targets: { type: 'boolean' },
      browser: { type: 'string' },
      against: { type: 'string' },
      rounds: { type: 'string' },
      json: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) return console.log(USAGE);
  const port = wholeNumber('port', values.port, 0, 65535);
  if (!values.targets && (filters.length > 0 || values.browser || values.against || values.rounds || values.json))
    throw new Error('Filters, --browser, --against, --rounds and --json need --targets.');
  const browser = BROWSERS.find((name) => name.toLowerCase() === (values.browser ?? 'chromium').toLowerCase());
  if (!browser) throw new Error('--browser must be chromium or firefox.');
  const other = values.against === undefined ? undefined : resolve(process.env.INIT_CWD ?? '', values.against);
  const usual = other ? AGAINST_EFFORT : HEADLESS_EFFORT;
  const effort = { ...usual, rounds: wholeNumber('rounds', values.rounds ?? String(usual.rounds), 1, 1000) };
  const wanted = (name: string): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
  const chosen = rows.filter((row) => wanted(`${row.curve} ${row.operation}`));
  if (chosen.length === 0) throw new Error('No row matches those filters.');

  if (values['install-rust']) await installRust();
  await buildPage(FOLDER, other ? { other } : { rust: await rustFolder(Boolean(values.targets)) });
  if (values['build-only']) return console.log(`The page is in ${FOLDER}`);

  const server = await serve(staticFiles(filesOf(FOLDER), ISOLATED), port);
  if (!values.targets) return console.log(`The page is at ${server.url} until you press Ctrl+C.`);
  const print = values.json ? console.error : console.log;
  // A record is of the Node that `npm run bench` times on, which has no part in a browser's figures.
  const machine = { ...thisMachine(), node: probe(timingNode(), '--version')?.trim() ?? process.version };
  const measure = async (session: Session) => {
    print(`${machine.cpu}, ${session.version}`);
    if (other) return { browser: session.version, rows: await measureAgainst(session, chosen, effort, print) };
    const outcomes = await measureTargets(session, chosen, effort, print);
    const figures = outcomes.flatMap((outcome) => figuresOf(outcome, session));
    saveRun(figures, [], machine);
    return { browser: session.version, rows: outcomes };
  };
  const outcome = await inBrowser(browser, server.url, measure).finally(server.close);
  if (values.json) console.log(JSON.stringify({ cpu: machine.cpu, ...outcome }, null, 2));
}

try {
  await main();
} catch (error) {
  console.error(`${reasonOf(error)}\n\nFor the options, run: npm run bench:page -- --help`);
  process.exitCode = 1;
}
