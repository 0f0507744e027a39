/** Every back end holds its assembly as data of this shape, which it can interpret, translate and print. */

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
