/** One curve on its family's module. */
import type { FamilyModule, OperationName } from '../runtime/module.ts';
import type { RequestOptions, Result, Row } from '../runtime/records.ts';
import type { Curve } from '../types.ts';

export interface Description<Params = Curve['params']> {
  readonly id: string;
  readonly status: Curve['status'];
  readonly params: Params;
}

/** Where a curve runs: its place in a Weierstrass family, and its descriptor if the family does not have it. */
export interface CurveSlot {
  readonly familyModule: FamilyModule;
  readonly curve?: number;
  readonly descriptor?: Uint8Array;
}

export class CurveContext {
  readonly id: string;
  readonly params: Curve['params'];
  readonly module: FamilyModule;

  /** Weierstrass curves alone are big-endian. */
  constructor(
    { id, params }: Description,
    readonly slot: CurveSlot,
    readonly form: Curve['form'],
    readonly fieldBytes: number,
    readonly scalarBytes: number,
  ) {
    this.id = id;
    this.params = params;
    this.module = slot.familyModule;
  }

  options(flags = 0, outputBytes?: number, hash?: number): RequestOptions {
    return { flags, context: this.slot.descriptor, curve: this.slot.curve, outputBytes, hash };
  }

  /** Runs one item whose arguments have been read. */
  run(name: OperationName, row: Row, options = this.options()): Result {
    return this.module.one(name, row, options);
  }
}
