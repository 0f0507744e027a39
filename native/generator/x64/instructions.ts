/** x86-64 instructions as data, destination first. */
import type { AddressOf, InstructionOf, SubroutineOf } from '../assembly.ts';

export const REGISTERS = ['rax', 'rcx', 'r8', 'r9', 'r10', 'r11', 'rbx', 'r12', 'r13', 'r14', 'r15'] as const;

export type Register = (typeof REGISTERS)[number] | 'rdx' | 'rdi' | 'rsi' | 'rbp' | 'rsp';

export type Memory = AddressOf<Register>;

/** A `pooled` constant is read from memory, and a bigint is an immediate. */
export type Operand = Register | Memory | { readonly pooled: bigint } | bigint;

export type Mnemonic =
  | 'mov'
  | 'movabs'
  | 'lea'
  | 'call'
  | 'cmovc'
  | 'cmovne'
  | 'push'
  | 'pop'
  | 'add'
  | 'adc'
  | 'adcx'
  | 'adox'
  | 'sub'
  | 'sbb'
  | 'cmp'
  | 'mulx'
  | 'imul'
  | 'xor'
  | 'and'
  | 'btr'
  | 'shl'
  | 'shr'
  | 'shrd';

export type Sum = 'add' | 'sub';
export type Instruction = InstructionOf<Operand, Mnemonic>;
export type Subroutine = SubroutineOf<Operand, Mnemonic>;

export const isRegister = (operand: Operand): operand is Register => typeof operand === 'string';

/** Collects instructions and hands out registers. */
export class Assembler {
  readonly code: Instruction[] = [];
  readonly used = new Set<Register>();
  readonly #busy = new Set<Register>();

  /**
   * A frame starts with the modulus's data and a product's words, so a subroutine finds them in any caller's. It starts
   * `depth` words above the stack pointer.
   */
  constructor(
    readonly dataWords: number,
    readonly depth = 0,
  ) {}

  /** These words hold a copy of the modulus's data. */
  datum = (word: number): Memory => ({ base: 'rsp', offset: 8 * (this.depth + word) });
  /** These words have room for a double-length product. */
  spill = (word: number): Memory => this.datum(this.dataWords + word);

  emit(mnemonic: Mnemonic, ...operands: Operand[]): void {
    this.code.push({ mnemonic, operands });
  }

  get available(): number {
    return REGISTERS.length - this.#busy.size;
  }

  take(): Register {
    const register = REGISTERS.find((candidate) => !this.#busy.has(candidate));
    if (!register) throw new Error('the field has too many words for the registers');
    this.#busy.add(register);
    this.used.add(register);
    return register;
  }

  release(...operands: Operand[]): void {
    for (const operand of operands) if (isRegister(operand)) this.#busy.delete(operand);
  }

  /** Leaves the flags alone. */
  move(to: Register, from: Operand): Register {
    this.emit(typeof from === 'bigint' && !isImmediate(from) ? 'movabs' : 'mov', to, from);
    return to;
  }

  load(words: readonly Operand[]): Register[] {
    return words.map((word) => this.move(this.take(), word));
  }

  /** Writes a word to memory, and frees its register. */
  store(to: Memory, word: Operand): Memory {
    this.emit('mov', to, word);
    this.release(word);
    return to;
  }

  /** Finds a place for each of `count` words, in registers if there are enough. */
  room(count: number, spare = 0): (Register | Memory)[] {
    const fits = this.available >= count + spare;
    return Array.from({ length: count }, (_, i) => (fits ? this.take() : this.spill(i)));
  }

  /** Makes a 64-bit constant an operand. It is an immediate if it can be one, and is otherwise read from memory. */
  constant(value: bigint): Operand {
    const signed = BigInt.asIntN(64, value);
    return isImmediate(signed) ? signed : { pooled: value };
  }

  /** Adds or subtracts across words. Missing words of `other` are zero. It returns `words`. */
  chain(kind: Sum, words: readonly Register[], other: readonly Operand[]): readonly Register[] {
    words.forEach((word, i) => {
      const operand = other[i] ?? 0n;
      const mnemonic = i === 0 ? kind : kind === 'add' ? 'adc' : 'sbb';
      this.emit(mnemonic, word, typeof operand === 'bigint' ? this.constant(operand) : operand);
    });
    return words;
  }
}

const isImmediate = (value: bigint): boolean => BigInt.asIntN(32, value) === value;
