/** The work of one case, whether it is on keys or on a group: its inputs, and who can answer them. */
import { curveLoaders, groupLoaders } from 'page:catalogue';
import { type Calls, callsOf, type GroupOperation, groupCallsOf } from '../../calls.ts';
import { type GroupInput, type Input, makeGroupInputs, makeInputs } from '../../inputs.ts';
import { byVerifying, type Judge, signsRandomly } from '../../peers/peer.ts';
import { type OperationName, optionsFor } from '../../targets.ts';
import { loading } from './absence.ts';
import { GROUP_LIBRARIES, KEY_LIBRARIES, type Libraries } from './libraries.ts';

export interface Workload<Item> {
  /** As the peers list it: 'p256 sign'. */
  readonly name: string;
  readonly inputs: readonly Item[];
  readonly libraries: Libraries<Item>;
  ourCalls(inputs: readonly Item[]): Partial<Calls>;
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

export async function keyWorkload(id: string, operation: OperationName): Promise<Workload<Input>> {
  const curve = await loading(id, curveLoaders[id]);
  const options = optionsFor(id);
  if (latest?.id !== id) latest = { id, inputs: makeInputs(curve, { options }) };
  const isRandomised = operation === 'sign' && signsRandomly(curve);
  return {
    name: `${id} ${operation}`,
    inputs: latest.inputs,
    libraries: KEY_LIBRARIES,
    ourCalls: (inputs) => callsOf(curve, { curve: id, operation, options }, inputs),
    isRight: isRandomised ? byVerifying : undefined,
    verifies: (signature, { message, publicKey }) => curve.verify(signature, message, publicKey, options),
    forge: operation === 'verify' ? withOtherMessage : undefined,
  };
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
