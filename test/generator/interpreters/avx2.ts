/** Runs the back end's code as a processor would, after Intel's manual. It shares no rule with the selection. */

import type { Address, Instruction, Operand } from '../../../native/generator/avx2/instructions.ts';
import { times } from '../../../native/generator/integers.ts';

export type Lanes = readonly bigint[];

const { asIntN, asUintN } = BigInt;

const halvesOf = (lanes: Lanes): bigint[] => lanes.flatMap((lane) => [asUintN(32, lane), lane >> 32n]);
const fromHalves = (halves: Lanes): Lanes => times(4, (i) => asUintN(32, halves[2 * i]) | (halves[2 * i + 1] << 32n));
const fieldOf = (immediate: number, index: number, width: number): number =>
  (immediate >> (width * index)) % 2 ** width;

type Rule = (vectors: Lanes[], immediate: number) => Lanes;
type Binary = (a: bigint, b: bigint, index: number, immediate: number) => bigint;

const byLane =
  (rule: Binary): Rule =>
  ([a, b = a], immediate) =>
    times(4, (i) => rule(a[i], b[i], i, immediate));

const byHalf =
  (rule: Binary): Rule =>
  (vectors, immediate) => {
    const [a, b] = vectors.map(halvesOf);
    return fromHalves(times(8, (i) => rule(a[i], b[i], i, immediate)));
  };

const RULES: Readonly<Record<string, Rule>> = {
  vmovdqa: ([a]) => a,
  vpaddq: byLane((a, b) => a + b),
  vpsubq: byLane((a, b) => a - b),
  vpand: byLane((a, b) => a & b),
  vpxor: byLane((a, b) => a ^ b),
  vpmuludq: byLane((a, b) => asUintN(32, a) * asUintN(32, b)),
  vpsllq: byLane((a, _b, _i, bits) => a << BigInt(bits)),
  vpsrlq: byLane((a, _b, _i, bits) => a >> BigInt(bits)),
  vpaddd: byHalf((a, b) => a + b),
  vpsubd: byHalf((a, b) => a - b),
  vpsignd: byHalf((a, b) => (b === 0n ? 0n : asIntN(32, b) < 0n ? -a : a)),
  vpblendd: byHalf((a, b, i, bits) => (fieldOf(bits, i, 1) ? b : a)),
  vblendvpd: ([a, b, mask]) => times(4, (i) => (mask[i] >> 63n ? b[i] : a[i])),
  vshufpd: (vectors, bits) => times(4, (i) => vectors[i % 2][(i & 2) + fieldOf(bits, i, 1)]),
  vpshufd: ([a], bits) => fromHalves(times(8, (i) => halvesOf(a)[(i & 4) + fieldOf(bits, i % 4, 2)])),
  vpermq: ([a], bits) => times(4, (i) => a[fieldOf(bits, i, 2)]),
  vperm2i128: (vectors, bits) => times(4, (i) => vectors.flat()[2 * fieldOf(bits, i >> 1, 4) + (i % 2)]),
};

/** It throws on an address that is not aligned, and on a read of what was never written. */
export class Processor {
  readonly registers = new Map<string, number | Lanes>();
  readonly memory = new Map<number, number | Lanes>();

  #integer(register: Operand): number {
    return this.#read(register) as number;
  }

  #addressOf({ base, offset }: Address): number {
    return this.#integer(base) + offset;
  }

  #read(operand: Operand): number | Lanes {
    if (typeof operand === 'number') return operand;
    if (typeof operand === 'object' && 'lanes' in operand) return operand.lanes;
    const value = typeof operand === 'string' ? this.registers.get(operand) : this.memory.get(this.#addressOf(operand));
    if (value === undefined) throw new Error(`${JSON.stringify(operand)} is read before it is written`);
    return value;
  }

  #write(operand: Operand, value: number | Lanes): void {
    if (typeof operand === 'string') {
      this.registers.set(operand, value);
      return;
    }
    const address = this.#addressOf(operand as Address);
    if (typeof value !== 'number' && address % 32 !== 0) throw new Error('a vector is not aligned');
    this.memory.set(address, value);
  }

  #push(value: number): void {
    this.#write('rsp', this.#integer('rsp') - 8);
    this.#write({ base: 'rsp', offset: 0 }, value);
  }

  #pop(): number {
    const value = this.#integer({ base: 'rsp', offset: 0 });
    this.#write('rsp', this.#integer('rsp') + 8);
    return value;
  }

  run(code: readonly Instruction[]): void {
    for (const each of code) this.#step(each);
  }

  #step({ mnemonic, operands, target }: Instruction): void {
    const [destination, ...sources] = operands;
    const integer = (index: number): number => this.#integer(operands[index]);
    if (target && mnemonic === 'jmp') this.run(target.code);
    else if (target) {
      this.#push(0);
      this.run(target.code);
      this.#pop();
    } else if (mnemonic === 'push') this.#push(integer(0));
    else if (mnemonic === 'pop') this.#write(destination, this.#pop());
    else if (mnemonic === 'mov') this.#write(destination, integer(1));
    else if (mnemonic === 'lea') this.#write(destination, this.#addressOf(sources[0] as Address));
    else if (mnemonic === 'sub') this.#write(destination, integer(0) - integer(1));
    else if (mnemonic === 'and') this.#write(destination, integer(0) & integer(1));
    else if (mnemonic === 'leave') {
      this.#write('rsp', this.#integer('rbp'));
      this.#write('rbp', this.#pop());
    } else if (mnemonic !== 'JUMP_TO_NEXT' && mnemonic !== 'vzeroupper') {
      const values = sources.map((source) => this.#read(source));
      const vectors = values.filter((value) => typeof value !== 'number');
      const result = RULES[mnemonic](vectors, values[vectors.length] as number);
      this.#write(
        destination,
        result.map((lane) => asUintN(64, lane)),
      );
    }
  }
}
