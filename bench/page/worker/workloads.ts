/** The work of one case, whether it is on keys or on a group: its inputs, and who can answer them. */
import { curveLoaders, groupLoaders } from 'page:catalogue';
import { type Calls, callsOf, type GroupOperation, groupCallsOf } from '../../calls.ts';
import { type GroupInput, type Input, makeGroupInputs, makeInputs } from '../../inputs.ts';
import type { Contestant } from '../../ours.ts';
import { byVerifying, type Judge, signsRandomly } from '../../peers/peer.ts';
import { type OperationName, optionsFor, type Row } from '../../targets.ts';
import { GROUP_LIBRARIES, KEY_LIBRARIES, type Libraries } from './libraries.ts';
import { loading } from './loading.ts';
import { type Repeating, repeatingOf } from './repeating.ts';

export interface Workload<Item> {
  /** As the peers list it: 'p256 sign'. */
  readonly name: string;
  readonly inputs: readonly Item[];
  readonly libraries: Libraries<Item>;
  ourCalls(inputs: readonly Item[]): Partial<Calls>;
  /** Where a public key can repeat. */
  readonly repeating?: Repeating<Item>;
  /** Where our own answers are random. */
  readonly isRight?: Judge;
  /** Where the answers are signatures. */
  verifies?(signature: Uint8Array, input: Item): boolean;
  /** Where the answers are verdicts: changes an input so that it must be refused. */
  forge?(input: Item): Item;
}

/** A curve's operations follow one another, and share their inputs. */
let latest: { readonly id: string; readonly inputs: Input[] } | undefined;

const withOtherMessage = (input: Input): Input => ({ ...input, message: input.message.map((byte) => byte ^ 1) });

export function workloadOn(curve: Contestant, row: Row, inputs: readonly Input[]): Workload<Input> {
  const { operation, options } = row;
  const isRandomised = operation === 'sign' && signsRandomly(curve);
  return {
    name: `${row.curve} ${operation}`,
    inputs,
    libraries: KEY_LIBRARIES,
    ourCalls: (some) => callsOf(curve, row, some),
    repeating: repeatingOf(curve, row, inputs),
    isRight: isRandomised ? byVerifying : undefined,
    verifies: (signature, { message, publicKey }) => curve.verify(signature, message, publicKey, options),
    forge: operation === 'verify' ? withOtherMessage : undefined,
  };
}

export async function keyWorkload(id: string, operation: OperationName): Promise<Workload<Input>> {
  const curve = await loading(id, curveLoaders[id]);
  const options = optionsFor(id);
  if (latest?.id !== id) latest = { id, inputs: makeInputs(curve, { options }) };
  return workloadOn(curve, { curve: id, operation, options }, latest.inputs);
}

export async function groupWorkload(id: string, operation: GroupOperation): Promise<Workload<GroupInput>> {
  const group = await loading(id, groupLoaders[id]);
  return {
    name: `${id} ${operation}`,
    inputs: makeGroupInputs(group),
    libraries: GROUP_LIBRARIES,
    ourCalls: (inputs) => groupCallsOf(group, operation, inputs),
  };
}
