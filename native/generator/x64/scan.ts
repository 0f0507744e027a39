/**
 * Makes an addition that also reads a row of a window table at a secret index. The addition's carry chains leave the
 * vector units idle, so a scan that is spread through it costs almost nothing.
 *
 *     add_and_scan(sum, entry, mask, [modulus,] row, index):  sum <- sum + (mask ? -entry : entry); entry <- row[index]
 *
 * Every entry is loaded whole. It replaces the one in hand if its place is at most the index, which the sign of a
 * counter says. No address, branch or flag depends on the index.
 */
import type { InstructionOf } from '../assembly.ts';
import { widthOf } from '../formulas/program.ts';
import { times } from '../integers.ts';
import type { WordField } from './field.ts';
import type { Memory, Operand, Register } from './instructions.ts';
import type { Procedure } from './lower.ts';

/** These formulas add a table's entry, one for each form. */
export const SCANNED = ['point_add_signed_niels', 'running_sum_add'];

const BLOCK_BYTES = 32;

export type ScanOperand = Operand | `${'x' | 'y'}mm${number}` | (Memory & { readonly block: true });

type Instruction = InstructionOf<ScanOperand>;

const op = (mnemonic: string, ...operands: ScanOperand[]): Instruction => ({ mnemonic, operands });

const uses = ({ operands }: Instruction, register: Register): boolean =>
  operands.some((operand) => (typeof operand === 'object' && 'base' in operand ? operand.base : operand) === register);

const [ENTRY, ROW, COUNTER, MINUS_ONE] = ['xmm12', 'xmm13', 'ymm14', 'ymm15'] as const;

/** This scans one row, through a pointer in any register. */
interface Scan {
  readonly entries: number;
  readonly entryBytes: number;
  /** Reads the next entries, which start where `base` points. */
  read(base: Register, entries: number): Instruction[];
  /** Replaces the addend by the entry that was found. */
  store(through: Register): Instruction[];
}

/** The scan ends at this share of an addition, so that the next one need not wait for its entry. */
const SPAN = 0.85;

/** With its products inline, an addition leaves rbp free. The scan then goes between all its instructions. */
function spreadEvenly({ code }: Procedure, scan: Scan, row: Register): Instruction[] {
  const steps = scan.read('rbp', scan.entries);
  const span = Math.floor(SPAN * code.length);
  const stepsBefore = (i: number): number => Math.ceil((i * steps.length) / span);
  const storeAfter = Math.max(span, code.map((instruction) => uses(instruction, 'rsi')).lastIndexOf(true));
  return [
    op('push', 'rbp'),
    op('mov', 'rbp', row),
    ...code.flatMap((instruction, i) => [
      instruction,
      ...steps.slice(stepsBefore(i), stepsBefore(i + 1)),
      ...(i === storeAfter ? scan.store('rbp') : []),
    ]),
    op('pop', 'rbp'),
  ];
}

/** Products that are calls take every register. So a piece goes before each, and the pointer waits in a vector. */
function spreadInPieces({ code, products }: Procedure, scan: Scan, row: Register): Instruction[] {
  const readBefore = (product: number): number => Math.ceil((scan.entries * product) / products.length);
  const piece = (entries: number): Instruction[] => [
    op('vmovq', 'rax', ROW),
    ...scan.read('rax', entries),
    op('add', 'rax', BigInt(scan.entryBytes * entries)),
    op('vmovq', ROW, 'rax'),
  ];
  return [
    op('vmovq', ROW, row),
    ...code.flatMap((instruction, i) => {
      const product = products.indexOf(i);
      return product < 0 ? [instruction] : [...piece(readBefore(product + 1) - readBefore(product)), instruction];
    }),
    ...scan.store('rax'),
  ];
}

/** The row has 2^(width − 1) entries, each padded to whole blocks as C pads it. */
export function withScan(addition: Procedure, field: WordField, width: number, takesData: boolean): Instruction[] {
  const [, entry] = Object.values(addition.formula.parameters);
  const blocks = Math.ceil((widthOf(entry) * field.offsets.length * 8) / BLOCK_BYTES);
  const found = times(blocks, (i) => `ymm${i}` as const);
  const blockAt = (base: Register, i: number): ScanOperand => ({ base, offset: BLOCK_BYTES * i, block: true });
  const scan: Scan = {
    entries: 2 ** (width - 1),
    entryBytes: BLOCK_BYTES * blocks,
    // At the entry in place i, the counter is i − index − 1.
    read: (base, entries) =>
      times(entries, (place) => [
        ...found.map((block, i) => op('vblendvps', block, block, blockAt(base, blocks * place + i), COUNTER)),
        op('vpsubd', COUNTER, COUNTER, MINUS_ONE),
      ]).flat(),
    store: (through) => [
      op('vmovq', through, ENTRY),
      ...found.map((block, i) => op('vmovdqu', blockAt(through, i), block)),
    ],
  };
  const [row, index]: Register[] = takesData ? ['r8', 'r9'] : ['rcx', 'r8'];
  const spread = addition.code.some((instruction) => uses(instruction, 'rbp')) ? spreadInPieces : spreadEvenly;
  return [
    op('vmovq', ENTRY, 'rsi'),
    op('vmovq', 'xmm14', index),
    op('vpbroadcastd', COUNTER, 'xmm14'),
    op('vpcmpeqd', MINUS_ONE, MINUS_ONE, MINUS_ONE),
    op('vpxor', COUNTER, COUNTER, MINUS_ONE),
    // Otherwise the first blend would wait for the last row's.
    ...found.map((block) => op('vpxor', block, block, block)),
    ...spread(addition, scan, row),
    op('vzeroupper'),
  ];
}
