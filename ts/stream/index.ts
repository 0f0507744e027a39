/** Signs and verifies a message that is never whole in memory: it is hashed as it comes, and the kernel gets the digest. */
import {
  Copies,
  CurveError,
  checkLengths,
  digestRow,
  readers,
  readProgress,
  runLater,
  Snapshot,
  wrongType,
} from '../core.ts';
import type { Curve } from '../types.ts';
import { chunksOf, open, type Reading } from './source.ts';
import type { Streams } from './types.ts';

const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/** Its failure would only hide the outcome, and a source that is stuck might never finish. */
async function release(reading: Reading, isEarly: boolean): Promise<void> {
  try {
    await reading.release(isEarly);
  } catch {}
}

/** `values` are the single call's arguments, with an empty message. `check` may refuse them before anything is read. */
async function run(
  curve: unknown,
  verb: 'sign' | 'verify',
  values: unknown[],
  source: unknown,
  given: unknown,
  check?: () => unknown,
) {
  const reading = open(source);
  let copy: Snapshot | undefined;
  let isEarly = true;
  try {
    const read = readers.get((curve as Curve | undefined)?.[verb] as object);
    if (!read)
      throw wrongType('curve', 'a curve, schnorr or sm2dsa', curve, 'import it from the same copy of this library');
    const [{ signal, pool, onProgress }, options] = readProgress(given, true);
    if ((options as { prehash?: unknown } | undefined)?.prehash === false)
      throw new CurveError(
        'INVALID_ARGUMENT',
        `options.prehash must not be false on a stream; give the digest to ${verb}`,
      );

    const { module, work, plan, layout } = read(values, options, (module, work) => {
      const [plan, layout] = [work.digest?.(), module.layout(work.name)];
      if (!plan) {
        const instead = 'use ECDSA, or EdDSA with ph: true';
        throw new CurveError(
          'INVALID_ARGUMENT',
          `this scheme reads its message twice to sign, so it takes no stream; ${instead}`,
        );
      }
      check?.();
      if (!checkLengths(layout, work.rows[0])) copy = new Snapshot(layout, work.rows, new Copies());
      return { module, work, plan, layout };
    });
    if (signal?.aborted) throw signal.reason;
    // Only a signature or a public key can have the wrong length here, and then no message would verify.
    if (!copy) return false;

    const chunks = chunksOf(reading, signal, onProgress as (bytesRead: number) => void);
    const row = await digestRow(
      module,
      layout,
      work.options,
      plan,
      copy.take(),
      chunks,
      () => signal?.aborted === true,
    );
    isEarly = false;
    const rows = [[...row, work.rows[0][row.length]]];
    const hashed = { ...work, rows, options: plan.options };
    return (await new Promise<unknown[]>((...ending) => runLater(module, hashed, { signal, pool }, ...ending)))[0];
  } finally {
    copy?.wipe();
    void release(reading, isEarly);
  }
}

export const signStream: Streams['signStream'] = (curve, source, secretKey, options) =>
  run(curve, 'sign', [EMPTY, secretKey], source, options, () => curve.getPublicKey(secretKey)) as Promise<Uint8Array>;

export const verifyStream: Streams['verifyStream'] = (curve, signature, source, publicKey, options) =>
  run(curve, 'verify', [signature, EMPTY, publicKey], source, options) as Promise<boolean>;
