/** Straight-line AVX2 code before it has registers. Each value is made once, and names the values that it reads. */

import { times } from '../integers.ts';
import { laneOf } from '../limbs/routine.ts';
import { remembered } from '../remembered.ts';
import type { Address, Memory, Operation } from './instructions.ts';

/** A given value is what some memory holds when the code starts. */
export interface Given {
  readonly operation?: undefined;
  readonly home: Memory;
}

export interface Computed {
  readonly operation: Operation;
  readonly operands: readonly Vector[];
  readonly immediate?: number;
  /** Only a `store` has this: where it writes, and the given values that may be lost by that. */
  readonly writes?: { readonly address: Address; readonly over: readonly Given[] };
}

export type Vector = Given | Computed;

/** An order lists computed values, each after its operands. */
export type Order = readonly Computed[];

const nameOf = (home: Memory): string => ('lanes' in home ? String(home.lanes) : `${home.base}+${home.offset}`);

export class Graph {
  readonly #numbers = new Map<Vector, number>();
  readonly #known = new Map<string, Vector>();
  readonly #stores: Computed[] = [];

  #once(key: string, value: Vector): Vector {
    return remembered(this.#known, key, () => {
      this.#numbers.set(value, this.#numbers.size);
      return value;
    });
  }

  given(home: Memory): Given {
    return this.#once(nameOf(home), { home }) as Given;
  }

  /** A single lane stands for all four. */
  constant(lanes: readonly bigint[]): Given {
    return this.given({ lanes: times(4, (lane) => BigInt.asUintN(64, laneOf(lanes, lane))) });
  }

  /** Equal operations on equal operands give the same value. */
  compute(operation: Operation, operands: readonly Vector[], immediate?: number): Vector {
    const key = `${operation} ${immediate} ${operands.map((operand) => this.#numbers.get(operand))}`;
    return this.#once(key, { operation, operands, immediate });
  }

  /** `aliases` are the addresses that may name the same memory. Their old values can still be read after the store. */
  store(address: Address, value: Vector, aliases: readonly Address[]): void {
    const over = aliases.map((alias) => this.given(alias));
    this.#stores.push({ operation: 'store', operands: [value], writes: { address, over } });
  }

  /** Gives the stores and all that they need, in the order of their making. A value is stored as soon as it is there. */
  order(): Order {
    const place = ({ writes, operands }: Computed, itself: Vector): number =>
      (this.#numbers.get(writes ? operands[0] : itself) as number) + (writes ? 0.5 : 0);
    return withOperandsFirst(this.#stores).sort((a, b) => place(a, a) - place(b, b));
  }
}

/** Gives the order that is nearest to `wanted`, by bringing each value's operands before it. */
export function withOperandsFirst(wanted: readonly Computed[]): Computed[] {
  const done = new Set<Computed>();
  const visit = (value: Vector): void => {
    if (!value.operation || done.has(value)) return;
    value.operands.forEach(visit);
    done.add(value);
  };
  wanted.forEach(visit);
  return [...done];
}

/** Gives, for each value, the positions in `order` that read it, earliest first. */
export function usesIn(order: Order): Map<Vector, number[]> {
  const uses = new Map<Vector, number[]>(order.map((value) => [value, []]));
  for (const [position, { operands }] of order.entries()) {
    for (const operand of new Set(operands)) remembered(uses, operand, (): number[] => []).push(position);
  }
  return uses;
}

/** Gives a text that two orders share only if they are the same code. */
export function describe(order: Order): string {
  const positions = new Map<Vector, number>(order.map((value, position) => [value, position]));
  const name = (value: Vector): string => (value.operation ? `#${positions.get(value)}` : nameOf(value.home));
  const line = ({ operation, operands, immediate, writes }: Computed): string =>
    [operation, ...operands.map(name), immediate, writes && nameOf(writes.address), writes?.over.map(name)].join(' ');
  return order.map(line).join('\n');
}
