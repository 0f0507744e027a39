/** However an asynchronous batch ends, no array that the library made for it still holds a secret. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { seeded } from '../../support/bytes.ts';
import { holds, recordArrays } from '../../support/spies.ts';
import { subjects } from '../../support/subjects.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const reason = new Error('stop');
const ENDINGS = {
  finishes: () => {},
  'is aborted': (controller: AbortController) => controller.abort(reason),
  'fails in onProgress': () => {
    throw reason;
  },
};

describe.each(subjects.filter(({ id }) => ['x25519', 'ed25519', 'p256'].includes(id)))('$id', (subject) => {
  const { curve, familyModule, sample } = subject;
  const { secretKey, peerKey, shared } = sample();
  const [short, long] = [seeded('short', 32), seeded('long', REQUEST_BYTES + 1)];

  describe.each(Object.entries(ENDINGS))('a batch that %s', (ending, end) => {
    /** Each of `secrets` must be seen in some array at first, and in none but the results at the end. */
    async function expectWiped(name: string, items, secrets: Uint8Array[]): Promise<void> {
      const [controller, { buffer }, arrays] = [new AbortController(), familyModule.instance, recordArrays()];
      let seen: boolean[] | undefined;
      const onProgress = () => {
        seen ??= secrets.map((secret) => holds(arrays(), secret));
        end(controller);
      };
      const outcome = await curve[name](items, { signal: controller.signal, onProgress }).catch((error) => error);
      expect(outcome === reason).toBe(ending !== 'finishes');
      const results = new Set(outcome === reason ? [] : outcome);
      const left = [buffer, ...arrays().filter((array) => !results.has(array))];
      expect(seen).toEqual(secrets.map(() => true));
      expect(secrets.map((secret) => holds(left, secret))).toEqual(secrets.map(() => false));
    }

    test('keys and shared secrets', () =>
      expectWiped('deriveSecretEachAsync', Array(MOST_ITEMS + 1).fill({ secretKey, publicKey: peerKey }), [
        secretKey,
        shared,
      ]));

    test('keys and messages', () =>
      expectWiped(
        'signEachAsync',
        [long, ...Array(MOST_ITEMS).fill(short)].map((message) => ({ message, secretKey })),
        [secretKey, short, long.subarray(0, 32)],
      ));
  });

  test('a batch that is refused while it is being copied', async () => {
    const gone = new Uint8Array(8);
    structuredClone(gone.buffer, { transfer: [gone.buffer] });
    const items = [...Array(MOST_ITEMS).fill(short), long, gone].map((message) => ({ message, secretKey }));
    const arrays = recordArrays();
    await expect(curve.signEachAsync(items)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    expect(arrays().length).toBeGreaterThan(0);
    expect([secretKey, short, long].map((secret) => holds(arrays(), secret))).toEqual([false, false, false]);
  });
});
