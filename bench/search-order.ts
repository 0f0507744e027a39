/**
 * tsx bench/search-order.ts <seconds>
 *
 * Looks for a faster order of the instructions of X25519's four-lane ladder step, and saves it in
 * native/generator/avx2/orders.json. It climbs from the order in use by timing small random moves, so run it on a quiet
 * machine. Any order computes the same values.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { engineField } from '../native/generator/arithmetic.ts';
import { type Order, withOperandsFirst } from '../native/generator/avx2/graph.ts';
import { bestOrder, digestOf, graphOfPlan, wholeProcedure } from '../native/generator/avx2/lower.ts';
import { scheduled } from '../native/generator/avx2/schedule.ts';
import { engines } from '../native/generator/engines.ts';
import { familyOf } from '../native/generator/families.ts';
import { quadStepWithFewCrossings as step } from '../native/generator/formulas/montgomery.ts';
import { times } from '../native/generator/integers.ts';
import type { LimbField } from '../native/generator/limbs/field.ts';
import { plan } from '../native/generator/limbs/plan.ts';
import { printAvx2 } from '../native/generator/print/assembly.ts';
import { file } from '../native/generator/print/text.ts';
import { fromRoot } from '../scripts/lib/paths.ts';
import { run } from '../scripts/lib/process.ts';
import { pinnedTool } from '../scripts/lib/tools.ts';

const field = engineField(familyOf('x25519').field, engines.avx2_quad) as LimbField;
const graph = graphOfPlan(plan(step, field), field);
const folder = fromRoot('build', 'search-order');

type Move = (order: Order) => Order;

const below = (limit: number): number => Math.floor(Math.random() * limit);

/** Either shifts a few neighbours, with whatever they need, or schedules a stretch again with other settings. */
function randomMove(): Move {
  const start = below(graph.length);
  const replacing =
    (length: number, rearranged: (stretch: Order, order: Order) => Order): Move =>
    (order) =>
      withOperandsFirst(rearranged(order.slice(start, start + length), order));
  if (below(3) > 0) {
    const to = Math.max(0, start + below(60) - 30);
    return replacing(1 + below(6), (stretch, order) => {
      const rest = order.filter((value) => !stretch.includes(value));
      return [...rest.slice(0, to), ...stretch, ...rest.slice(to)];
    });
  }
  const settings = { window: 8 + below(40), inFlight: 3 + below(8), slack: below(4) };
  return replacing(30 + below(90), (stretch, order) => [
    ...order.slice(0, start),
    ...scheduled(order, settings).filter((value) => stretch.includes(value)),
    ...order.slice(start + stretch.length),
  ]);
}

/** The fewest ticks that each order takes for some steps in a row, over this many interleaved rounds. */
async function ticksOf(orders: readonly Order[], rounds: number): Promise<number[]> {
  const procedures = orders.map((order, i) => wholeProcedure({ ...step, name: String(i) }, field, order));
  const names = orders.map((_, i) => `step_${i}`);
  const [assembly, source, program] = ['steps.S', 'time.c', 'time'].map((name) => join(folder, name));
  writeFileSync(assembly, file(printAvx2(procedures, { prefix: 'step', element: 'fe', takesData: false })));
  writeFileSync(
    source,
    `int printf(const char *, ...);
    typedef long long word __attribute__((vector_size(32)));
    typedef void step(word *state, word *constant, word mask);
    step ${names}, *steps[] = {${names}};
    word state[${field.offsets.length}], constant[${field.offsets.length}];
    unsigned best[${names.length}];
    int main(void) {
      for (int turn = 0; turn < ${rounds * names.length}; turn++) {
        const int i = turn % ${names.length};
        const unsigned long start = __builtin_ia32_rdtsc();
        for (int k = 0; k < 255; k++) steps[i](state, constant, (word){0});
        const unsigned ticks = __builtin_ia32_rdtsc() - start;
        if (!best[i] || ticks < best[i]) best[i] = ticks;
      }
      for (int i = 0; i < ${names.length}; i++) printf("%u ", best[i]);
    }`,
  );
  await run(pinnedTool('em', 'clang'), ['-O2', '-mavx2', `-I${fromRoot('native')}`, assembly, source, '-o', program]);
  return (await run(program, [])).trim().split(' ').map(Number);
}

mkdirSync(folder, { recursive: true });
let best = bestOrder(graph, field);
for (const end = Date.now() + 1000 * Number(process.argv[2]); Date.now() < end; ) {
  const moves = times(60, randomMove);
  const rough = await ticksOf(
    moves.map((move) => move(best)),
    25,
  );
  const ranked = [...moves].sort((a, b) => rough[moves.indexOf(a)] - rough[moves.indexOf(b)]);
  const together = [2, 3, 5].map((count) => ranked.slice(0, count).reduce((order, move) => move(order), best));
  const finalists = [best, ...ranked.slice(0, 5).map((move) => move(best)), ...together];
  const fine = await ticksOf(finalists, 150);
  best = finalists[fine.indexOf(Math.min(...fine))];
  console.log(`${fine[0]} ticks became ${Math.min(...fine)}`);
  const saved = { [digestOf(graph)]: best.map((value) => graph.indexOf(value)).join(' ') };
  writeFileSync(fromRoot('native', 'generator', 'avx2', 'orders.json'), `${JSON.stringify(saved, null, 2)}\n`);
}
