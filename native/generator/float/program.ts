/** Programs over vectors of two doubles, and how one runs. The proof, the tests and the printer all read these. */
import { times } from '../integers.ts';

export const LIMBS = 12;

/** A place names one of a routine's pointers, and counts the vectors past it. */
export type Place = readonly [pointer: number, index: number];

export type Operation =
  | { readonly op: 'load' | 'store'; readonly place: Place }
  /** `round` is (a + b) − b, where b is so large that the sum drops a's low bits. Nothing else may be inexact. */
  | { readonly op: Arithmetic }
  /** Each lane takes the first operand if its mask is set, and otherwise the second. */
  | { readonly op: 'select' }
  | { readonly op: 'constant'; readonly lanes: readonly number[] }
  /** Each lane takes the one that is named, counting on into the second operand. */
  | { readonly op: 'shuffle'; readonly lanes: readonly number[] };

export type Arithmetic = 'add' | 'subtract' | 'multiply' | 'round';

export type Statement = Operation & { readonly operands: readonly Statement[] };

/** Appends a statement, and returns it to stand for its value. */
export function emit(statements: Statement[], operation: Operation, ...operands: Statement[]): Statement {
  const statement = { ...operation, operands };
  statements.push(statement);
  return statement;
}

export interface Routine {
  readonly name: string;
  readonly statements: readonly Statement[];
}

/** All of a program's memory is one frame of vectors, at which pointer 0 points. */
export type Stage =
  /** The routine's other pointers are these indexes into the frame. */
  | { readonly call: Routine; readonly pointers: readonly number[] }
  /** These run once for each limb, and the pointer moves on by a vector each time. */
  | { readonly eachLimb: readonly Statement[] };

/** A run computes on doubles, or on what is known about them. */
export type Domain<Lane> = Record<Arithmetic | 'select', (a: Lane, b: Lane, lane: number) => Lane> & {
  constant(value: number): Lane;
};

export function run<Lane>(stages: readonly Stage[], frame: Lane[][], domain: Domain<Lane>): void {
  function runStatements(statements: readonly Statement[], pointers: readonly number[]): void {
    const values = new Map<Statement, Lane[]>();
    const indexOf = ([pointer, index]: Place): number => pointers[pointer] + index;
    function compute(statement: Statement, a: Lane[], b: Lane[]): Lane[] {
      switch (statement.op) {
        case 'load':
          return frame[indexOf(statement.place)];
        case 'store':
          frame[indexOf(statement.place)] = a;
          return a;
        case 'constant':
          return statement.lanes.map(domain.constant);
        case 'shuffle':
          return statement.lanes.map((lane) => [...a, ...b][lane]);
        default: {
          const operate = domain[statement.op];
          return times(2, (lane) => operate(a[lane], b[lane], lane));
        }
      }
    }
    for (const statement of statements) {
      const [a, b] = statement.operands.map((operand) => values.get(operand) as Lane[]);
      const value = compute(statement, a, b);
      if (!value) throw new Error('a program reads a vector that it has not written');
      values.set(statement, value);
    }
  }
  for (const stage of stages) {
    if ('call' in stage) runStatements(stage.call.statements, [0, ...stage.pointers]);
    else for (let limb = 0; limb < LIMBS; limb++) runStatements(stage.eachLimb, [limb]);
  }
}
