/** Prints procedures for the GNU and LLVM assemblers. The macros come from native/machine/assembly.h. */
import type { Instruction, Operand } from '../x64/instructions.ts';
import type { Procedure } from '../x64/lower.ts';
import { type Naming, symbolOf } from './declarations.ts';
import type { Lines } from './text.ts';

const operandText = (operand: Operand): string =>
  typeof operand === 'object' ? `qword ptr [${operand.base} + ${operand.offset}]` : String(operand);

const instructionText = ({ mnemonic, operands }: Instruction): string =>
  `  ${mnemonic} ${operands.map(operandText).join(', ')}`;

export const printProcedures = (procedures: readonly Procedure[], naming: Naming): Lines => [
  '#include "machine/assembly.h"',
  procedures.map(({ formula, code }) => [
    '',
    `/* ${formula.source} */`,
    `FUNCTION(${symbolOf(formula.name, naming)})`,
    code.map(instructionText),
    '  ret',
  ]),
];
