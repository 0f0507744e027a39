/** What one call has worked out, so that it reads and checks a repeated part of a file once. */
export class Memory<Value extends object> {
  readonly #values = new Map<unknown, Map<unknown, Value>>();

  /** The value for this `part` of this `kind`, from `compute` the first time. */
  of(kind: unknown, part: unknown, compute: () => Value): Value {
    const known = this.#values.get(kind)?.get(part);
    if (known) return known;
    const value = compute();
    this.#values.set(kind, (this.#values.get(kind) ?? new Map<unknown, Value>()).set(part, value));
    return value;
  }
}
