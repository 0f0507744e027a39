/** Decides where each computed value lives: straight in its result, where that is safe, or in a temporary. */
import { type Formula, type Place, samePlace, type Value } from './program.ts';

/** A slot is a parameter's element, or the number of a temporary. */
export type Slot = Place | number;

/** A task is one call or block of code. It reads all its inputs before it writes. */
export interface Task {
  readonly value: Value;
  /** The task computes these values too. */
  readonly others?: readonly Value[];
  readonly inputs: readonly Value[];
}

export interface Schedule {
  /** Each task has the slots that it writes, and then those that it reads. */
  readonly slots: readonly (readonly Slot[])[];
  /** These results had to wait in a temporary, and are copied last. */
  readonly copies: readonly { readonly from: Slot; readonly to: Place }[];
  readonly temporaries: number;
}

/** Gives a task for each operation, for a field that never needs a carry apart from one. */
export const tasksOf = ({ values }: Formula): Task[] =>
  values.filter(({ op }) => op !== 'load').map((value) => ({ value, inputs: value.operands }));

/** A value may be the subject of two tasks (computed, then carried); the later one replaces the earlier. */
export function schedule(formula: Formula, tasks: readonly Task[]): Schedule {
  const current = new Map<Value, Slot>();
  for (const value of formula.values) if (value.op === 'load') current.set(value, value.place);
  const slotOf = (value: Value): Slot => {
    const slot = current.get(value);
    if (slot === undefined) throw new Error(`${formula.name} uses a value before it is computed`);
    return slot;
  };
  const isAt = (slot: Slot, place: Place): boolean => typeof slot !== 'number' && samePlace(slot, place);

  let temporaries = 0;
  const assign = (computed: Value, needed: ReadonlySet<Value>): Slot => {
    const busy = [...current].filter(([value]) => value !== computed && needed.has(value)).map(([, slot]) => slot);
    let free = 0;
    while (busy.includes(free)) free++;
    const place = formula.results.find((result) => result.value === computed)?.place;
    const output = place && !busy.some((slot) => isAt(slot, place)) ? place : free;
    if (output === free) temporaries = Math.max(temporaries, free + 1);
    current.set(computed, output);
    return output;
  };
  const slots = tasks.map((task, index) => {
    const inputs = task.inputs.map(slotOf);
    const needed = new Set([
      ...tasks.slice(index + 1).flatMap((t) => t.inputs),
      ...formula.results.map((r) => r.value),
    ]);
    const outputs = [task.value, ...(task.others ?? [])].map((value) => assign(value, needed));
    return [...outputs, ...inputs];
  });

  const copies = formula.results
    .map(({ place, value }) => ({ from: slotOf(value), to: place }))
    .filter(({ from, to }) => !isAt(from, to));
  return { slots, copies, temporaries };
}
