/** Builds target.c, and seeds it with the valid requests of the other checks. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Family } from '../../native/generator/family.ts';
import { compile } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { KERNELS, PORTABLE } from '../native/backends.ts';
import { briefCasesFor } from '../native/case-lists.ts';
import { requestOf } from '../native/cases.ts';
import { checksFolder, type Subject, withFlags } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import type { Request } from '../native/request.ts';
import { slotsOf } from '../native/slots.ts';
import { printPlan } from './plan.ts';
import { SANITIZING } from './sanitized.ts';

/** Enough signatures to be combined, and enough terms for buckets. */
const MANY_ITEMS = 25;

export function inputOf({ bytes, stream }: Request): Buffer {
  const preamble = Buffer.alloc(4);
  preamble.writeInt8(Math.sign(stream.end), 1);
  preamble.writeUInt16LE(stream.bytes, 2);
  return Buffer.concat([preamble, bytes]);
}

export async function linkFuzzer(family: Family, { generated, objects, entry }: Subject): Promise<string> {
  const folder = checksFolder('fuzz', entry);
  const plan = join(folder, 'fuzz_plan.h');
  writeFileSync(plan, printPlan(family));
  const compiler = withFlags(SANITIZING, `-I${folder}`, `-Dsubject_call=${entry}`);
  const target = await compile(compiler, generated, [{ path: fromRoot('test', 'fuzz', 'target.c') }], [plan]);
  const path = join(folder, 'fuzzer');
  await execute([compiler.program, ...compiler.flags, '-fsanitize=fuzzer', ...target, ...objects, '-o', path]);
  return path;
}

/** Returns how many there are. Large batches are slow, so only operations on public values get one. */
export function writeSeeds(family: Family, folder: string): number {
  const slots = slotsOf(family).filter(({ curve, descriptor }) => curve === 0 || descriptor);
  const brief = slots.flatMap((slot) =>
    [PORTABLE, KERNELS[KERNELS.length - 1]].flatMap((each) => briefCasesFor(slot, each)),
  );
  const sums = brief.filter(({ name, count }) => count > 1 && /Verify|Vartime/.test(name));
  const cases = [...brief, ...sums.map((shape) => ({ ...shape, count: MANY_ITEMS }))];
  for (const [i, shape] of cases.entries())
    writeFileSync(join(folder, `${shape.name}-${i}`), inputOf(requestOf(shape)));
  return cases.length;
}

/** An input that fails is kept in build/checks/fuzz/failures; run the fuzzer on that file to see it again. */
export const fuzzerFlags = (): string[] => [
  `-artifact_prefix=${checksFolder('fuzz', 'failures')}/`,
  '-max_len=8192',
  '-timeout=60',
];
