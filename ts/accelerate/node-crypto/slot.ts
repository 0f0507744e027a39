/** Keeps a value in a private field of another's object. A WeakMap with an entry for each call slows the collector. */

/** A class that extends this one puts its fields on the given object. */
class Given {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: That is the purpose of this class.
    return object;
  }
}

interface Slot<T> {
  has(object: unknown): boolean;
  get(object: unknown): T | undefined;
  set(object: object, value: T | undefined): void;
}

export const newSlot = <T>(): Slot<T> =>
  class Holder extends Given {
    #value: T | undefined;

    static has(object: unknown): object is Holder {
      return typeof object === 'object' && object !== null && #value in object;
    }

    static get(object: unknown): T | undefined {
      return Holder.has(object) ? object.#value : undefined;
    }

    static set(object: object, value: T | undefined): void {
      (#value in object ? object : new Holder(object)).#value = value;
    }
  };
