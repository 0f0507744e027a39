/** The header through which hand-written C sees generated arithmetic, the same for C and for assembly. */

import type { Formula, Shape } from '../formulas/program.ts';
import type { Representation } from '../representation.ts';
import { defines, type Lines } from './text.ts';

export interface Naming {
  /** This stands before each function's name, since every engine has its own. */
  readonly prefix: string;
  /** This replaces `fe` in the names of the element type and its functions. */
  readonly element: string;
  /** If this is set, each function's last parameter points to the modulus's data. */
  readonly takesData: boolean;
}

const localName = (name: string, naming: Naming): string => name.replace(/^fe(?=_|$)/, naming.element);

export const symbolOf = (name: string, naming: Naming): string => `${naming.prefix}_${localName(name, naming)}`;

export function signature(formula: Pick<Formula, 'name' | 'parameters' | 'masked'>, naming: Naming): string {
  const parameters = Object.entries(formula.parameters).map(
    ([name, shape], index) => `${index > 0 ? 'const ' : ''}${localName(shape.name, naming)} *${name}`,
  );
  if (formula.masked) parameters.push('word mask');
  if (naming.takesData) parameters.push('const word *modulus');
  return `void ${symbolOf(formula.name, naming)}(${parameters.join(', ')})`;
}

export function declarations(
  formulas: readonly Formula[],
  { description, offsets, montgomeryBits }: Representation,
  naming: Naming,
  attributes = '',
): Lines {
  const { element } = naming;
  const upper = element.toUpperCase();
  const shapes = new Map<string, Shape>();
  for (const shape of formulas.flatMap((formula) => Object.values(formula.parameters))) {
    if (shape.fields.length > 0) shapes.set(shape.name, shape);
  }
  return [
    `/* ${description} */`,
    defines({
      [`${upper}_MONTGOMERY_BITS`]: montgomeryBits,
      [`${upper}_LIMBS`]: offsets.length,
      [`${upper}_AND_DATA(data)`]: naming.takesData ? ', data' : '',
      [`${upper}_OFFSETS`]: `{${offsets.join(', ')}}`,
    }),
    `typedef struct { word limb[${upper}_LIMBS]; } ${element};`,
    [...shapes.values()].map(
      ({ name, fields, grade }) =>
        `typedef struct { ${element} at[${fields.length}]; } TABLE_ALIGNED ${name}; /* ${grade}: ${fields.join(', ')} */`,
    ),
    formulas.map((formula) => [
      '',
      `/* ${formula.source} */`,
      `${attributes}${signature(formula, naming)};`,
      defines({ [localName(formula.name, naming)]: symbolOf(formula.name, naming) }),
    ]),
  ];
}

/** Declares the addition of x64/scan.ts. It writes its addend, and takes a row and an index after the usual parameters. */
export function scanDeclaration(formula: Formula, naming: Naming, attributes: string): Lines {
  const [sum, entry] = Object.values(formula.parameters).map(({ name }) => name);
  const symbol = symbolOf(formula.name, naming);
  const modulus = naming.takesData ? 'const word *modulus, ' : '';
  return [
    '',
    `${attributes}void ${symbol}(${sum} *sum, ${entry} *entry, word mask, ${modulus}const ${entry} *row, word index);`,
    defines({ [formula.name]: symbol }),
  ];
}
