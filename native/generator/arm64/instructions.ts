/** AArch64 instructions as data, in the assembler's order of operands. */
import type { AddressOf, InstructionOf } from '../assembly.ts';

export type Register = `x${number}` | 'xzr' | 'sp';

export type Address = AddressOf<Register>;

/** These mean that the carry is set, that it is clear, and that two values were not equal. */
export type Condition = 'cs' | 'cc' | 'ne';

export type Operand = Register | Address | Condition | bigint | { readonly shift: number };

export type Mnemonic =
  | 'mov'
  | 'movz'
  | 'movn'
  | 'movk'
  | 'ldr'
  | 'ldp'
  | 'str'
  | 'stp'
  | 'bl'
  | 'add'
  | 'adds'
  | 'adcs'
  | 'sub'
  | 'subs'
  | 'sbcs'
  | 'csel'
  | 'mul'
  | 'umulh'
  | 'and'
  | 'lsl'
  | 'lsr'
  | 'extr';

export type Instruction = InstructionOf<Operand, Mnemonic>;

const range = (first: number, last: number): Register[] =>
  Array.from({ length: last - first + 1 }, (_, i): Register => `x${first + i}`);

export const ARGUMENT_REGISTERS = range(0, 4);
export const CALLEE_SAVED = range(19, 28);
export const LINK: Register = 'x30';
/** The cheapest stand first. x0 to x2 keep the pointers, and x18 and x29 belong to the platform. */
export const WORKING: readonly Register[] = [...range(3, 17), ...CALLEE_SAVED];

/** An `ldp` or an `stp` reaches no further than this. */
export const MOST_PAIR_OFFSET = 504;

/** Builds a constant sixteen bits at a time, from all zeros or all ones, whichever is nearer. */
export function constantInto(to: Register, value: bigint): Instruction[] {
  const pieces = [0, 16, 32, 48].map((shift) => ({ shift, bits: BigInt.asUintN(16, value >> BigInt(shift)) }));
  const unlike = (ground: bigint) => pieces.filter(({ bits }) => bits !== ground);
  const fromOnes = unlike(0xffffn).length < unlike(0n).length;
  const [first = pieces[0], ...rest] = unlike(fromOnes ? 0xffffn : 0n);
  return [
    {
      mnemonic: fromOnes ? 'movn' : 'movz',
      operands: [to, fromOnes ? 0xffffn - first.bits : first.bits, { shift: first.shift }],
    },
    ...rest.map(({ shift, bits }): Instruction => ({ mnemonic: 'movk', operands: [to, bits, { shift }] })),
  ];
}
