/** Signs and verifies a message that is never whole in memory: it is hashed as it comes, and the kernel gets the digest. */
import {
  badArgument,
  Copies,
  checkAttached,
  checkBytes,
  checkLengths,
  inKernel,
  lengthOf,
  readerOf,
  readProgress,
  reporter,
  runLater,
  Snapshot,
  stoppedBy,
  whenStopped,
  withDigest,
} from '../core.ts';
import type { Hashing } from '../runtime/digest.ts';
import { inNode } from '../runtime/node-hash.ts';
import type { Progress } from '../runtime/progress.ts';
import type { Bytes, Curve } from '../types.ts';
import { addLater, claimAtOnce, gathering } from './chunks.ts';
import type { Reading } from './reading.ts';
import { open } from './source.ts';
import type { Streams } from './types.ts';

const EMPTY = /* @__PURE__ */ new Uint8Array(0);

/** Its failure would only hide the outcome, and a source that is stuck might never finish. */
async function release(reading: Reading, isEarly: boolean): Promise<void> {
  try {
    await reading.release(isEarly);
  } catch {}
}

/** Hashes the source to its end, unless the call is stopped or `onProgress` fails first: a source may never answer. */
function hashAll(reading: Reading, progress: Progress, hashing: Hashing): Promise<void> {
  let stopListening: (() => void) | undefined;
  let isOver = false;
  const hasFailed = (): boolean => isOver;

  async function read(fail: (error: unknown) => void): Promise<void> {
    const report = reporter(progress, fail);
    const canStop = progress.signal !== undefined || progress.pool !== undefined;
    let reports: Promise<void> | undefined;
    // A source may reuse its buffer, since the next chunk is asked for only when this one has been hashed.
    for (let total = 0; !isOver; ) {
      const { done, value } = await reading.next();
      if (done || isOver) break;
      const name = 'each chunk of source';
      const chunk = checkBytes(name, value);
      const length = lengthOf(chunk);
      if (length === 0) checkAttached(name, chunk);
      total += length;
      if (claimAtOnce(length)) hashing.add(chunk);
      else await addLater(hashing, chunk, hasFailed);
      const signal = canStop && stoppedBy(progress);
      if (signal) throw signal.reason;
      if (progress.onProgress && !isOver) reports = report(total);
    }
    // What was gathered is hashed in a turn too, since many streams may end at once.
    if (isOver) return;
    if (claimAtOnce(0)) hashing.add(EMPTY);
    else await addLater(hashing, EMPTY, hasFailed);
    await reports;
  }

  return new Promise<void>((resolve, reject) => {
    const fail = (error: unknown): void => {
      isOver = true;
      reject(error);
    };
    stopListening = whenStopped(progress, () => fail(stoppedBy(progress)?.reason));
    read(fail).then(resolve, fail);
  }).finally(() => stopListening?.());
}

/** `values` are the single call's arguments, with an empty message. */
async function run(curve: unknown, verb: 'sign' | 'verify', values: unknown[], source: unknown, given: unknown) {
  const reading = open(source);
  let copy: Snapshot | undefined;
  let hashing: Hashing | undefined;
  let isEarly = true;
  try {
    const read = readerOf(curve, verb);
    const [progress, options] = readProgress(given, true);
    const { signal, pool } = progress;
    if ((options as { prehash?: unknown } | undefined)?.prehash === false)
      throw badArgument(`options.prehash must not be false on a stream; give the digest to ${verb}`);

    const { module, work, plan, layout } = read(values, options, (work) => {
      const { module, name, digest } = work.procedure;
      const [plan, layout] = [digest?.(work.options), module.layout(name)];
      if (!plan)
        throw badArgument(
          'this scheme reads its message twice to sign, so it takes no stream; use ECDSA, or EdDSA with ph: true',
        );
      // A bad secret key is refused before anything is read.
      if (verb === 'sign') (curve as Curve).getPublicKey(values[1] as Uint8Array);
      if (!checkLengths(layout, work.rows[0])) copy = new Snapshot(layout, work.rows, new Copies());
      return { module, work, plan, layout };
    });
    if (signal?.aborted) throw signal.reason;

    // Without a copy, the signature or the public key has the wrong length, and no message would verify. The source is
    // read all the same, as for any other false verdict: cancelling it could close the connection that it comes by.
    const begun = copy ? plan : { ...plan, begin: undefined };
    const row = copy?.take() ?? [];
    const inPlace = !globalThis.WITHOUT_ADDON && inNode(module, begun);
    hashing = inPlace || gathering(inKernel(module, { layout, rows: [row], options: work.options }, begun));
    await hashAll(reading, progress, hashing);
    isEarly = false;
    if (!copy) return false;

    const rows = [withDigest(layout, row, hashing)];
    return await runLater({ ...work, rows, options: plan.options }, { signal, pool });
  } finally {
    hashing?.wipe();
    copy?.wipe();
    void release(reading, isEarly);
  }
}

export const signStream: Streams['signStream'] = (curve, source, secretKey, options) =>
  run(curve, 'sign', [EMPTY, secretKey], source, options) as Promise<Bytes>;

export const verifyStream: Streams['verifyStream'] = (curve, signature, source, publicKey, options) =>
  run(curve, 'verify', [signature, EMPTY, publicKey], source, options) as Promise<boolean>;
