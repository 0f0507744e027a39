/**
 * Reads options and lists. A caller's getters and proxies run here, once each, and never later: everything after
 * this works on values that are already in hand.
 */
import { badArgument, CurveError, wrongType } from '../errors.ts';

type Values<Key extends string> = { readonly [K in Key]?: unknown };

const NONE = /* @__PURE__ */ Object.create(null);

/** Accepts a literal of any realm, or what `readOptions` gave. Options inherited from elsewhere would be silently ignored. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || prototype === NONE || Object.hasOwn(prototype as object, 'isPrototypeOf');
}

/** With no `known`, any key passes. */
export function readOptions<Key extends string>(options: unknown, known?: readonly Key[]): Values<Key> {
  if (options === undefined) return NONE;
  if (!isPlainObject(options)) throw wrongType('options', 'a plain object', options);
  // It inherits nothing, and is still quick to read: V8 makes a dictionary of an object with no prototype.
  const values: { [K in Key]?: unknown } = Object.create(NONE);
  for (const key of Object.getOwnPropertyNames(options) as Key[]) {
    if (known && !known.includes(key)) {
      const allowed = known.length > 0 ? `use ${known.join(', ')}` : 'remove it';
      throw badArgument(`options has the unknown key ${JSON.stringify(key.slice(0, 24))}; ${allowed}`);
    }
    values[key] = options[key];
  }
  return values;
}

export function readBoolean(name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
  return value === true;
}

export function readChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
  usual?: Choice,
): Choice {
  const choice = (value === undefined ? usual : value) as Choice;
  if (choices.includes(choice)) return choice;
  throw badArgument(`${name} must be one of the strings ${choices.join(', ')}; pass one of them`);
}

/**
 * Refuses an argument that another library would act on, such as a seed for keygen, unless it asks for what happens
 * anyway. A number passes, since `map` and `filter` give an index.
 */
export function refuseExtra(call: string, value: unknown, harmless?: boolean): void {
  if (value === undefined || value === harmless || typeof value === 'number') return;
  throw badArgument(`${call} got an argument that it does not take; leave it out`);
}

/** Reads a `compressed` argument. `map` gives an index and its array there, which ask for nothing. */
export function wantsUncompressed(name: string, compressed: unknown, list?: unknown): boolean {
  const isIndex = typeof compressed === 'number' && Array.isArray(list);
  return !(compressed === undefined || isIndex || readBoolean(name, compressed));
}

/** Only this library holds it, so only keys and points that it has checked exist. */
export const PERMIT = {};

export function checkPermit(permit: unknown, instead: string): void {
  if (permit !== PERMIT) throw badArgument(`this constructor is private; use ${instead}`);
}

export function readList(name: string, list: unknown): unknown[] {
  if (!Array.isArray(list)) throw wrongType(name, 'an array', list);
  const values: unknown[] = [];
  for (let i = 0, length = list.length; i < length; i++) {
    const value: unknown = list[i];
    if (value === undefined) throw badArgument(`${name}[${i}] is missing; remove the gap`);
    values.push(value);
  }
  return values;
}

/** Items may carry properties of the caller's own, but no `settings` other than those in `keys`. */
export function readItems(items: unknown, keys: readonly string[], settings: readonly string[] = []): unknown[][] {
  return readList('items', items).map((item, i) => {
    if (typeof item !== 'object' || item === null)
      throw wrongType(`items[${i}]`, `an object with ${keys.join(', ')}`, item);
    const fields = item as Record<string, unknown>;
    for (const key in fields) {
      if (!keys.includes(key) && settings.includes(key) && fields[key] !== undefined)
        throw badArgument(`items[${i}].${key} is not read; remove it, or pass it in options if this call takes it`);
    }
    const values = new Array<unknown>(keys.length);
    for (let k = 0; k < keys.length; k++) values[k] = fields[keys[k]];
    return values;
  });
}

/** Reads lists that go together, such as points and their scalars. */
export function readLists(names: readonly string[], given: readonly unknown[]): unknown[][] {
  const lists = names.map((name, i) => readList(name, given[i]));
  const odd = lists.findIndex(({ length }) => length !== lists[0].length);
  if (odd < 0) return lists;
  const expected = `one entry for each of the ${lists[0].length} ${names[0]}`;
  throw badArgument(`${names[odd]} must have ${expected}, but has ${lists[odd].length}`);
}

export const naming = (error: unknown, name: string, index: number): unknown =>
  error instanceof CurveError ? new CurveError(error.code, `${name}[${index}]: ${error.message}`) : error;

/** Maps over a batch, naming the item in any error. */
export function mapIndexed<In, Out>(list: readonly In[], name: string, convert: (item: In) => Out): Out[] {
  return list.map((item, i) => {
    try {
      return convert(item);
    } catch (error) {
      throw naming(error, name, i);
    }
  });
}

/** Gives a function the name that a stack trace shows. */
export const withName = <F>(call: F, name: string): F => Object.defineProperty(call, 'name', { value: name });

/** Makes each method of a class refuse to run apart from its object. */
export function requireThis(prototype: object, noun: string, isInstance: (value: object) => boolean): void {
  for (const name of Object.getOwnPropertyNames(prototype)) {
    const method = Object.getOwnPropertyDescriptor(prototype, name)?.value;
    if (typeof method !== 'function' || name === 'constructor') continue;
    const checked = function (this: unknown, ...given: unknown[]): unknown {
      if (isInstance(Object(this))) return method.apply(this, given);
      throw badArgument(`${name} was called apart from its ${noun}; write ${noun}.${name}()`);
    };
    Object.defineProperty(prototype, name, { value: withName(checked, name) });
  }
}
