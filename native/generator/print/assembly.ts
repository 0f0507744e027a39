/** Prints procedures for the GNU and LLVM assemblers. The macros come from native/machine/assembly.h. */

import type * as arm64 from '../arm64/instructions.ts';
import type { InstructionOf, ProcedureOf, SubroutineOf } from '../assembly.ts';
import type * as avx2 from '../avx2/instructions.ts';
import { hex } from '../integers.ts';
import { remembered } from '../remembered.ts';
import type { ScanOperand } from '../x64/scan.ts';
import { type Naming, symbolOf } from './declarations.ts';
import type { Lines } from './text.ts';

function printProcedures<Operand>(
  procedures: readonly ProcedureOf<Operand>[],
  naming: Naming,
  operandText: (operand: Operand) => string,
): Lines {
  const subroutines = new Set<SubroutineOf<Operand>>();
  const instructionText = ({ mnemonic, operands, target }: InstructionOf<Operand>): string => {
    if (target && mnemonic !== 'jmp') subroutines.add(target);
    return `  ${mnemonic} ${target ? `SYMBOL(${symbolOf(target.name, naming)})` : operands.map(operandText).join(', ')}`;
  };
  const print = (name: string, comment: string, code: readonly InstructionOf<Operand>[]): Lines => [
    '',
    `/* ${comment} */`,
    `FUNCTION(${symbolOf(name, naming)})`,
    code.map(instructionText),
    '  ret',
  ];
  return [
    '#include "machine/assembly.h"',
    procedures.map(({ formula, code }) => print(formula.name, formula.source, code)),
    [...subroutines].map(({ name, code }) => print(name, "This works through pointers, on its caller's frame.", code)),
  ];
}

export function printX64(procedures: readonly ProcedureOf<ScanOperand>[], naming: Naming): Lines {
  const pool = new Set<bigint>();
  const labelOf = (constant: bigint): string => `constant_${constant.toString(16)}`;
  const code = printProcedures(procedures, naming, (operand) => {
    if (typeof operand !== 'object') return String(operand);
    if ('block' in operand) return `[${operand.base} + ${operand.offset}]`;
    if (!('pooled' in operand)) return `qword ptr [${operand.base} + ${operand.offset}]`;
    pool.add(operand.pooled);
    return `qword ptr [rip + ${labelOf(operand.pooled)}]`;
  });
  return [code, '', 'CONSTANTS', [...pool].map((constant) => `${labelOf(constant)}: .quad ${hex(constant)}`)];
}

export function printAvx2(procedures: readonly ProcedureOf<avx2.Operand>[], naming: Naming): Lines {
  const labels = new Map<string, string>();
  const code = printProcedures(procedures, naming, (operand) => {
    if (typeof operand !== 'object') return String(operand);
    if ('base' in operand) return `[${operand.base} + ${operand.offset}]`;
    const lanes = operand.lanes.map(hex).join(', ');
    return `[rip + ${remembered(labels, lanes, () => `constant_${labels.size}`)}]`;
  });
  return [code, '', 'CONSTANTS', '.p2align 5', [...labels].map(([lanes, label]) => `${label}: .quad ${lanes}`)];
}

export const printArm64 = (procedures: readonly ProcedureOf<arm64.Operand>[], naming: Naming): Lines =>
  printProcedures(procedures, naming, (operand) => {
    if (typeof operand !== 'object') return typeof operand === 'bigint' ? `#0x${operand.toString(16)}` : operand;
    return 'shift' in operand ? `lsl #${operand.shift}` : `[${operand.base}, #${operand.offset}]`;
  });
