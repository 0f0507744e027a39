/** Formulas: straight-line programs over field elements, with no knowledge of limbs or instructions. */
import { remembered } from '../remembered.ts';

/**
 * What a stored element promises; each representation computes both bounds for itself.
 * - `reduced`: as small as a product. Every element that hand-written C holds is one.
 * - `factor`: ready to be multiplied, and otherwise only moved. Tables hold these, to save a carry.
 */
export type Grade = 'reduced' | 'factor';

/** A shape is a C struct of elements of one grade. With no fields, it is the bare element. */
export interface Shape {
  readonly name: string;
  readonly grade: Grade;
  readonly fields: readonly string[];
}

export const ELEMENT: Shape = { name: 'fe', grade: 'reduced', fields: [] };
export const FACTOR: Shape = { name: 'fe', grade: 'factor', fields: [] };
export const POINT: Shape = { name: 'point', grade: 'reduced', fields: ['X', 'Y', 'Z', 'T'] };
/** This point has its four coordinates in the four lanes of one element. */
export const QUAD_POINT: Shape = { ...POINT, fields: ['lanes'] };

/** A place is an element in the memory of a parameter. */
export interface Place {
  readonly parameter: string;
  readonly shape: Shape;
  readonly field: number;
}

/** Each lane names the lane that it takes, counting on into a second operand, or else is `ZERO`. */
export type Lanes = readonly number[];
export const ZERO = -1;

export type Value = { readonly operands: readonly Value[] } & (
  | { readonly op: 'load'; readonly place: Place }
  | { readonly op: 'add' | 'subtract' | 'negate' | 'half' | 'multiply' | 'square' | 'select' }
  | { readonly op: 'scaleAdd'; readonly small: bigint }
  | { readonly op: 'shuffle' | 'signs'; readonly lanes: Lanes }
);

export const add = (a: Value, b: Value): Value => ({ op: 'add', operands: [a, b] });
export const sub = (a: Value, b: Value): Value => ({ op: 'subtract', operands: [a, b] });
export const neg = (a: Value): Value => ({ op: 'negate', operands: [a] });
export const half = (a: Value): Value => ({ op: 'half', operands: [a] });
export const mul = (a: Value, b: Value): Value => ({ op: 'multiply', operands: [a, b] });
export const sqr = (a: Value): Value => ({ op: 'square', operands: [a] });
/** Gives small·a + b. */
export const scaleAdd = (small: bigint, a: Value, b: Value): Value => ({ op: 'scaleAdd', small, operands: [a, b] });
/** Gives `ifSet` where the formula's mask is all ones, and `ifClear` where it is zero, in constant time. */
export const select = (ifSet: Value, ifClear: Value): Value => ({ op: 'select', operands: [ifSet, ifClear] });
export const shuffle = (lanes: Lanes, ...operands: Value[]): Value => ({ op: 'shuffle', lanes, operands });
/** Multiplies each lane by its own small integer. 1 and −1 are cheapest. */
export const signs = (lanes: Lanes, a: Value): Value => ({ op: 'signs', lanes, operands: [a] });

export interface Formula {
  readonly name: string;
  /** This says what the formula computes and where it is published. It is printed above the generated function. */
  readonly source: string;
  /** The first is written. The others are only read, and overlap it only if all are bare elements. */
  readonly parameters: Readonly<Record<string, Shape>>;
  /** Each value stands after its operands. */
  readonly values: readonly Value[];
  /** Fields that are missing here keep their old contents. */
  readonly results: readonly { readonly place: Place; readonly value: Value }[];
  /** A masked function takes a mask, after its other parameters. */
  readonly masked: boolean;
}

export const widthOf = (shape: Shape): number => Math.max(1, shape.fields.length);

export const samePlace = (a: Place, b: Place): boolean => a.parameter === b.parameter && a.field === b.field;

/** `body` gets each parameter's elements, in the order of its shape, and returns the first one's new elements. */
export function formula<Name extends string>(
  name: string,
  source: string,
  parameters: Record<Name, Shape>,
  body: (inputs: Record<Name, Value[]>) => Value[],
): Formula {
  const shapes = Object.entries<Shape>(parameters);
  const load = (parameter: string, shape: Shape): Value[] =>
    Array.from({ length: widthOf(shape) }, (_, field) => ({
      op: 'load',
      operands: [],
      place: { parameter, shape, field },
    }));
  const inputs = Object.fromEntries(shapes.map(([parameter, shape]) => [parameter, load(parameter, shape)]));
  const [parameter, shape] = shapes[0];
  const results = body(inputs as Record<Name, Value[]>).map((value, field) => ({
    place: { parameter, shape, field },
    value,
  }));
  const values = inLevelOrder(results.map((result) => result.value));
  return { name, source, parameters, values, results, masked: values.some((value) => value.op === 'select') };
}

/** Orders by distance from the inputs, which puts independent products side by side for the CPU to overlap. */
function inLevelOrder(results: readonly Value[]): Value[] {
  const levels = new Map<Value, number>();
  const level = (value: Value): number =>
    remembered(levels, value, () => 1 + Math.max(0, ...value.operands.map(level)));
  results.forEach(level);
  return [...levels.keys()].sort((a, b) => level(a) - level(b));
}
