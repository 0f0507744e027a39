/** The addon, called from JavaScript, against the best native code, called from Rust. */
import type { WeierstrassCurve } from '../ts/types.ts';
import { type Calls, callsOf, rotating } from './calls.ts';
import type { Entry, Reading } from './figure.ts';
import { type Answer, hex, type Input, makeInputs } from './inputs.ts';
import { measure } from './measure.ts';
import { type Contestant, canRun, loadCurve } from './ours.ts';
import { fetchCryptoMb, loadNativePeers, type Prepare } from './peers/native.ts';
import { median, ratio } from './statistics.ts';
import { againstNative, BATCH, type OperationName, optionsFor } from './targets.ts';

type Operation = OperationName | 'recover';
type Mode = 'single' | 'batch';

/** Our calls on fresh inputs. For `recover`, each signature has its recovery id. */
export function contest(curve: Contestant, operation: Operation): Pick<Calls, Mode> & { inputs: Input[] } {
  const options = optionsFor(curve.id);
  const inputs = makeInputs(curve, { options });
  if (operation !== 'recover') return { inputs, ...callsOf(curve, { curve: curve.id, operation, options }, inputs) };
  const { sign, recoverPublicKey, recoverEach } = curve as unknown as WeierstrassCurve;
  const signed = inputs.map((input) => ({
    ...input,
    signature: sign(input.message, input.secretKey, { ...options, format: 'recovered' }),
  }));
  return {
    inputs: signed,
    single: (i) => recoverPublicKey(signed[i].signature, signed[i].message, options),
    batch: () => recoverEach(signed, options),
  };
}

let prepare: Prepare | undefined;

/** Against the fastest of `libraries`, which maps a name to what `prepare` takes. */
async function lead(
  curve: Contestant,
  operation: Operation,
  mode: Mode,
  libraries: Record<string, string>,
  rounds: number,
): Promise<Reading> {
  prepare ??= await loadNativePeers();
  const { inputs, single, batch } = contest(curve, operation);
  const expected = batch();
  const agrees = (answer: Uint8Array, own: Answer, { message, publicKey }: Input): boolean => {
    if (!(own instanceof Uint8Array)) return own === true && answer[0] === 1;
    const bytes = answer.subarray(0, own.length);
    return hex(bytes) === hex(own) || (operation === 'sign' && curve.verify(bytes, message, publicKey));
  };
  const peers = Object.entries(libraries).flatMap(([name, library]) => {
    const peer = prepare?.(library, curve.id, operation, inputs);
    if (!peer) return [];
    peer.run();
    if (!inputs.every((input, i) => agrees(peer.answer(i), expected[i], input)))
      throw new Error(`${name} disagrees on ${curve.id} ${operation}`);
    return [{ name, items: BATCH, run: () => peer.run() }];
  });
  const ours = mode === 'single' ? { items: 1, run: rotating(single, BATCH) } : { items: BATCH, run: batch };
  const [own, ...others] = measure([{ name: 'curvelanes', ...ours }, ...peers], rounds, () => {});
  const times = [own, ...others].map((each, i) => `${peers[i - 1]?.name ?? 'ours'} ${median(each).toFixed(1)} µs`);
  return { value: Math.min(...others.map((each) => ratio(each, own))), unit: '×', beside: times.join('; ') };
}

const SINGLY = Object.fromEntries(['aws-lc', 'dalek', 'libsecp256k1'].map((name) => [name, name]));

export function nativeFigures(backends: readonly string[], rounds: number): Entry[] {
  const { rows, least, leastMean, leastOnDalekBatch } = againstNative;
  return backends
    .filter((backend) => backend !== 'wasm')
    .flatMap((backend): Entry[] => {
      const leads: number[] = [];
      const singles = rows.map(
        ([id, operation]): Entry => [
          `rust: ${id} ${operation}, ${backend}`,
          async () => {
            const reading = await lead(loadCurve(id, backend), operation, 'single', SINGLY, rounds);
            leads.push(reading.value);
            return { ...reading, least };
          },
        ],
      );
      const mean = (): Reading => {
        if (leads.length < rows.length) throw new Error('The mean needs every row; use the filter rust');
        return {
          value: leads.reduce((product, value) => product * value) ** (1 / leads.length),
          unit: '×',
          least: leastMean,
        };
      };
      const inBatch = async (id: string, operation: Operation, libraries: Record<string, string>, goal: number) => ({
        ...(await lead(loadCurve(id, backend), operation, 'batch', libraries, rounds)),
        least: goal,
      });
      const withIfma = canRun('ifma') ? rows.filter(([id]) => id !== 'secp256k1' && id !== 'schnorr') : [];
      return [
        ...singles,
        [`rust: the geometric mean of those, ${backend}`, mean],
        [
          `rust: ed25519 verifyEach against dalek's batch, ${backend}`,
          () => inBatch('ed25519', 'verify', { dalek: 'dalek batch' }, leastOnDalekBatch),
        ],
        ...withIfma.map(
          ([id, operation]): Entry => [
            `rust: a batch of ${id} ${operation} against crypto_mb, ${backend}`,
            async () => inBatch(id, operation, { crypto_mb: await fetchCryptoMb() }, least),
          ],
        ),
      ];
    });
}
