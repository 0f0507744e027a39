/**
 * Gives registers to an order. When none is free, the value that is needed latest leaves, by Belady's rule. An operand
 * that is in memory stays there if the instruction can read it there.
 */
import { type Computed, type Order, usesIn, type Vector } from './graph.ts';
import {
  type Address,
  type Instruction,
  instruction,
  type Memory,
  type Operand,
  REGISTER_COUNT,
  TRAITS,
} from './instructions.ts';

export interface Allocation {
  readonly code: readonly Instruction[];
  /** The code spills to this many slots. */
  readonly slots: number;
}

/** `slotAt` gives the address of each slot for spills. */
export function allocate(order: Order, slotAt: (slot: number) => Address): Allocation {
  const allocator = new Allocator(order, slotAt);
  for (const value of order) allocator.emit(value);
  return allocator;
}

/** This distance stands for a value that never needs a register again. */
const FAR = 1000;

class Allocator implements Allocation {
  readonly code: Instruction[] = [];
  slots = 0;
  /** The instruction that is being emitted has this position in the order. */
  #now = 0;
  /** This holds only the uses that are yet to come. */
  readonly #uses: Map<Vector, number[]>;
  readonly #registers = new Array<Vector | undefined>(REGISTER_COUNT).fill(undefined);
  /** This says where memory has a copy of a value. */
  readonly #homes = new Map<Vector, Memory>();
  readonly #freeSlots: Memory[] = [];

  constructor(
    readonly order: Order,
    readonly slotAt: (slot: number) => Address,
  ) {
    this.#uses = usesIn(order);
    for (const value of this.#uses.keys()) if (!value.operation) this.#homes.set(value, value.home);
  }

  emit(value: Computed): void {
    const { operation, operands, immediate, writes } = value;
    const inMemory = this.#operandToLeaveInMemory(value);
    for (const [i, operand] of operands.entries()) if (i !== inMemory) this.#load(operand, operands);
    for (const lost of writes?.over ?? []) {
      if (this.#usesOf(lost).length === 0 || this.#homes.get(lost) !== lost.home) continue;
      this.#load(lost, operands);
      this.#homes.delete(lost);
    }
    const places = operands.map((operand) => this.#placeOf(operand));
    if (inMemory === 0) places.reverse();

    // The result may take a dead operand's register, but a spill must not take its slot until it has been read.
    const freed = [...new Set(operands)].flatMap((operand) => this.#use(operand));
    if (writes) {
      this.code.push(instruction('vmovdqa', writes.address, places[0]));
    } else {
      const register = this.#take(value, []);
      this.code.push(instruction(operation, register, ...places, ...(immediate === undefined ? [] : [immediate])));
    }
    this.#freeSlots.push(...freed);
    this.#now++;
  }

  #usesOf(value: Vector): number[] {
    return this.#uses.get(value) ?? [];
  }

  #isHeld(value: Vector): boolean {
    return this.#registers.includes(value);
  }

  #placeOf(value: Vector): Operand {
    return this.#isHeld(value) ? `ymm${this.#registers.indexOf(value)}` : (this.#homes.get(value) as Memory);
  }

  /** Of two operands in memory, the one that is used again sooner is better loaded. */
  #operandToLeaveInMemory({ operation, operands }: Computed): number | undefined {
    const nextUse = (i: number): number => this.#usesOf(operands[i])[1] ?? Number.MAX_SAFE_INTEGER;
    return TRAITS[operation].inMemory
      .filter((i) => !this.#isHeld(operands[i]) && isReadOnce(operands[i], operands))
      .sort((i, j) => nextUse(j) - nextUse(i))[0];
  }

  /** Counts one use. After the last, it frees the value's register, and returns its slot if it had one. */
  #use(value: Vector): Memory[] {
    const uses = this.#usesOf(value);
    uses.shift();
    if (uses.length > 0) return [];
    if (this.#isHeld(value)) this.#registers[this.#registers.indexOf(value)] = undefined;
    const home = this.#homes.get(value);
    return home && (value.operation || home !== value.home) ? [home] : [];
  }

  #load(value: Vector, kept: readonly Vector[]): void {
    if (this.#isHeld(value)) return;
    const register = this.#take(value, kept);
    this.code.push(instruction('vmovdqa', register, this.#homes.get(value) as Memory));
  }

  /** Finds `value` a register. If none is free, a value that is not among `kept` gives up its own. */
  #take(value: Vector, kept: readonly Vector[]): string {
    let register = this.#registers.indexOf(undefined);
    if (register < 0) {
      const held = this.#registers as Vector[];
      const distances = held.map((each) => (kept.includes(each) ? -1 : this.#distanceToNeed(each)));
      register = distances.indexOf(Math.max(...distances));
      if (!this.#homes.has(held[register])) {
        const slot = this.#freeSlots.pop() ?? this.slotAt(this.slots++);
        this.#homes.set(held[register], slot);
        this.code.push(instruction('vmovdqa', slot, `ymm${register}`));
      }
    }
    this.#registers[register] = value;
    return `ymm${register}`;
  }

  /** Says how long a value can do without a register. One that would first have to be stored counts as nearer. */
  #distanceToNeed(value: Vector): number {
    const uses = this.#usesOf(value);
    if (!this.#homes.has(value)) return (uses[0] - this.#now + (uses.length > 2 ? uses[1] - this.#now : 0)) / 2;
    return (uses.find((use) => this.#needsRegister(value, this.order[use])) ?? uses[0] + FAR) - this.#now;
  }

  /** Only one operand can be in memory, so a value needs a register if its partner is likely to stay there. */
  #needsRegister(value: Vector, { operation, operands }: Computed): boolean {
    const staysInMemory = (other: Vector): boolean =>
      other !== value &&
      this.#homes.has(other) &&
      !this.#isHeld(other) &&
      (operation === 'vpmuludq' || !other.operation);
    return (
      !isReadOnce(value, operands) ||
      !TRAITS[operation].inMemory.includes(operands.indexOf(value)) ||
      operands.some(staysInMemory)
    );
  }
}

const isReadOnce = (value: Vector, operands: readonly Vector[]): boolean =>
  operands.indexOf(value) === operands.lastIndexOf(value);
