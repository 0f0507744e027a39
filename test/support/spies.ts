/** Ways to watch an asynchronous call. A test that uses one restores mocks and globals afterwards. */
import { vi } from 'vitest';

/** Each call of the spy is one of the scheduler's requests; in wasm, a synchronous call counts too. */
export const spyOnRequests = ({ instance }) => vi.spyOn(instance, instance.executor ? 'start' : 'call');

/** From now on. Returns a function that lists the arrays made since, by `new` or by `slice`, or written by `set`. */
export function recordArrays(): () => Uint8Array[] {
  const made: Uint8Array[] = [];
  const construct = (type, given) => made[made.push(Reflect.construct(type, given)) - 1];
  const slice = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'slice');
  const set = vi.spyOn(Object.getPrototypeOf(Uint8Array.prototype), 'set');
  vi.stubGlobal('Uint8Array', new Proxy(Uint8Array, { construct }));
  return () => [...new Set([...made, ...slice.mock.results.map(({ value }) => value), ...set.mock.contexts])];
}

export const holds = (arrays: Uint8Array[], secret: Uint8Array): boolean =>
  arrays.some(({ buffer, byteOffset, length }) => Buffer.from(buffer, byteOffset, length).includes(secret));
