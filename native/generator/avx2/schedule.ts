/** Orders a graph so that the pipes stay busy, while few values are alive at once. */
import { type Computed, type Order, usesIn, type Vector, withOperandsFirst } from './graph.ts';
import { PIPES, TRAITS } from './instructions.ts';

/** Delays a value until its first use if its operands live that long anyway, since that frees its register. */
export function delayed(order: Order): Order {
  const uses = usesIn(order);
  const usesOf = (value: Vector): number[] => uses.get(value) as number[];
  const canWait = (value: Computed): boolean =>
    !value.writes &&
    value.operands.every((operand) => !operand.operation || usesOf(operand).some((use) => use > usesOf(value)[0]));
  return withOperandsFirst(order.filter((value) => !canWait(value)));
}

export interface Scheduling {
  /** The scheduler looks this far past the oldest instruction that waits. */
  readonly window: number;
  /** At most this many short-lived values are alive at once. The other registers are for the long-lived ones. */
  readonly inFlight: number;
  /** These cycles are added to each latency, so that an operand is ready before its user is dispatched. */
  readonly slack: number;
}

/** A value is short-lived if its last use is within this many instructions. */
const SHORT_LIFE = 40;

/** In each cycle, this list scheduler starts the oldest instructions whose operands are ready and pipes are free. */
export function scheduled(order: Order, { window, inFlight, slack }: Scheduling): Order {
  const uses = usesIn(order);
  /** This counts the uses of each short-lived value that are yet to come. */
  const usesLeft = new Map<Vector, number>();
  for (const [position, value] of order.entries()) {
    const own = uses.get(value) as number[];
    if (own.length > 0 && own[own.length - 1] - position < SHORT_LIFE) usesLeft.set(value, own.length);
  }
  const readyAt = new Map<Vector, number>();
  const waiting = [...order];
  const result: Computed[] = [];
  let alive = 0;

  for (let cycle = 0; waiting.length > 0; cycle++) {
    const free = { ...PIPES };
    for (let i = 0; i < Math.min(window, waiting.length) && free.any > 0; i++) {
      const value = waiting[i];
      const { pipe, latency } = TRAITS[value.operation];
      const isReady = (operand: Vector): boolean => !operand.operation || (readyAt.get(operand) ?? Infinity) <= cycle;
      if (free[pipe] === 0 || !value.operands.every(isReady)) continue;
      const shortOperands = [...new Set(value.operands)].filter((operand) => usesLeft.has(operand));
      const growth = Number(usesLeft.has(value)) - shortOperands.filter((each) => usesLeft.get(each) === 1).length;
      if (i > 0 && growth > 0 && alive + growth > inFlight) continue;

      alive += growth;
      for (const operand of shortOperands) usesLeft.set(operand, (usesLeft.get(operand) as number) - 1);
      readyAt.set(value, cycle + latency + slack);
      free[pipe]--;
      // Stores have a pipe of their own, and the others are among the four that take anything.
      if (pipe !== 'any' && pipe !== 'store') free.any--;
      result.push(...waiting.splice(i--, 1));
    }
  }
  return result;
}
