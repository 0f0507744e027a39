/** fast-check with one seed, so that every kernel and every run meets the same inputs. */
import fc from 'fast-check';

export const bytesOfLength = (length: number) => fc.uint8Array({ minLength: length, maxLength: length });

export const anyMessage = fc.uint8Array({ maxLength: 300, size: 'max' });

export function forAll<Values extends unknown[]>(
  arbitraries: { [I in keyof Values]: fc.Arbitrary<Values[I]> },
  check: (...values: Values) => void,
  numRuns = 30,
): void {
  fc.assert(
    fc.property(fc.tuple<Values>(...arbitraries), (values) => void check(...values)),
    { seed: 25519, numRuns },
  );
}
