/** What one call has worked out, so that it reads and checks a repeated part of a file once. */
import { CurveError } from '../core.ts';

export class Memory<Value extends object> {
  readonly #outcomes = new Map<unknown, Map<unknown, Value | CurveError>>();

  /** The value for this `part` of this `kind`, from `compute` the first time. Its error is remembered too. */
  of(kind: unknown, part: unknown, compute: () => Value): Value {
    let outcome = this.#outcomes.get(kind)?.get(part);
    if (!outcome) {
      try {
        outcome = compute();
      } catch (error) {
        if (!(error instanceof CurveError)) throw error;
        outcome = error;
      }
      this.#outcomes.set(kind, (this.#outcomes.get(kind) ?? new Map<unknown, Value | CurveError>()).set(part, outcome));
    }
    if (outcome instanceof CurveError) throw outcome;
    return outcome;
  }
}
