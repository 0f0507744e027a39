/** Runs instructions on BigInt, with both carry flags. Reading anything undefined, a flag included, is an error. */
import {
  type Instruction,
  isRegister,
  type Memory,
  type Operand,
  type Register,
} from '../../../native/generator/x64/instructions.ts';

const word = (value: bigint): bigint => BigInt.asUintN(64, value);

export class Processor {
  readonly registers = new Map<Register, bigint>();
  /** This holds words, by their byte addresses. */
  readonly memory = new Map<bigint, bigint>();
  #flags: { carry?: bigint; overflow?: bigint; zero?: bigint } = {};

  run(code: readonly Instruction[]): void {
    for (const instruction of code) this.#step(instruction);
  }

  #address({ base, offset }: Memory): bigint {
    return this.#read(base) + BigInt(offset);
  }

  #read(operand: Operand): bigint {
    if (typeof operand === 'bigint') return word(operand);
    if (!isRegister(operand) && 'pooled' in operand) return word(operand.pooled);
    return defined(isRegister(operand) ? this.registers.get(operand) : this.memory.get(this.#address(operand)));
  }

  #write(operand: Operand, value: bigint): void {
    if (typeof operand === 'bigint' || (!isRegister(operand) && 'pooled' in operand))
      throw new Error('a constant is not a destination');
    if (isRegister(operand)) this.registers.set(operand, word(value));
    else this.memory.set(this.#address(operand), word(value));
  }

  /** Writes the low word and returns the carry or borrow. */
  #total(to: Operand, value: bigint): bigint {
    this.#write(to, value);
    return (value >> 64n) & 1n;
  }

  #step({ mnemonic, operands: [a, b, c], target }: Instruction): void {
    const read = (operand: Operand): bigint => this.#read(operand);
    const flags = this.#flags;
    const top: Memory = { base: 'rsp', offset: 0 };
    switch (mnemonic) {
      case 'mov':
      case 'movabs':
        this.#write(a, read(b));
        break;
      case 'lea':
        this.#write(a, this.#address(b as Memory));
        break;
      case 'call':
        this.#write('rsp', read('rsp') - 8n);
        this.memory.delete(this.#address(top));
        this.run(defined(target).code);
        this.#write('rsp', read('rsp') + 8n);
        break;
      case 'cmovc':
        this.#write(a, defined(flags.carry) ? read(b) : read(a));
        break;
      case 'cmovne':
        this.#write(a, defined(flags.zero) ? read(a) : read(b));
        break;
      case 'push':
        this.#write('rsp', read('rsp') - 8n);
        this.#write(top, read(a));
        break;
      case 'pop':
        this.#write(a, read(top));
        this.#write('rsp', read('rsp') + 8n);
        break;
      case 'add':
      case 'adc':
        this.#flags = { carry: this.#total(a, read(a) + read(b) + (mnemonic === 'adc' ? defined(flags.carry) : 0n)) };
        break;
      case 'sub':
      case 'sbb':
        this.#flags = { carry: this.#total(a, read(a) - read(b) - (mnemonic === 'sbb' ? defined(flags.carry) : 0n)) };
        break;
      case 'adcx':
        flags.carry = this.#total(a, read(a) + read(b) + defined(flags.carry));
        break;
      case 'adox':
        flags.overflow = this.#total(a, read(a) + read(b) + defined(flags.overflow));
        break;
      case 'cmp':
        this.#flags = { zero: BigInt(read(a) === read(b)) };
        break;
      case 'mulx': {
        const product = read('rdx') * read(c);
        this.#write(b, product);
        this.#write(a, product >> 64n);
        break;
      }
      case 'imul':
        if (b === undefined) {
          const product = BigInt.asIntN(64, read('rax')) * BigInt.asIntN(64, read(a));
          this.#write('rax', product);
          this.#write('rdx', product >> 64n);
        } else {
          this.#write(a, read(b) * read(c ?? a));
        }
        this.#flags = {};
        break;
      case 'xor':
      case 'and':
        this.#write(a, mnemonic === 'and' ? read(a) & read(b) : a === b ? 0n : read(a) ^ read(b));
        this.#flags = { carry: 0n, overflow: 0n };
        break;
      case 'btr':
        this.#flags = { carry: (read(a) >> read(b)) & 1n };
        this.#write(a, read(a) & ~(1n << read(b)));
        break;
      case 'shrd':
        this.#write(a, (read(a) >> read(c)) | (read(b) << (64n - read(c))));
        this.#flags = {};
        break;
      case 'shl':
      case 'shr':
        this.#write(a, mnemonic === 'shl' ? read(a) << read(b) : read(a) >> read(b));
        this.#flags = {};
        break;
    }
  }
}

export function defined<T>(value: T | undefined): T {
  if (value === undefined) throw new Error('an instruction reads something that was never set');
  return value;
}
