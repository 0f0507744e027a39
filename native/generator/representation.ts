/** What every field says about its elements, whether it computes in limbs, in full words or in hand-written C. */

export class Representation {
  /** `offsets` has each limb's weight, as a bit position. An element x is stored as x·2^montgomeryBits. */
  constructor(
    readonly description: string,
    readonly offsets: readonly number[],
    readonly montgomeryBits = 0,
  ) {}

  /** Gives the words that the code reads at run time for this modulus. There are none if it has the modulus built in. */
  data(_modulus: bigint): bigint[] {
    return [];
  }

  get dataWords(): number {
    return this.data(3n).length;
  }
}
