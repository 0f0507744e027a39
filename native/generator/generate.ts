/** The generator's entry: for a target and some families, the files to write and the units to compile. */
import { engineArithmetic } from './arithmetic.ts';
import type { Options } from './built-engines.ts';
import { dispatchOf } from './dispatch.ts';
import { baseEngine, type Target } from './engines.ts';
import type { Family } from './family.ts';
import { edwardsForm } from './forms/edwards.ts';
import type { Form } from './forms/form.ts';
import { weierstrassForm } from './forms/weierstrass.ts';
import { generateHashes } from './hashes.ts';
import { addEngine, emptyOutput, merge, type Output } from './output.ts';
import { printAbiConstants, printRegistry } from './print/abi.ts';
import { defines, file } from './print/text.ts';

const formOf = ({ kind }: Family): Form<Family> => ({ edwards: edwardsForm, weierstrass: weierstrassForm })[kind];

/** Gives the base engine and each one that `dispatch` names, with what it is compiled from. */
export function enginesOf(family: Family, target: Target, dispatch = dispatchOf(family, target)) {
  const used = Object.values(dispatch).flatMap((list) => list.map(([engine]) => engine));
  return [...new Set([baseEngine(target), ...used])].map((name) => {
    const methods = Object.keys(dispatch).filter((method) => dispatch[method].some(([chosen]) => chosen === name));
    return { name, methods, ...formOf(family).engine(family, name, methods, target) };
  });
}

export function generateFamily(target: Target, family: Family, options: Options = {}): Output {
  const [output, form, dispatch] = [emptyOutput(), formOf(family), dispatchOf(family, target, options)];
  const isEdwards = family.kind === 'edwards';
  const common = defines({ FORM_IS_EDWARDS: Number(isEdwards), NUMBER_WORDS: Math.ceil(family.size / 8) });
  output.files.set(`${family.name}.h`, file('#pragma once', common, form.constants(family, target, dispatch)));
  for (const { name, engine, field, formulas, units } of enginesOf(family, target, dispatch)) {
    const arithmetic = engineArithmetic(field, engine, formulas, `${family.name}_${name}`, !isEdwards);
    addEngine(output, family.name, [name, engine], arithmetic, units);
  }
  form.addSchemes(output, family, target, dispatch);
  return output;
}

/** Generates the files that all the families share. */
export function generateCommon(target: Target, families: readonly Family[]): Output {
  const output = generateHashes(target);
  output.files.set('abi_constants.h', printAbiConstants());
  output.files.set('registry.h', printRegistry(families));
  return output;
}

export const generate = (target: Target, families: readonly Family[], options: Options = {}): Output =>
  merge([generateCommon(target, families), ...families.map((family) => generateFamily(target, family, options))]);
