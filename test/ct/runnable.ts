/** The cases on secrets that this CPU can run, for the checks that can emulate IFMA. */
import type { Family } from '../../native/generator/family.ts';
import { type Backend, cpuHas, lacking, usesIfma } from '../native/backends.ts';
import { newCasesFor, secretCasesFor } from '../native/case-lists.ts';
import { type Case, isSecret } from '../native/cases.ts';
import { IN_DEPTH } from '../native/scope.ts';
import { slotsOf } from '../native/slots.ts';

/** Emulation takes a signal for every few instructions, so it gets only the brief cases of a few families. */
export function runnableCases(families: readonly Family[], backend: Backend): Case[] {
  if (lacking(backend, 'emulation').length > 0) return [];
  if (!usesIfma(backend) || cpuHas('IFMA'))
    return slotsOf(...families).flatMap((slot) => secretCasesFor(slot, backend));
  const few = slotsOf(...families.filter((family) => IN_DEPTH.includes(family)));
  const cases = few.flatMap((slot) => newCasesFor(slot, backend).filter(isSecret));
  return cases.filter(({ name }) => /Multiply$/.test(name));
}
