/** The best native code as contenders. Rust calls it on several inputs at a time, so it pays for no binding. */
import { rotating } from './calls.ts';
import type { Contest } from './contest.ts';
import type { Input } from './inputs.ts';
import { type Contender, measure } from './measure.ts';
import { buildLib25519, fetchCryptoMb, loadNativePeers, type NativePeer } from './peers/native.ts';
import { callName } from './rows.ts';
import { BATCH } from './targets.ts';

/** The inputs of one call from JavaScript, unless the peer has a call for a batch. */
const CHUNK = 8;

/** lib25519's primitives for each call: for one item, and for a batch. */
const PRIMITIVES: Readonly<Record<string, readonly string[]>> = {
  'x25519 getPublicKey': ['nG_merged25519'],
  'x25519 deriveSecret': ['nP_montgomery25519', 'nPbatch_montgomery25519'],
  'ed25519 sign': ['nG_merged25519'],
  'ed25519 verify': ['mGnP_ed25519'],
};
/** Every implementation runs a short heat, and this many go on to be timed beside us. */
const FINALISTS = 2;
const HEAT_ROUNDS = 4;

type Prepare = (inputs: readonly Input[]) => NativePeer | null;

/** Gives none if the peer lacks the call. */
function entered(contest: Contest, name: string, prepare: Prepare, items: number, count = BATCH): Contender[] {
  const chunks = Array.from({ length: count / items }, (_, i) => contest.inputs.slice(i * items, (i + 1) * items));
  const peers = chunks.flatMap((chunk) => prepare(chunk) ?? []);
  if (peers.length === 0) return [];
  const answers = peers.flatMap((peer, i) => {
    peer.run();
    return chunks[i].map((_, index) => peer.answer(index));
  });
  contest.check(name, contest.operation === 'verify' ? answers.map(([verdict]) => verdict === 1) : answers);
  return [{ name, items, run: rotating((i) => peers[i].run(), peers.length) }];
}

async function library(contest: Contest, name: string, items: number, path = name): Promise<Contender[]> {
  const { prepare } = await loadNativePeers();
  return entered(contest, name, (inputs) => prepare(path, contest.curve, contest.operation, inputs), items);
}

async function lib25519(contest: Contest, inBatch: boolean, withAvx512: boolean): Promise<Contender[]> {
  const primitive = PRIMITIVES[callName(contest)]?.[Number(inBatch)];
  if (!primitive || process.platform !== 'linux' || process.arch !== 'x64') return [];
  const [path, { lib25519Implementations, prepareLib25519 }] = [await buildLib25519(), await loadNativePeers()];
  const field = lib25519Implementations(path, primitive).flatMap((description, number) => {
    if (!withAvx512 && description.includes('avx512')) return [];
    // This batch is a loop over the library's own choice of ladder, and the ladders race by themselves.
    if (description.startsWith('ref ')) return [];
    const name = `lib25519 (${description.split(' ')[0]})`;
    const prepare: Prepare = (inputs) => prepareLib25519(path, primitive, number, contest.operation === 'sign', inputs);
    return entered(contest, name, prepare, CHUNK, CHUNK).map((heat) => ({ heat, name, prepare }));
  });
  const times = measure(
    field.map(({ heat }) => heat),
    HEAT_ROUNDS,
    undefined,
    { turn: 0, warmUp: 0 },
  );
  return field
    .map((entry, i) => ({ ...entry, time: times[i] }))
    .sort((a, b) => a.time - b.time)
    .slice(0, FINALISTS)
    .flatMap(({ name, prepare }) => entered(contest, name, prepare, inBatch ? BATCH : CHUNK));
}

/** Each gives the contenders of one part of the field, so that rows can share them. */
export const nativeParts = {
  async libraries(contest: Contest): Promise<Contender[]> {
    const contenders: Contender[] = [];
    for (const name of ['aws-lc', 'dalek', 'libsecp256k1']) contenders.push(...(await library(contest, name, CHUNK)));
    return contenders;
  },
  dalekBatch: (contest: Contest): Promise<Contender[]> => library(contest, 'dalek batch', BATCH),
  cryptoMb: async (contest: Contest): Promise<Contender[]> =>
    library(contest, 'crypto_mb', CHUNK, await fetchCryptoMb()),
  lib25519,
};
