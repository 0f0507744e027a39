/** Each adapter beside noble's object, inputs for both, and their comparison. */
import { expect } from 'vitest';
import { NOBLE_EXPORTS, nobleEntry } from '../support/adapters.ts';
import { concat, seeded, toBytes } from '../support/bytes.ts';
import { quickly } from '../support/depth.ts';
import { nonEmpty } from '../support/suites.ts';
import { describeCall, outcomeOf } from './differential.ts';

export async function objectsIn(exported: Record<string, string[]>) {
  const loaded = Object.entries(exported).map(async ([file, names]) => {
    const [ours, theirs] = await Promise.all([
      import(nobleEntry(file)),
      import(['@noble/curves', `${file}.js`].join('/')),
    ]);
    return names.map((name) => ({ name, ours: ours[name], theirs: theirs[name] }));
  });
  return (await Promise.all(loaded)).flat();
}

const ONE_OF_EACH_KIND = ['ed25519', 'ed25519ctx', 'ed25519ph', 'x25519', 'p256', 'secp256k1', 'schnorr'];

export const everyObject = await objectsIn(NOBLE_EXPORTS);
export const objects = quickly(everyObject, ONE_OF_EACH_KIND, ({ name }) => name);
export const having = (member: string) => nonEmpty(objects.filter(({ theirs }) => member in theirs));

/** `call` gets each library's object, and then the inputs. */
export const comparing =
  ({ ours, theirs }) =>
  (call: (curve, ...inputs) => unknown, lists: unknown[][] = [[]]): void => {
    for (const inputs of nonEmpty(lists)) {
      const [actual, expected] = [ours, theirs].map((curve) => outcomeOf(() => call(curve, ...inputs)));
      const label = `${describeCall(String(call), inputs)}: ${actual.error ?? expected.error}`;
      if (!expected.error) {
        expect(actual, label).toEqual(expected);
        continue;
      }
      const wanted = [TypeError, RangeError, Error].find((type) => expected.error instanceof type);
      expect(actual.error, label).toBeInstanceOf(wanted);
      expect(actual.error.code, label).toMatch(/^INVALID_/);
    }
  };

export const message = seeded('message', 45);
const notBytes = [undefined, null, 'abcd', [1, 2], 5n];
export const messages = [message, new Uint8Array(0), ...notBytes];
export const resized = (bytes: Uint8Array) => [
  bytes.subarray(1),
  concat(bytes, Uint8Array.of(0)),
  new Uint8Array(0),
  ...notBytes,
];
export const booleans = [undefined, true, false, 1, null];
export const badOptions = [null, 'der', [], message];

export function samplesFor({ name, theirs }) {
  const [pair, peer] = ['own', 'peer'].map((label) => theirs.keygen(seeded(`${name} ${label}`, theirs.lengths.seed)));
  const filled = (bytes: Uint8Array) => [0, 255].map((byte) => bytes.map(() => byte));
  const around = (bytes: Uint8Array) => [bytes, Buffer.from(bytes), ...filled(bytes), ...resized(bytes)];
  return {
    ...pair,
    peer,
    secretKeys: around(pair.secretKey),
    publicKeys: [...around(pair.publicKey), peer.publicKey],
    around,
  };
}

/** Points of small order, and encodings that only ZIP 215 admits. */
export function edgeEncodings({ Point }): Uint8Array[] {
  const [p, size] = [Point.Fp.ORDER, Point.Fp.BYTES];
  const sign = 1n << BigInt(8 * size - 1);
  return [0n, 1n, 2n, 3n, p - 1n, p, p + 1n, p + 3n].flatMap((y) => [toBytes(y, size), toBytes(y + sign, size)]);
}
