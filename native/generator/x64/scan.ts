/**
 * Makes an addition that also reads a row of a window table at a secret index. The addition's carry chains leave the
 * vector units idle, so a piece of the scan before each product costs almost nothing.
 *
 *     add_and_scan(sum, entry, mask, [modulus,] row, index):  sum <- sum + (mask ? -entry : entry); entry <- row[index]
 *
 * Every entry is loaded whole. It replaces the one in hand if its place is at most the index, which the sign of a
 * counter says. No address, branch or flag depends on the index.
 */
import { widthOf } from '../formulas/program.ts';
import { times } from '../integers.ts';
import type { WordField } from './field.ts';
import type { Operand, Register, Subroutine } from './instructions.ts';
import type { Procedure } from './lower.ts';

/** The additions of a table's entry, one for each form. */
export const SCANNED = ['point_add_signed_niels', 'running_sum_add'];

const BLOCK_BYTES = 32;

export type ScanOperand =
  Operand | `${'x' | 'y'}mm${number}` | { readonly base: Register; readonly offset: number; readonly block: true };

interface Instruction {
  readonly mnemonic: string;
  readonly operands: readonly ScanOperand[];
  readonly target?: Subroutine;
}

const op = (mnemonic: string, ...operands: ScanOperand[]): Instruction => ({ mnemonic, operands });

// The addition needs every general register, so the two pointers wait in vector registers.
const [ENTRY, ROW, COUNTER, MINUS_ONE] = ['xmm12', 'xmm13', 'ymm14', 'ymm15'] as const;

/** The row has 2^(width − 1) entries, each padded to whole blocks as C pads it. */
export function withScan(
  { formula, code, products }: Procedure,
  field: WordField,
  width: number,
  takesData: boolean,
): Instruction[] {
  const [, entry] = Object.values(formula.parameters);
  const blocks = Math.ceil((widthOf(entry) * field.offsets.length * 8) / BLOCK_BYTES);
  const eachBlock = (place: number, step: (found: ScanOperand, block: ScanOperand) => Instruction): Instruction[] =>
    times(blocks, (i) => step(`ymm${i}`, { base: 'rax', offset: BLOCK_BYTES * (blocks * place + i), block: true }));

  const [row, index]: Register[] = takesData ? ['r8', 'r9'] : ['rcx', 'r8'];
  const start = [
    op('vmovq', ENTRY, 'rsi'),
    op('vmovq', ROW, row),
    op('vmovq', 'xmm14', index),
    op('vpbroadcastd', COUNTER, 'xmm14'),
    op('vpcmpeqd', MINUS_ONE, MINUS_ONE, MINUS_ONE),
    op('vpxor', COUNTER, COUNTER, MINUS_ONE),
    // Otherwise the first blend would wait for the last row's.
    ...eachBlock(0, (found) => op('vpxor', found, found, found)),
  ];

  // Before the entry at place i, the counter is i − index − 1.
  const piece = (entries: number): Instruction[] => [
    op('vmovq', 'rax', ROW),
    ...times(entries, (place) => [
      ...eachBlock(place, (found, block) => op('vblendvps', found, found, block, COUNTER)),
      op('vpsubd', COUNTER, COUNTER, MINUS_ONE),
    ]).flat(),
    op('add', 'rax', BigInt(BLOCK_BYTES * blocks * entries)),
    op('vmovq', ROW, 'rax'),
  ];
  const readBefore = (product: number): number => Math.ceil((2 ** (width - 1) * product) / products.length);

  return [
    ...start,
    ...code.flatMap((instruction, i) => {
      const product = products.indexOf(i);
      return product < 0 ? [instruction] : [...piece(readBefore(product + 1) - readBefore(product)), instruction];
    }),
    op('vmovq', 'rax', ENTRY),
    ...eachBlock(0, (found, block) => op('vmovdqu', block, found)),
    op('vzeroupper'),
  ];
}
