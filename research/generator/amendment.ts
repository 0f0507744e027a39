/** Adds the compared methods to the generator's output: engines of their own, and the hook that reaches them. */
import { engineArithmetic } from '../../native/generator/arithmetic.ts';
import { dispatchOf } from '../../native/generator/dispatch.ts';
import { baseEngine, type Target } from '../../native/generator/engines.ts';
import type { Family } from '../../native/generator/family.ts';
import { addEngine, addUnit, include, type Output } from '../../native/generator/output.ts';
import { enumeration, printDispatch } from '../../native/generator/print/abi.ts';
import { block, defines, file } from '../../native/generator/print/text.ts';
import type { Amendment } from '../../scripts/lib/generated.ts';
import { wrapScheme } from '../../scripts/lib/package-copy.ts';
import { COMPARED, COMPARED_BIT } from '../methods.ts';
import { comparedEdwards } from './edwards.ts';
import type { ComparedForm, Substitute } from './substitute.ts';
import { comparedWeierstrass } from './weierstrass.ts';

const formOf = ({ kind }: Family): ComparedForm<Family> =>
  ({ edwards: comparedEdwards, weierstrass: comparedWeierstrass })[kind];

export const substitutesOf = (family: Family, target: Target): Substitute[] =>
  formOf(family).substitutes(family, target, dispatchOf(family, target));

/** Each engine that a compared method runs on, with what it is compiled from. */
export function comparedEnginesOf(family: Family, target: Target) {
  const uses = substitutesOf(family, target).flatMap(({ method, engines }) =>
    engines.map(([name]) => ({ method, name })),
  );
  return [...new Set(uses.map(({ name }) => name))].map((name) => {
    const methods = uses.filter((use) => use.name === name).map(({ method }) => method);
    return { name, methods, ...formOf(family).engine(family, name, methods, target) };
  });
}

/** As hook.h declares `compared_engines`. */
const lookUp = (name: string): string => `const void *${name}(unsigned code, uintptr_t shipped)`;

/** keys_by_ladder.h finds this name from the engine that the schemes compute on. */
const ownLookUp = ({ name }: Family, target: Target): string => `${name}_${baseEngine(target)}_compared`;

function addFamily(output: Output, family: Family, target: Target): void {
  const prefix = `${family.name}_compared`;
  const substitutes = substitutesOf(family, target);
  output.files.set(`${prefix}.h`, file(include(`${family.name}.h`)));
  for (const { name, engine, field, formulas, units } of comparedEnginesOf(family, target)) {
    const arithmetic = engineArithmetic(field, engine, formulas, `${prefix}_${name}`, family.kind === 'weierstrass');
    const sources = units.map((unit) => unit.map((source) => `../../research/engine/${source}`));
    addEngine(output, prefix, [name, engine], arithmetic, sources);
  }
  const shipped = dispatchOf(family, target);
  const firstRun = (method: string): string => `${family.name}_${shipped[method][0][0]}_${method}`;
  addUnit(
    output,
    { file: `${prefix}.c`, cold: true },
    include(`${family.name}_${baseEngine(target)}.h`, `engine/${family.kind}/job.h`, 'group/dispatch.h'),
    printDispatch(prefix, Object.fromEntries(substitutes.map(({ method, engines }) => [method, engines])), target),
    substitutes.flatMap(({ replaces }) => replaces.map((method) => `method ${firstRun(method)};`)),
    block(lookUp(ownLookUp(family, target)), [
      ...substitutes.flatMap(({ method, replaces }) =>
        (replaces.length > 0 ? replaces.map(firstRun) : ['0']).map(
          (run) => `if (code == ${COMPARED[method]} && shipped == (uintptr_t)${run}) return ${method}_engines;`,
        ),
      ),
      'return 0;',
    ]),
  );
}

export const withCompared: Amendment = {
  name: 'compared',
  apply(output, target, modules) {
    // An optional wasm module has none of them.
    const families = modules.filter(({ name, module }) => name === module);
    if (families.length === 0) return;
    const constants = [
      defines({ COMPARED_HOOK: '"../research/hook.h"', COMPARED_BIT: `${COMPARED_BIT}u` }),
      enumeration('COMPARED', COMPARED),
    ];
    const common = (output.files.get('abi_constants.h') as string).replace(/(?<=KNOWN_FLAGS )\d+/, '($& | 0xff000000)');
    output.files.set('abi_constants.h', file(common, ...constants));
    wrapScheme(output, 'scheme/montgomery_key.h', '../research/keys_by_ladder.h');
    for (const family of families) addFamily(output, family, target);
    addUnit(
      output,
      { file: 'compared.c', cold: true },
      '#include <stdint.h>',
      families.map((family) => `${lookUp(ownLookUp(family, target))};`),
      block(lookUp('compared_engines'), [
        'const void *found = 0;',
        ...families.map((family) => `if (!found) found = ${ownLookUp(family, target)}(code, shipped);`),
        'return found;',
      ]),
    );
  },
};
