/** The generator's entry: for a target and some families, the files to write and the units to compile. */
import type { Family } from './curves.ts';
import type { Target } from './engines.ts';
import { generatePair } from './families/pair.ts';
import { generateWeierstrass } from './families/weierstrass.ts';
import { generateHashes } from './hashes.ts';
import { merge, type Options, type Output } from './output.ts';
import { printAbiConstants, printRegistry } from './print/abi.ts';

export const generateFamily = (target: Target, family: Family, options: Options = {}): Output =>
  family.kind === 'pair' ? generatePair(target, family, options) : generateWeierstrass(target, family, options);

/** What no one family owns. */
export function generateCommon(target: Target, families: readonly Family[]): Output {
  const output = generateHashes(target);
  output.files.set('abi_constants.h', printAbiConstants());
  output.files.set('registry.h', printRegistry(families));
  return output;
}

export const generate = (target: Target, families: readonly Family[], options: Options = {}): Output =>
  merge([generateCommon(target, families), ...families.map((family) => generateFamily(target, family, options))]);
