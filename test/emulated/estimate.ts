/**
 * npm run bench:arm -- [curve ids]
 *
 * Estimates the cycles of one variable-base multiplication on ARM. qemu counts its instructions and lists a sample of
 * them in the order that they ran; llvm-mca schedules that sample on its model of each core. The models have no caches
 * and no branches, and let no load wait for a store.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { families, familyOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { buildKernels, crossCompiler } from '../../scripts/lib/addon.ts';
import { PLATFORMS } from '../../scripts/lib/platforms.ts';
import { inParallel, run } from '../../scripts/lib/process.ts';
import { pinnedTool } from '../../scripts/lib/tools.ts';
import { enginesIn, kernelsOn } from '../native/backends.ts';
import { requestOf } from '../native/cases.ts';
import { checksFolder } from '../native/driver.ts';
import { slotsOf } from '../native/slots.ts';
import { ARM, ARM_TARGETS, type ArmTarget } from './machines.ts';
import { tracerOf, type Watched } from './tracing.ts';

const CORES = { arm64: ['neoverse-n1', 'neoverse-v2', 'apple-m1'], arm: ['cortex-a9', 'cortex-a57'] };

const INSTRUCTION_BYTES = 4;
const MOST_SAMPLED = 12_000;

/** llvm-mca would charge a call a hundred cycles. */
const BRANCH = /^(b|bl|blr|blx|br|bx|ret|[ct]bn?z|b\.\w+|b(eq|ne|hs|lo|mi|pl|hi|ls|ge|lt|gt|le)|adrp?)\b|\bpc\b/;

async function instructionsOf(program: string): Promise<Map<number, string>> {
  const listing = await run(pinnedTool('em', 'llvm-objdump'), ['-d', '--no-show-raw-insn', program]);
  const lines = listing.matchAll(/^ *([0-9a-f]+): *\t(.*?)(?:\s+(?:\/\/|@).*)?$/gm);
  return new Map([...lines].map(([, address, text]) => [Number.parseInt(address, 16), text]));
}

/** On each core, the cycles for each instruction of the sample. */
async function ratesOf(target: ArmTarget, name: string, code: Map<number, string>, { sampled }: Watched) {
  const ran: (string | undefined)[] = [];
  for (let i = 0; i < sampled.length; i += 2) {
    for (let k = 0; k < sampled[i + 1]; k++) ran.push(code.get(sampled[i] + INSTRUCTION_BYTES * k));
  }
  const middle = ran.slice(Math.max(0, (ran.length - MOST_SAMPLED) >> 1)).slice(0, MOST_SAMPLED);
  const path = join(checksFolder('emulated'), `${name}-${target}.s`);
  writeFileSync(path, middle.filter((text) => text && !BRANCH.test(text)).join('\n'));
  const options = [`-mtriple=${PLATFORMS[ARM[target].platform].triple}`, '-iterations=1', '-all-views=false'];
  const rates = [];
  for (const core of CORES[target]) {
    const flags = [...options, '-summary-view', '-skip-unsupported-instructions=any', `-mcpu=${core}`];
    const report = await run(pinnedTool('em', 'llvm-mca'), [...flags, path]);
    rates.push(Number(/Total Cycles: +(\d+)/.exec(report)[1]) / middle.length);
  }
  return rates;
}

async function estimate(target: ArmTarget, family: Family, kernels): Promise<string[]> {
  const subject = { ...kernels, entry: `${family.name}_call` };
  const { driver, trace } = await tracerOf(`estimate-${family.name}`, target, subject, ',sample=on');
  const code = await instructionsOf(driver);
  const backends = kernelsOn(target);
  const seen = new Set<string>();
  const lines = [];
  for (const [backend, count] of [...backends.map((each) => [each, 1]), [backends.at(-1), 2]]) {
    const [watched] = await trace(backend, [
      requestOf({ slot: slotsOf(family)[0], name: 'pointsMultiply', flags: 0, count, keys: 'raw' }),
    ]);
    const engine = enginesIn(watched.response).join('+');
    if (seen.has(engine)) continue;
    seen.add(engine);
    const instructions = watched.instructions / count;
    const cycles = (await ratesOf(target, family.name, code, watched)).map((rate) => rate * instructions);
    const thousands = [instructions, ...cycles].map((value) => (value / 1000).toFixed(0).padStart(13));
    lines.push(family.name.padEnd(12) + engine.padEnd(17) + thousands.join(''));
  }
  return lines;
}

const ids = process.argv.slice(2);
const chosen = ids.length > 0 ? [...new Set(ids.map(familyOf))] : families;

for (const target of ARM_TARGETS) {
  const kernels = await buildKernels(crossCompiler(ARM[target].platform), chosen, [], { everyLane: true });
  const columns = ['instructions', ...CORES[target]].map((title) => title.padStart(13));
  console.log(`\n${`${target}, thousands an item`.padEnd(29)}${columns.join('')}`);
  console.log((await inParallel(chosen, (family) => estimate(target, family, kernels))).flat().join('\n'));
}
