/** Every back end holds its assembly as data of this shape, which it can interpret, translate and print. */
import type { Formula } from './formulas/program.ts';

export interface AddressOf<Register> {
  readonly base: Register;
  readonly offset: number;
}

export interface InstructionOf<Operand, Mnemonic = string> {
  readonly mnemonic: Mnemonic;
  readonly operands: readonly Operand[];
  /** A call or a jump runs this. */
  readonly target?: SubroutineOf<Operand, Mnemonic>;
}

export interface SubroutineOf<Operand, Mnemonic = string> {
  readonly name: string;
  readonly code: readonly InstructionOf<Operand, Mnemonic>[];
}

/** A procedure is the function that C calls for one formula. */
export interface ProcedureOf<Operand, Mnemonic = string> {
  readonly formula: Formula;
  readonly code: readonly InstructionOf<Operand, Mnemonic>[];
}
