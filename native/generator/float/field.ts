/**
 * 2^255 − 19 in floating point: Bernstein, "Curve25519", section 4, with his twelve limbs for 53-bit registers.
 * Limb i is a multiple of 2^offsetOf(i), and an element is the plain sum of its limbs.
 *
 * Engines mostly keep the order of statements, so the order here is one that needs almost no spills on x64.
 */
import { power, times } from '../integers.ts';
import { type Arithmetic, emit, LIMBS, type Place, type Routine, type Statement } from './program.ts';

const [BITS, C] = [255, 19];
export const PRIME: bigint = power(BITS) - BigInt(C);

export const offsetOf = (limb: number): number => Math.ceil((BITS * limb) / LIMBS);

/**
 * A frame starts with these, each in both lanes, because engines would build a vector constant anew at each use.
 * Bias i is 3·2^51 of limb i's units. Adding it rounds to a whole unit, and leaves their count in the low bits.
 */
export const CONSTANTS: readonly number[] = [
  ...times(LIMBS + 1, (limb) => 3 * Number(power(51 + offsetOf(limb)))),
  C / Number(power(BITS)),
];

const [FRAME, OUT, A, B] = [0, 1, 2, 3];
export const biasOf = (limb: number): Place => [FRAME, limb];
const FOLD: Place = [FRAME, LIMBS + 1];

/** Six sums, six limbs of one factor, a limb of the other and a product fit sixteen registers. */
const COLUMNS_AT_ONCE = 6;
/** Node 20 puts off arithmetic until a store needs it, and spills all that it loads meanwhile. */
const ROWS_BETWEEN_STORES = 4;
const CARRY_CHAINS = 4;

/**
 * A term is left·right in a column. One that `wraps` has passed 2^255; a column has those first, and folds them
 * together.
 */
interface Term {
  readonly column: number;
  readonly left: Place;
  readonly right: Place;
  readonly wraps: boolean;
  readonly doubled?: boolean;
}

const downFrom = (first: number): number[] => times(first + 1, (i) => first - i);

const MULTIPLY_ROWS: Term[][] = downFrom(LIMBS - 1).map((i) =>
  times(LIMBS, (column) => ({ column, left: [A, i], right: [B, (column - i + LIMBS) % LIMBS], wraps: i > column })),
);

/** In row t, columns 2m and 2m + 1 pair limb m − t with limbs m + t and m + t + 1. */
const SQUARE_ROWS: Term[][] = downFrom(LIMBS / 2).map((t) =>
  times(LIMBS, (column): Term => {
    const [low, high] = [((column >> 1) - t + LIMBS) % LIMBS, ((column + 1) >> 1) + t];
    return { column, left: [A, low], right: [A, high], wraps: column >> 1 < t, doubled: low !== high };
  }).filter(({ column }) => t < LIMBS / 2 || column % 2 === 0),
);

/** Builds a routine. Sums wait in the result's memory, so that may not be an operand's. */
class Product {
  readonly statements: Statement[] = [];
  /** These limbs of the result are in registers. */
  private limbs: Statement[] = [];

  private load = (place: Place): Statement => emit(this.statements, { op: 'load', place });
  private store = (i: number): Statement => emit(this.statements, { op: 'store', place: [OUT, i] }, this.limbs[i]);
  private compute = (op: Arithmetic, a: Statement, b: Statement): Statement => emit(this.statements, { op }, a, b);
  private folded = (value: Statement): Statement => this.compute('multiply', value, this.load(FOLD));

  /** Sums the columns from `first` on, and leaves them in memory too unless they are the lowest. */
  sumColumns(rows: readonly Term[][], first: number): void {
    const columns = times(COLUMNS_AT_ONCE, (i) => first + i);
    const isWrapped: boolean[] = [];
    let [lastRow, thisRow] = [new Map<string, Statement>(), new Map<string, Statement>()];
    const factor = (place: Place, doubled = false): Statement => {
      const key = `${place} ${doubled}`;
      const known = thisRow.get(key) ?? lastRow.get(key);
      const value = known ?? (doubled ? this.compute('add', factor(place), factor(place)) : this.load(place));
      thisRow.set(key, value);
      return value;
    };
    this.limbs = [];
    for (const [n, row] of rows.entries()) {
      for (const { column, left, right, wraps, doubled } of row.filter((term) => columns.includes(term.column))) {
        const sum = isWrapped[column] && !wraps ? this.folded(this.limbs[column]) : this.limbs[column];
        const term = this.compute('multiply', factor(left, doubled), factor(right));
        this.limbs[column] = sum ? this.compute('add', sum, term) : term;
        isWrapped[column] = wraps;
      }
      [lastRow, thisRow] = [thisRow, new Map()];
      if (n + 1 < rows.length ? (n + 1) % ROWS_BETWEEN_STORES === 0 : first > 0) columns.forEach(this.store);
    }
  }

  /** Carries the columns, plus operand B if `addsB`. The chains run side by side, each one limb into the next. */
  carry(addsB: boolean): void {
    const columns = this.limbs;
    const limb = (i: number): Statement => {
      if (this.limbs[i]) return this.limbs[i];
      const column = columns[i] ?? this.load([OUT, i]);
      return addsB ? this.compute('add', column, this.load([B, i])) : column;
    };
    this.limbs = [];
    const length = LIMBS / CARRY_CHAINS;
    for (let step = 0; step <= length; step++) {
      const places = times(CARRY_CHAINS, (chain) => (chain * length + step) % LIMBS);
      const highs = places.map((i) => {
        this.limbs[i] = limb(i);
        return this.compute('round', this.limbs[i], this.load(biasOf(i + 1)));
      });
      for (const [chain, i] of places.entries()) {
        const [next, high] = [(i + 1) % LIMBS, highs[chain]];
        this.limbs[next] = this.compute('add', limb(next), next > 0 ? high : this.folded(high));
        this.limbs[i] = this.compute('subtract', this.limbs[i], high);
        // A chain's first limb is stored again later. The early store keeps Node 20 from putting off the carry.
        this.store(i);
        if (step === length) this.store(next);
      }
    }
  }
}

function routine(name: string, rows: readonly Term[][], addsB = false): Routine {
  const product = new Product();
  for (let first = LIMBS - COLUMNS_AT_ONCE; first >= 0; first -= COLUMNS_AT_ONCE) product.sumColumns(rows, first);
  product.carry(addsB);
  return { name, statements: product.statements };
}

/** Gives the routines for a·b, a² and a² + b. Their pointers are the frame, the result and the operands. */
export const PRODUCTS = {
  multiply: routine('multiply', MULTIPLY_ROWS),
  square: routine('square', SQUARE_ROWS),
  squareAdd: routine('square_add', SQUARE_ROWS, true),
};
