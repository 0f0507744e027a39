/** Programs on other packages, which know nothing of this library, with `curvelanes/register` and without. */
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import * as modules from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { modulesOf } from '../scripts/lib/npm-tools.ts';
import { root } from '../scripts/lib/paths.ts';
import { clientProject } from './client-project.ts';
import { type Entry, quotientOfBests, type Reading } from './figure.ts';
import { PROCESSES } from './measure.ts';
import { median } from './statistics.ts';
import { cryptoPrograms, programs } from './targets.ts';

const REGISTER = ['--import', 'curvelanes/register'];
const REGISTER_CRYPTO = ['--import', 'curvelanes/register/crypto'];
const [WARMING_MILLISECONDS, ROUND_MILLISECONDS] = [500, 40];
/** A key that is used once must cost what it does in Node, to within the noise of a timing. */
const AS_FAST_AS_NODE = 0.99;
const HAS_SYNCHRONOUS_HOOKS = 'registerHooks' in modules;

function start(project: string, file: string, flags: readonly string[], backend: string) {
  const env = { ...process.env, CURVELANES_BACKEND: backend };
  const child = spawn(process.execPath, [...flags, 'time.mjs', file], {
    cwd: project,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async time(job: string, milliseconds: number): Promise<[microseconds: number, answer: unknown]> {
      child.stdin.write(`${job} ${milliseconds}\n`);
      return JSON.parse((await lines.next()).value);
    },
    stop: () => child.kill(),
  };
}

/** Gives each round's time, without the hook and with it, from one pair of processes. */
async function timesInPair(file: string, job: string, backend: string, rounds: number, hook: readonly string[]) {
  const project = await clientProject();
  const pair = [[], hook].map((flags) => start(project, file, flags, backend));
  try {
    const warm = await Promise.all(pair.map(({ time }) => time(job, WARMING_MILLISECONDS)));
    if (warm[0][1] !== warm[1][1]) throw new Error(`${file} ${job} gave another answer`);
    const times: number[][] = [[], []];
    for (let round = 0; round < rounds; round++)
      for (const [i, { time }] of pair.entries()) times[i].push((await time(job, ROUND_MILLISECONDS))[0]);
    return times;
  } finally {
    for (const { stop } of pair) stop();
    rmSync(project, { recursive: true });
  }
}

/** Each side keeps its best time in any of its processes. */
async function speedUp(
  file: string,
  job: string,
  backend: string,
  rounds: number,
  least: number,
  hook = REGISTER,
): Promise<Reading> {
  const times: number[][] = [[], []];
  for (let pair = 0; pair < PROCESSES; pair++)
    for (const [i, side] of (await timesInPair(file, job, backend, rounds, hook)).entries()) times[i].push(...side);
  return { ...quotientOfBests(times), least };
}

/** Adds the version of the package that the program is written on. */
async function versioned(reading: Reading, name: string): Promise<Reading> {
  const manifest = JSON.parse(readFileSync(join(await modulesOf('clients'), name, 'package.json'), 'utf8'));
  return { ...reading, version: manifest.version, beside: `${manifest.name} ${manifest.version}: ${reading.beside}` };
}

/** A Node without synchronous hooks starts a thread for any hook at all, so there that is the baseline. */
function costAtStart(rounds: number): Reading {
  const emptyHook = `data:text/javascript,import { register } from 'node:module'; register('data:text/javascript,');`;
  const millisecondsWith = (flags: string[]): number =>
    Number(execFileSync(process.execPath, [...flags, '--print', 'performance.now()'], { cwd: root }));
  const baseline = HAS_SYNCHRONOUS_HOOKS ? [] : ['--import', emptyHook];
  const costs = Array.from({ length: rounds }, () => millisecondsWith(REGISTER) - millisecondsWith(baseline));
  return { value: median(costs), unit: 'ms' };
}

export const programFigures = (backends: readonly string[], rounds: number): Entry[] => [
  ...backends.flatMap((backend) =>
    programs.map(({ file, on, job, least, underAsynchronousHooks = least }): Entry => {
      const target = (HAS_SYNCHRONOUS_HOOKS ? least : underAsynchronousHooks)[backend === 'wasm' ? 1 : 0];
      const [name] = file.split('.');
      const measure = async () => versioned(await speedUp(file, job, backend, rounds, target), on ?? name);
      return [`program: ${name} ${job}, ${backend}`, measure];
    }),
  ),
  ...backends
    .filter((backend) => backend !== 'wasm')
    .flatMap((backend) =>
      cryptoPrograms.map(({ file, job, least }): Entry => {
        const [name] = file.split('.');
        const measure = async () => versioned(await speedUp(file, job, backend, rounds, least, REGISTER_CRYPTO), name);
        return [`program: ${name} ${job}, ${backend}`, measure];
      }),
    ),
  ...backends
    .filter((backend) => backend !== 'wasm')
    .flatMap((backend) =>
      ['verify', 'createVerify', 'subtle', 'pem'].map(
        (job): Entry => [
          `program: a key used once, ${job}, ${backend}`,
          () => speedUp('used-once.mjs', job, backend, rounds, AS_FAST_AS_NODE, REGISTER_CRYPTO),
        ],
      ),
    ),
  ['program: one without noble, extra time to start', () => costAtStart(rounds)],
];
