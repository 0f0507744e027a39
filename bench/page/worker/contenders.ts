/** Puts our calls and each peer's behind one interface, for checking and timing. */
import { callsOf } from '../../calls.ts';
import type { Answer, Input } from '../../inputs.ts';
import type { Contestant } from '../../ours.ts';
import { type AsyncPeer, asPeer, byVerifying, type Judge, type Peer } from '../../peers/peer.ts';
import type { Row } from '../../targets.ts';
import { type Entrant, type Mode, OURS, type PeerId } from '../plan.ts';
import { Absence, LIBRARIES } from './libraries.ts';

export type Reply = Answer | ArrayBuffer;

/** Answers for the input at `index`, or in batch mode for them all. */
export type Call = (index: number) => Reply | Reply[] | Promise<Reply | Reply[]>;

export interface Contender extends Entrant {
  readonly isRight?: Judge;
  readonly isAsync?: boolean;
  prepare(inputs: readonly Input[]): Call | Promise<Call>;
}

export function ourContenders(curve: Contestant, row: Row, modes: readonly Mode[]): Contender[] {
  const isRandomised = row.operation === 'sign' && (curve.form === 'montgomery' || row.curve === 'schnorr');
  return modes.map((mode) => ({
    library: OURS,
    mode,
    isRight: isRandomised ? byVerifying : undefined,
    prepare: (inputs) => callsOf(curve, row, inputs)[mode],
  }));
}

type Ways = Partial<Record<Mode, Contender['prepare']>>;

const waysOf = ({ prepare, prepareBatch }: Peer): Ways => ({
  single(inputs) {
    const calls = inputs.map(prepare);
    return (index) => calls[index]();
  },
  batch: prepareBatch,
});

/** A batch is every call made before any is awaited, which lets the browser use other threads. */
const asyncWaysOf = ({ prepareAsync }: AsyncPeer): Ways => ({
  async single(inputs) {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return (index) => calls[index]();
  },
  async batch(inputs) {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return () => Promise.all(calls.map((call) => call()));
  },
});

/** A peer's single calls take part in either mode, since a loop of them answers a batch. */
export async function peerContenders(library: PeerId, row: Row, modes: readonly Mode[]): Promise<Contender[]> {
  const entry = (await LIBRARIES[library]())[`${row.curve} ${row.operation}`];
  if (!entry) throw new Absence('unsupported');
  const peer = asPeer<Peer | AsyncPeer>(entry);
  const isAsync = 'prepareAsync' in peer;
  const ways = isAsync ? asyncWaysOf(peer) : waysOf(peer);
  return [...new Set<Mode>(['single', ...modes])].flatMap((mode) => {
    const prepare = ways[mode];
    return prepare ? [{ library, mode, isAsync, isRight: peer.isRight, prepare }] : [];
  });
}
