/** Runs AArch64 instructions on BigInt. Reading anything undefined, a flag included, is an error. */

import type {
  Address,
  Condition,
  Instruction,
  Operand,
  Register,
} from '../../../native/generator/arm64/instructions.ts';
import { defined } from './x64.ts';

const word = (value: bigint): bigint => BigInt.asUintN(64, value);

export class Processor {
  readonly registers = new Map<Register, bigint>();
  /** This holds words, by their byte addresses. */
  readonly memory = new Map<bigint, bigint>();
  #flags: { carry: bigint; zero: boolean } | undefined;

  run(code: readonly Instruction[]): void {
    for (const instruction of code) this.#step(instruction);
  }

  #read(operand: Operand): bigint {
    if (typeof operand === 'bigint') return operand;
    return operand === 'xzr' ? 0n : defined(this.registers.get(operand as Register));
  }

  #step({ mnemonic, operands, target }: Instruction): void {
    const [a, b, c, d] = operands;
    const read = (operand: Operand): bigint => this.#read(operand);
    const write = (value: bigint, to = a): void => void this.registers.set(to as Register, word(value));
    const sum = (right: bigint, carry: bigint): void => {
      const total = read(b) + word(right) + carry;
      this.#flags = { carry: total >> 64n, zero: word(total) === 0n };
      write(total);
    };
    const placed = (bits: bigint): bigint => bits << BigInt((c as { shift: number }).shift);
    const transfer = (move: (register: Operand, address: bigint) => void): void => {
      const { base, offset } = operands.at(-1) as Address;
      const start = read(base) + BigInt(offset);
      for (const [i, register] of operands.slice(0, -1).entries()) move(register, start + BigInt(8 * i));
    };
    const holds = (condition: Condition): boolean => {
      const { carry, zero } = defined(this.#flags);
      return { cs: carry === 1n, cc: carry === 0n, ne: !zero }[condition];
    };

    const effects: Record<Instruction['mnemonic'], () => void> = {
      mov: () => write(read(b)),
      movz: () => write(placed(read(b))),
      movn: () => write(~placed(read(b))),
      movk: () => write((read(a) & ~placed(0xffffn)) | placed(read(b))),
      ldr: () => transfer((register, address) => write(defined(this.memory.get(address)), register)),
      ldp: () => effects.ldr(),
      str: () => transfer((register, address) => this.memory.set(address, read(register))),
      stp: () => effects.str(),
      bl: () => {
        this.registers.delete('x30');
        this.run(defined(target).code);
      },
      add: () => write(read(b) + read(c)),
      adds: () => sum(read(c), 0n),
      adcs: () => sum(read(c), defined(this.#flags).carry),
      sub: () => write(read(b) - read(c)),
      subs: () => sum(~read(c), 1n),
      sbcs: () => sum(~read(c), defined(this.#flags).carry),
      csel: () => write(holds(d as Condition) ? read(b) : read(c)),
      mul: () => write(read(b) * read(c)),
      umulh: () => write((read(b) * read(c)) >> 64n),
      and: () => write(read(b) & read(c)),
      lsl: () => write(read(b) << read(c)),
      lsr: () => write(read(b) >> read(c)),
      extr: () => write(((read(b) << 64n) | read(c)) >> read(d)),
    };
    effects[mnemonic]();
  }
}
