/** The AVX2 instructions that the back end uses, as data, destination first. */
import type { AddressOf, InstructionOf, ProcedureOf, SubroutineOf } from '../assembly.ts';

export const REGISTER_COUNT = 16;
export const VECTOR_BYTES = 32;

export type Address = AddressOf<string>;

/** The assembler puts a constant's four `lanes` among the read-only data. */
export type Memory = Address | { readonly lanes: readonly bigint[] };

/** A string names a register, and a number is an immediate. */
export type Operand = string | number | Memory;

export type Instruction = InstructionOf<Operand>;
export type Subroutine = SubroutineOf<Operand>;
export type Procedure = ProcedureOf<Operand>;

export const instruction = (mnemonic: string, ...operands: Operand[]): Instruction => ({ mnemonic, operands });

/** Each kind of pipe starts this many instructions a cycle on Zen 3 and 4, and about as many on Intel's cores. */
export const PIPES = { any: 4, multiply: 2, shift: 2, crossing: 1, store: 1 };

interface Traits {
  readonly pipe: keyof typeof PIPES;
  /** The result can be used after this many cycles. */
  readonly latency: number;
  /** One of these operands may be read from memory. Where there are two, they commute. */
  readonly inMemory: readonly number[];
}

const COMMUTING: Traits = { pipe: 'any', latency: 1, inMemory: [1, 0] };
const ORDERED: Traits = { pipe: 'any', latency: 1, inMemory: [1] };
const SHIFT: Traits = { pipe: 'shift', latency: 1, inMemory: [] };

/** Every one of these takes the same time on all operands. */
const TABLE = {
  vpaddq: COMMUTING,
  vpaddd: COMMUTING,
  vpand: COMMUTING,
  vpxor: COMMUTING,
  vpmuludq: { ...COMMUTING, pipe: 'multiply', latency: 3 },
  vpsubq: ORDERED,
  vpsubd: ORDERED,
  vpsignd: ORDERED,
  vpblendd: ORDERED,
  vblendvpd: ORDERED,
  vshufpd: ORDERED,
  vpsllq: SHIFT,
  vpsrlq: SHIFT,
  vpshufd: { ...SHIFT, inMemory: [0] },
  vpermq: { pipe: 'crossing', latency: 6, inMemory: [0] },
  vperm2i128: { pipe: 'crossing', latency: 3, inMemory: [1] },
  store: { pipe: 'store', latency: 1, inMemory: [] },
} satisfies Record<string, Traits>;

export type Operation = keyof typeof TABLE;
export const TRAITS: Readonly<Record<Operation, Traits>> = TABLE;
