/** Known answers and batches on every curve, through the addon in a real Node for each emulated CPU. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { REQUEST_BYTES, SHA_INSTRUCTIONS_BIT } from '../../native/abi/frame.ts';
import { engines } from '../../native/generator/engines.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { enginesFor, enginesOfBits, kernelsOn, optionsFor } from '../native/backends.ts';
import { checksFolder } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import { foreignNode } from '../platforms/foreign-nodes.ts';
import { shown } from '../support/calls.ts';
import { ARM, CPUS, type Cpu, EMULATED_DIST } from './machines.ts';
import { scenarios } from './steps.ts';

const STEPS_FILE = join(checksFolder('emulated'), 'steps');
const withoutAnswers = (steps) => steps.map(({ call, given }) => ({ call, given }));
writeFileSync(
  STEPS_FILE,
  serialize(scenarios.map((each) => ({ ...each, family: each.family.name, steps: withoutAnswers(each.steps) }))),
);

async function replayOn({ target, model }: Cpu, forced: string) {
  const [qemu, ...node] =
    target === 'x64' ? ['qemu-x86_64', process.execPath] : (await foreignNode(ARM[target].platform)).command;
  const output = join(checksFolder('emulated'), `${model}-${forced}`);
  const script = [fromRoot('test', 'emulated', 'replay.cjs'), EMULATED_DIST, `${REQUEST_BYTES}`, STEPS_FILE, output];
  // Compiling JavaScript under an emulator takes longer than interpreting it.
  await execute([qemu, '-cpu', model, ...node, '--jitless', ...script], { CURVELANES_BACKEND: forced });
  return deserialize(readFileSync(output));
}

const plain = (answer) => (Array.isArray(answer) ? answer.map(shown) : shown(answer));

test.concurrent.for(CPUS.flatMap((cpu) => cpu.forced.map((forced) => ({ ...cpu, forced }))))(
  '$target as $model, $forced',
  async (cpu) => {
    const kernels = kernelsOn(cpu.target, cpu.features);
    const kernel = kernels.find(({ name }) => name === cpu.forced) ?? kernels.at(-1);
    const replayed = await replayOn(cpu, cpu.forced);
    expect(replayed).toHaveLength(scenarios.length);
    let allBits = 0;
    for (const [s, { id, family, steps }] of scenarios.entries()) {
      expect(replayed[s].backend, id).toEqual({ kind: 'native', kernel: kernel.name });
      for (const [i, { call, answer, runs }] of steps.entries()) {
        const { answer: given, engineBits } = replayed[s].results[i];
        expect(plain(given), `${id} ${call}`).toEqual(plain(answer));
        const wanted = runs ? enginesFor(optionsFor(family, kernel, runs[0]), runs[1]) : [];
        expect(enginesOfBits(engineBits), `${id} ${call}`).toEqual(expect.arrayContaining(wanted));
        allBits |= engineBits;
      }
    }
    const used = enginesOfBits(allBits).flatMap((name) => engines[name].needs);
    expect(kernel.features).toEqual(expect.arrayContaining(used));
    expect((allBits & SHA_INSTRUCTIONS_BIT) !== 0).toBe(kernel.features.includes('SHA'));
  },
);
