/** Formulas over the one field that is written by hand, native/field/interleaved.h: a call for each operation. */

import type { Formula } from './formulas/program.ts';
import { schedule, tasksOf } from './formulas/schedule.ts';
import { power, wordOffsets } from './integers.ts';
import { pointerTo, printFunction } from './print/c.ts';
import type { Naming } from './print/declarations.ts';
import { defines, type Lines } from './print/text.ts';
import { Representation } from './representation.ts';

export const interleavedField = (p: bigint): Representation =>
  new Representation(`(2^127 - ${power(127) - p})[i] in 8 words of 32 bits, each part below p`, wordOffsets(4));

export function printInterleaved(p: bigint, formulas: readonly Formula[], naming: Naming): Lines {
  const functions = formulas.map((formula) => {
    const tasks = tasksOf(formula);
    const planned = schedule(formula, tasks);
    const calls = planned.slots.map((slots, i) => {
      const { op } = tasks[i].value;
      return `interleaved_${op}(${[...slots.map(pointerTo), ...(op === 'select' ? ['mask'] : [])].join(', ')});`;
    });
    return printFunction(formula, planned, calls, naming);
  });
  return [defines({ INTERLEAVED_C: Number(power(127) - p) }), '#include "field/interleaved.h"', functions];
}
