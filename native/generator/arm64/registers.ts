/**
 * Keeps x64's registers in AArch64's, by renaming: a move between them is no instruction. The dozen registers left over
 * remember words of memory and constants, so that a product loads each operand once. Stores always go through.
 */
import * as x64 from '../x64/instructions.ts';
import { POINTERS, ARGUMENT_REGISTERS as X64_ARGUMENTS } from '../x64/lower.ts';
import {
  type Address,
  ARGUMENT_REGISTERS,
  constantInto,
  type Instruction,
  type Mnemonic,
  MOST_PAIR_OFFSET,
  type Operand,
  type Register,
  WORKING,
} from './instructions.ts';

export const isMemory = (operand: x64.Operand): operand is x64.Memory =>
  typeof operand === 'object' && 'base' in operand;

export const keyOf = ({ base, offset }: x64.Memory): string => `${base} ${offset}`;

export class Renamer {
  readonly code: Instruction[] = [];
  readonly #homes = new Map<x64.Register, Register>();
  /** A word of memory stands under its `keyOf`, and a constant under its value. */
  readonly #remembered = new Map<string | bigint, Register>();
  /** The register that was used longest ago stands first. */
  readonly #used = new Set<Register>();

  /** A subroutine's offsets allow for x64's return address, which is not on the stack here. */
  constructor(readonly isSubroutine: boolean) {
    for (const [i, name] of (isSubroutine ? POINTERS : X64_ARGUMENTS).entries())
      this.#homes.set(name, ARGUMENT_REGISTERS[i]);
  }

  emit(mnemonic: Mnemonic, ...operands: Operand[]): void {
    this.code.push({ mnemonic, operands });
  }

  address({ base, offset }: x64.Memory): Address {
    if (base !== 'rsp') return { base: this.read(base), offset };
    return { base: 'sp', offset: this.isSubroutine ? offset - 8 : offset };
  }

  /** `isWanted` says whether a word will be read soon, so that it may be loaded with its neighbour. */
  read(operand: x64.Operand, isWanted = (_: x64.Memory): boolean => false): Register {
    if (x64.isRegister(operand)) {
      const home = this.#homes.get(operand);
      if (!home) throw new Error(`${operand} is read before it is written`);
      return this.#touch(home);
    }
    if (isMemory(operand)) return this.#touch(this.#remembered.get(keyOf(operand)) ?? this.#load(operand, isWanted));
    const value = BigInt.asUintN(64, typeof operand === 'bigint' ? operand : operand.pooled);
    if (value === 0n) return 'xzr';
    if (!this.#remembered.has(value)) this.code.push(...constantInto(this.#remember(value), value));
    return this.#touch(this.#remembered.get(value) as Register);
  }

  #load(word: x64.Memory, isWanted: (word: x64.Memory) => boolean): Register {
    const address = this.address(word);
    const next = { base: word.base, offset: word.offset + 8 };
    const register = this.#remember(keyOf(word));
    if (address.offset > MOST_PAIR_OFFSET || this.#remembered.has(keyOf(next)) || !isWanted(next))
      this.emit('ldr', register, address);
    else this.emit('ldp', register, this.#remember(keyOf(next)), address);
    return register;
  }

  #remember(key: string | bigint): Register {
    const register = this.spare();
    this.#remembered.set(key, register);
    return register;
  }

  #touch(register: Register): Register {
    this.#used.delete(register);
    this.#used.add(register);
    return register;
  }

  /** Gives an empty register, or else the one that was filled longest ago. The `busy` ones are still to be read. */
  spare(...busy: Register[]): Register {
    const taken = [...this.#homes.values(), ...busy];
    const remembering = [...this.#remembered.values()];
    const free = WORKING.filter((register) => !taken.includes(register));
    const register =
      free.find((each) => !remembering.includes(each)) ??
      ([...this.#used].find((each) => free.includes(each)) as Register);
    this.#forget((_, holder) => holder === register);
    return this.#touch(register);
  }

  #forget(isStale: (key: string, holder: Register) => boolean): void {
    for (const [key, holder] of this.#remembered) if (isStale(String(key), holder)) this.#remembered.delete(key);
  }

  /** Chooses a home for an x64 register's next value. It may be where an operand of the same instruction is. */
  write(name: x64.Register, ...busy: Register[]): Register {
    this.#homes.delete(name);
    const pinned = POINTERS.includes(name) && ARGUMENT_REGISTERS[POINTERS.indexOf(name)];
    const register = pinned || this.spare(...busy);
    for (const [other, home] of this.#homes) if (home === register) this.#homes.delete(other);
    this.#forget((key, holder) => holder === register || key.startsWith(`${name} `));
    this.#homes.set(name, register);
    return register;
  }

  move(name: x64.Register, from: Register): void {
    if (POINTERS.includes(name)) {
      const to = this.write(name);
      if (to !== from) this.emit('mov', to, from);
      return;
    }
    this.#forget((key) => key.startsWith(`${name} `));
    this.#homes.set(name, from);
  }

  /** Parameters may overlap each other, but never the words that a function reaches from its stack pointer. */
  store(word: x64.Memory, from: Register): void {
    const mayOverlap = (key: string): boolean =>
      key.includes(' ') && ![word.base, 'rsp'].some((base) => key.startsWith(`${base} `));
    if (word.base !== 'rsp') this.#forget(mayOverlap);
    this.#remembered.set(keyOf(word), from);

    const address = this.address(word);
    const last = this.code.at(-1);
    const [first, before] = last?.mnemonic === 'str' ? (last.operands as [Register, Address]) : [];
    if (
      first &&
      before?.base === address.base &&
      before.offset + 8 === address.offset &&
      before.offset <= MOST_PAIR_OFFSET
    )
      this.code[this.code.length - 1] = { mnemonic: 'stp', operands: [first, from, before] };
    else this.emit('str', from, address);
  }

  /** A subroutine keeps only the pointers. */
  call(target: Instruction['target']): void {
    this.code.push({ mnemonic: 'bl', operands: [], target });
    this.#remembered.clear();
    for (const name of this.#homes.keys()) if (!POINTERS.includes(name)) this.#homes.delete(name);
  }
}
