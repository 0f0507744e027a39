/** Puts our calls and each peer's behind one interface, for checking and timing. */
import { type Answer, repeated } from '../../inputs.ts';
import { type AsyncPeer, asPeer, type Judge, type Peer } from '../../peers/peer.ts';
import { batchesOf, type Entrant, type Mode, OURS, PEERS, type PeerId } from '../plan.ts';
import { Absence, loading } from './absence.ts';
import { pooled } from './pool.ts';
import type { Workload } from './workloads.ts';

export type Reply = Answer | ArrayBuffer;

/** Answers for the input at `index`, or in the other modes for them all. */
export type Call = (index: number) => Reply | Reply[] | Promise<Reply | Reply[]>;

export interface Contender<Item = never> extends Entrant {
  readonly isRight?: Judge;
  readonly isAsync?: boolean;
  prepare(inputs: readonly Item[]): Call | Promise<Call>;
}

export const ourContenders = <Item>({ ourCalls, isRight }: Workload<Item>, modes: readonly Mode[]): Contender<Item>[] =>
  modes.map((mode) => ({
    library: OURS,
    mode,
    isRight,
    prepare(inputs) {
      const calls = ourCalls(repeated(inputs, inputs.length * batchesOf(mode)));
      const call = mode === 'pool' ? calls.inPool && pooled(calls.inPool) : calls[mode];
      if (!call) throw new Absence('unsupported', 'This operation has only single calls.');
      return call;
    },
  }));

type Ways<Item> = Partial<Record<Mode, Contender<Item>['prepare']>>;

const waysOf = <Item>({ prepare, prepareBatch }: Peer<Item>): Ways<Item> => ({
  single(inputs) {
    const calls = inputs.map(prepare);
    return (index) => calls[index]();
  },
  batch: prepareBatch,
});

/** A batch is every call made before any is awaited, which lets the browser use other threads. */
const asyncWaysOf = <Item>({ prepareAsync }: AsyncPeer<Item>): Ways<Item> => ({
  async single(inputs) {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return (index) => calls[index]();
  },
  async batch(inputs) {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return () => Promise.all(calls.map((call) => call()));
  },
});

/** A peer's single calls take part in every mode, since a loop of them answers a batch. */
export async function peerContenders<Item>(
  library: PeerId,
  { name, libraries, isRight }: Workload<Item>,
  modes: readonly Mode[],
): Promise<Contender<Item>[]> {
  const load = libraries[library];
  const entry = load && (await loading(PEERS[library].name, load))[name];
  if (!entry) throw new Absence('unsupported');
  const peer = asPeer<Peer<Item> | AsyncPeer<Item>, Item>(entry);
  const isAsync = 'prepareAsync' in peer;
  const ways = isAsync ? asyncWaysOf(peer) : waysOf(peer);
  const wanted: Mode[] = modes.some((mode) => mode !== 'single') ? ['single', 'batch'] : ['single'];
  return wanted.flatMap((mode) => {
    const prepare = ways[mode];
    return prepare ? [{ library, mode, isAsync, isRight: peer.isRight ?? isRight, prepare }] : [];
  });
}
