/** The process that does a job's timing. */
import { kernels as everyKernel } from '../native/generator/engines.ts';
import { FIGURES } from './figures.ts';
import type { Job, Report } from './job.ts';
import { canRun, loadCurve } from './ours.ts';
import { thisMachine } from './report/results.ts';
import { callsIn, rowsOf, type Selection } from './rows.ts';
import { measureRows } from './speed.ts';

const { kernels: given, rounds, work }: Job = JSON.parse(process.argv[2]);

const report = (message: Report): Promise<unknown> => new Promise((resolve) => process.send?.(message, resolve));

/** The floors are for `avx2`, so it is timed even where the CPU has a better kernel. */
function kernelsFor(curve: string, { against }: Selection): string[] {
  const usual = against ? Object.keys(everyKernel) : ['native', 'avx2'];
  const backends = given ?? [...usual.filter((backend) => canRun(backend, curve)), 'wasm'];
  if (!given && backends.length === 1) console.error(`The addon does not run ${curve} here, so only wasm is timed.`);
  return [...new Set(backends.map((name) => (name === 'native' ? loadCurve(curve, name).backend().kernel : name)))];
}

await report({ machine: thisMachine() });
if ('rows' in work) {
  const kernels: Record<string, string[]> = {};
  for (const call of callsIn(work.rows)) {
    kernels[call.curve] ??= kernelsFor(call.curve, work.rows);
    const rows = rowsOf(call, kernels[call.curve], work.rows);
    if (rows.length > 0) await report({ rows: await measureRows(rows, rounds, work.rows.against) });
  }
} else {
  const wanted = (name: string): boolean => work.words.length === 0 || work.words.some((word) => name.includes(word));
  for (const [name, measure] of await FIGURES[work.figures]({ backends: given, rounds, wanted }))
    if (wanted(name)) await report({ figure: { name, ...(await measure()) } });
}
process.disconnect();
