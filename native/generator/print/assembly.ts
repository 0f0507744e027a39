/** Prints procedures for the GNU and LLVM assemblers. The macros come from native/machine/assembly.h. */
import { hex } from '../integers.ts';
import type { Instruction, Operand, Subroutine } from '../x64/instructions.ts';
import type { Procedure } from '../x64/lower.ts';
import { type Naming, symbolOf } from './declarations.ts';
import type { Lines } from './text.ts';

export function printProcedures(procedures: readonly Procedure[], naming: Naming): Lines {
  const pool = new Set<bigint>();
  const subroutines = new Set<Subroutine>();
  const labelOf = (constant: bigint): string => `constant_${constant.toString(16)}`;

  const operandText = (operand: Operand): string => {
    if (typeof operand !== 'object') return String(operand);
    if (!('pooled' in operand)) return `qword ptr [${operand.base} + ${operand.offset}]`;
    pool.add(operand.pooled);
    return `qword ptr [rip + ${labelOf(operand.pooled)}]`;
  };
  const instructionText = ({ mnemonic, operands, target }: Instruction): string => {
    if (target) subroutines.add(target);
    return `  ${mnemonic} ${target ? `SYMBOL(${symbolOf(target.name, naming)})` : operands.map(operandText).join(', ')}`;
  };
  const print = (name: string, comment: string, code: readonly Instruction[]): Lines => [
    '',
    `/* ${comment} */`,
    `FUNCTION(${symbolOf(name, naming)})`,
    code.map(instructionText),
    '  ret',
  ];

  return [
    '#include "machine/assembly.h"',
    procedures.map(({ formula, code }) => print(formula.name, formula.source, code)),
    [...subroutines].map(({ name, code }) => print(name, "Into rdi, from rsi and rbp, on the caller's frame", code)),
    '',
    'CONSTANTS',
    [...pool].map((constant) => `${labelOf(constant)}: .quad ${hex(constant)}`),
  ];
}
