/** What the sweep is made of: subjects, each with this library's side of its calls and its peers' sides. */
import { hex, type Input, makeInputs } from '../inputs.ts';
import type { Contestant } from '../ours.ts';
import { optionsFor } from '../targets.ts';

/** Each row rotates through this many inputs. */
export const INPUTS = 6;

/** A large input is a message of this many bytes, or a list of this many items. */
export const LARGE = { bytes: 64_000, items: 64 };

/** One library's way to make one call. */
export interface Way {
  /** Does the untimed preparation for one input, and gives the call to time. */
  prepare(index: number): (() => unknown) | Promise<() => unknown>;
  /** Turns an answer into the form that the others give. It is not timed. */
  read?(answer: unknown, index: number): unknown;
}

/** By the row's name: a public call such as `Scalar.add` or `Point#add`, and after a comma any detail of its input. */
export type Side = Readonly<Record<string, Way>>;

export type Calls<Operands> = Readonly<Record<string, (operands: Operands) => unknown>>;

/** These have native code, so wasm does not face them. */
export const NATIVE_PEERS = ['node:crypto', 'WebCrypto', 'sodium-native', 'secp256k1'];

/** Gives the exports of an entry point, such as `group/p256`, in one copy of this library. */
export type Library = (entry: string) => Record<string, unknown>;

/** An object of the public API. Listing its rows makes no inputs. */
export interface Subject {
  readonly name: string;
  /** Where it is exported, and under which name unless it is the whole entry point. */
  readonly entry: string;
  readonly member?: string;
  /** A row is left out if the object lacks its call, or if no peer has it. */
  ours(object: never, library: Library): Side;
  readonly peers: Readonly<Record<string, Side>>;
  /** For calls whose answers are random, and so cannot be compared. */
  readonly judges?: Readonly<Record<string, (answer: never, index: number) => boolean>>;
}

/** Remembers each input's operands. */
export function remembered<T>(make: (index: number) => T): (index: number) => T {
  const made: T[] = [];
  return (index) => {
    made[index] ??= make(index);
    return made[index];
  };
}

export function side<Operands>(make: (index: number) => Operands, calls: Calls<Operands>, read?: Way['read']): Side {
  const operandsOf = remembered(make);
  const wayOf = (call: Calls<Operands>[string]): Way => ({
    prepare(index) {
      const operands = operandsOf(index);
      return () => call(operands);
    },
    read,
  });
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, wayOf(call)]));
}

export const drawn = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(length));

export const longMessage = drawn(LARGE.bytes);

export function keysOn(curve: () => Contestant): (index: number) => Input {
  const inputs = remembered(() => makeInputs(curve(), { options: optionsFor(curve().id) }, INPUTS));
  return (index) => inputs(0)[index];
}

/** Equal answers have equal texts. A point or a signature counts as its bytes. */
export function textOf(answer: unknown): string {
  if (answer instanceof ArrayBuffer || answer instanceof Uint8Array) return hex(new Uint8Array(answer));
  if (typeof answer !== 'object' || answer === null) return String(answer);
  if ('toBytes' in answer) return textOf((answer as { toBytes(): Uint8Array }).toBytes());
  const members = Object.entries(answer).map(([name, value]) => `${name}: ${textOf(value)}`);
  return `{${members.sort().join(', ')}}`;
}

export const callOf = (row: string): string => row.split(',')[0];

/** A function has these whether or not it is a class, and these constants are instances of a class that is listed. */
const NOT_CALLS = ['length', 'name', 'prototype', 'constructor', 'arguments', 'caller', 'BASE', 'ZERO'];

/** Gives an object's members, and those that it inherits from classes of the library's or a peer's own. */
const descriptorsOf = (object: object | null): PropertyDescriptorMap =>
  object === null || object === Object.prototype || object === Function.prototype
    ? {}
    : { ...descriptorsOf(Object.getPrototypeOf(object)), ...Object.getOwnPropertyDescriptors(object) };

/** The names of all the functions, methods and getters that can be reached from an object, as rows name them. */
export function callsIn(object: object, prefix = ''): string[] {
  return Object.entries(descriptorsOf(object)).flatMap(([name, { value, get }]) => {
    if (NOT_CALLS.includes(name)) return [];
    const member: unknown = prefix.endsWith('#') ? value : Reflect.get(object, name);
    if (get && prefix.endsWith('#')) return [prefix + name];
    if (Object(member) !== member || ArrayBuffer.isView(member) || Array.isArray(member)) return [];
    const inner = callsIn(member as object, `${prefix}${name}.`);
    if (typeof member !== 'function') return inner;
    const methods = callsIn(member.prototype ?? {}, `${prefix}${name}#`);
    return [...(methods.length > 0 ? methods : [prefix + name]), ...inner];
  });
}
