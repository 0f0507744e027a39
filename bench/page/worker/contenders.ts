/** Puts our calls and each peer's behind one interface, for checking and timing. */
import { type Answer, repeated } from '../../inputs.ts';
import { type AsyncPeer, asPeer, type Judge, type Peer, type Prepare } from '../../peers/peer.ts';
import { RIVAL_MODES } from '../comparison.ts';
import { batchesOf, type Entrant, MODES, type Mode, OURS, PEERS, type PeerId } from '../plan.ts';
import { Absence } from './absence.ts';
import { loading } from './loading.ts';
import { pooled } from './pool.ts';
import { onceForEachKey } from './repeating.ts';
import type { Workload } from './workloads.ts';

export type Reply = Answer | ArrayBuffer;

/** Answers for the input at `index`, or in the other modes for them all. */
export type Call = (index: number) => Reply | Reply[] | Promise<Reply | Reply[]>;

export interface Contender<Item = never> extends Entrant {
  readonly isRight?: Judge;
  readonly isAsync?: boolean;
  prepare(inputs: readonly Item[]): Call | Promise<Call>;
}

/** `prepare` gives the call for one input. */
const oneByOne =
  <Item>(prepare: Prepare<Item>) =>
  (inputs: readonly Item[]): Call => {
    const calls = inputs.map(prepare);
    return (index) => calls[index]();
  };

function ourWay<Item>({ ourCalls, repeating }: Workload<Item>, mode: Mode): Contender<Item>['prepare'] {
  if (mode === 'repeated' && repeating) return oneByOne(onceForEachKey(repeating, repeating.withOurKey));
  return (inputs) => {
    if (mode === 'repeated') throw new Absence('unsupported', 'Only deriveSecret and verify take a key that repeats.');
    const calls = ourCalls(repeated(inputs, inputs.length * batchesOf(mode)));
    const call = mode === 'pool' ? calls.inPool && pooled(calls.inPool) : calls[mode];
    if (!call) throw new Absence('unsupported', 'This operation has only single calls.');
    return call;
  };
}

export const ourContenders = <Item>(workload: Workload<Item>, modes: readonly Mode[]): Contender<Item>[] =>
  modes.map((mode) => ({ library: OURS, mode, isRight: workload.isRight, prepare: ourWay(workload, mode) }));

type Ways<Item> = Partial<Record<Mode, Contender<Item>['prepare']>>;

/** A peer that can keep nothing of a key still answers the repeated keys, so that its answers are there to check ours. */
const waysOf = <Item>({ prepare, prepareBatch, withKey }: Peer<Item>, { repeating }: Workload<Item>): Ways<Item> => ({
  single: oneByOne(prepare),
  batch: prepareBatch,
  repeated: repeating && oneByOne(withKey ? onceForEachKey(repeating, withKey) : prepare),
});

/** A batch is every call made before any is awaited, which lets the browser use other threads. */
function asyncWaysOf<Item>({ prepareAsync }: AsyncPeer<Item>, { repeating }: Workload<Item>): Ways<Item> {
  const single = async (inputs: readonly Item[]): Promise<Call> => {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return (index) => calls[index]();
  };
  const batch = async (inputs: readonly Item[]): Promise<Call> => {
    const calls = await Promise.all(inputs.map(prepareAsync));
    return () => Promise.all(calls.map((call) => call()));
  };
  return { single, batch, repeated: repeating && single };
}

/** A peer takes part in each way of its own that does the work of one of `modes`. */
export async function peerContenders<Item>(
  library: PeerId,
  workload: Workload<Item>,
  modes: readonly Mode[],
): Promise<Contender<Item>[]> {
  const { name, libraries, isRight } = workload;
  const load = libraries[library];
  const entry = load && (await loading(PEERS[library].name, load))[name];
  if (!entry) throw new Absence('unsupported');
  const peer = asPeer<Peer<Item> | AsyncPeer<Item>, Item>(entry);
  const isAsync = 'prepareAsync' in peer;
  const ways = isAsync ? asyncWaysOf(peer, workload) : waysOf(peer, workload);
  const wanted = MODES.filter((mode) => modes.some((ours) => RIVAL_MODES[ours].includes(mode)));
  return wanted.flatMap((mode) => {
    const prepare = ways[mode];
    return prepare ? [{ library, mode, isAsync, isRight: peer.isRight ?? isRight, prepare }] : [];
  });
}
