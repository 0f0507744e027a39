/** What samples are made from: seeded bytes, and the answers of the family's wasm module. */
import { createHash } from 'node:crypto';
import { OUTCOME, STATUS } from '../../native/abi/frame.ts';
import { decodeResponse, encodeRequest, type Item, type Output, operationIn, type Variant } from './request.ts';
import type { Slot } from './slots.ts';
import { wasmAnswer } from './wasm.ts';

export type Draw = (length: number) => Uint8Array;

export function seeded(seed: string): Draw {
  let draws = 0;
  return (outputLength) => createHash('shake256', { outputLength }).update(`${seed} ${draws++}`).digest();
}

export const ZEROS: Draw = (length) => new Uint8Array(length);
export const ONES: Draw = (length) => new Uint8Array(length).fill(0xff);

/** Secret fields come from `secret` and `secretPoint` alone, so two items can differ in those and in nothing else. */
export interface Source {
  readonly slot: Slot;
  readonly secret: Draw;
  /** For the logarithms of secret points. */
  readonly secretPoint: Draw;
  readonly open: Draw;
  /** Whether to set the item's flag bytes. */
  readonly prepared: boolean;
  readonly message: Item[string];
  readonly variant: Variant;
}

export interface Sample {
  item(source: Source): Item;
  /** A well-formed item whose terms cancel, which sends a variable-time sum to its fallback. */
  cancelling?(source: Source): Item;
  /** The method that all its items go through, if there is one. */
  method?(slot: Slot, flags: number): string | undefined;
  /** How many times each item goes through it, if not once. */
  passes?(flags: number): number;
  /** Where every subset of its flags would be too many, or their order matters. */
  readonly flagSets?: readonly number[];
}

const answers = new Map<string, Output>();

export function answerTo({ slot }: Pick<Source, 'slot'>, name: string, item: Item, variant?: Variant): Output {
  const { family } = slot;
  const request = encodeRequest(slot, name, [item], variant);
  const key = `${family.name} ${request.stream.bytes} ${request.bytes.toString('latin1')}`;
  if (!answers.has(key)) {
    const { outcome, response } = wasmAnswer(family, name, request);
    if (outcome !== OUTCOME.done) throw new Error(`${slot.name}: ${name} could not read a sample`);
    answers.set(key, decodeResponse(operationIn(family, name), response)[0]);
  }
  return answers.get(key) as Output;
}

export function ask(
  source: Pick<Source, 'slot'>,
  name: string,
  item: Item,
  variant?: Variant,
): Record<string, Uint8Array> {
  const { status, fields } = answerTo(source, name, item, variant);
  if (status !== STATUS.ok) throw new Error(`${source.slot.name}: ${name} refused a sample`);
  return fields;
}

/** The item's own variant, from a host that does not fail. */
export const soundVariant = ({ variant }: Source): Variant => ({
  ...variant,
  stream: { bytes: variant.stream?.bytes ?? 0, end: 0 },
});
