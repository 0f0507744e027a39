/** The work of the mode `repeated`: single calls that go round a few public keys. */
import type { Input } from '../../inputs.ts';
import type { Contestant } from '../../ours.ts';
import type { Peer } from '../../peers/peer.ts';
import { REPEATED, type Row } from '../../targets.ts';

export interface Repeating<Item> {
  readonly inputs: readonly Item[];
  keyOf(input: Item): Uint8Array;
  readonly withOurKey: NonNullable<Peer<Item>['withKey']>;
}

/** It is undefined for an operation that takes no public key. Every item keeps its own message, or its own secret key. */
export function repeatingOf(
  curve: Contestant,
  { operation, options }: Row,
  inputs: readonly Input[],
): Repeating<Input> | undefined {
  const ownerOf = (index: number): Input => inputs[index % REPEATED.keys];
  const prepared = (bytes: Uint8Array) => curve.preparePublicKey(bytes, { precompute: true });
  if (operation === 'deriveSecret')
    return {
      inputs: inputs.map((input, i) => ({ ...input, peerKey: ownerOf(i).peerKey })),
      keyOf: (input) => input.peerKey,
      withOurKey(bytes) {
        const key = prepared(bytes);
        return (input) => () => curve.deriveSecret(input.secretKey, key);
      },
    };
  if (operation !== 'verify') return undefined;
  return {
    inputs: inputs.map(({ message }, i) => ({
      ...ownerOf(i),
      message,
      signature: curve.sign(message, ownerOf(i).secretKey, options),
    })),
    keyOf: (input) => input.publicKey,
    withOurKey(bytes) {
      const key = prepared(bytes);
      return (input) => () => curve.verify(input.signature, input.message, key, options);
    },
  };
}

/** Gives a `prepare` that does the work on each public key only once. */
export function onceForEachKey<Item>(
  { keyOf }: Repeating<Item>,
  withKey: Repeating<Item>['withOurKey'],
): Peer<Item>['prepare'] {
  const byKey = new Map<Uint8Array, Peer<Item>['prepare']>();
  return (input) => {
    const key = keyOf(input);
    const prepare = byKey.get(key) ?? withKey(key);
    byKey.set(key, prepare);
    return prepare(input);
  };
}
