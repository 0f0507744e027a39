/** How to make a valid item for each operation. Keys, points and signatures come from the family's wasm module. */
import { createHash } from 'node:crypto';
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import type { Family } from '../../native/generator/curves.ts';
import type { Method } from '../../native/generator/engines.ts';
import { FLAG, type OperationName, OUTCOME, STATUS } from '../../ts/abi.ts';
import { decodeResponse, encodeRequest, type Item, operationIn, type Variant } from './request.ts';
import { type Instance, instantiate, modulePath } from './wasm.ts';

export type Draw = (length: number) => Uint8Array;

export function seeded(seed: string): Draw {
  let draws = 0;
  return (outputLength) => createHash('shake256', { outputLength }).update(`${seed} ${draws++}`).digest();
}

export const ZEROS: Draw = (length) => new Uint8Array(length);

/** Secret fields come from `secret` alone, so two items can differ in their secrets and in nothing else. */
export interface Source {
  readonly family: Family;
  readonly secret: Draw;
  readonly open: Draw;
  readonly prepared: boolean;
  readonly message: Item[string];
  readonly variant: Variant;
}

const instances = new Map<Family, Instance>();

function ask({ family }: Source, name: OperationName, item: Item, variant?: Variant): Record<string, Uint8Array> {
  const instance = instances.get(family) ?? instantiate(modulePath(family));
  instances.set(family, instance);
  const request = encodeRequest(family, name, [item], variant);
  const outcome = instance.call(request);
  const response = Buffer.from(instance.response.subarray(0, request.responseLength));
  const [{ status, fields }] = decodeResponse(operationIn(family, name), response);
  if (outcome !== OUTCOME.done || status !== STATUS.ok) throw new Error(`${name} refused a sample`);
  return fields;
}

type Form = 'edwards' | 'montgomery';

const secretKey = ({ family, secret }: Source): Item => ({ secretKey: secret(family.size) });

const scalar = ({ family: { size, edwards } }: Source, draw: Draw): Uint8Array =>
  numberToBytesLE(bytesToNumberLE(draw(size)) % edwards.r, size);

const point = (source: Source, form: Form, draw: Draw): Uint8Array =>
  ask(source, `${form}Multiply`, { scalar: scalar(source, draw) }, { flags: FLAG.basePoint }).point;

const term = (source: Source, form: Form, draw: Draw): Item => ({
  scalar: scalar(source, draw),
  point: point(source, form, draw),
});

const rawPublicKey = (source: Source, form: Form, key = source.open(source.family.size)): Item =>
  ask(source, `${form}PublicKey`, { secretKey: key });

function publicKey(source: Source, form: Form, key?: Uint8Array): Item {
  const raw = rawPublicKey(source, form, key);
  return source.prepared ? { ...raw, ...ask(source, `${form}PreparePublic`, raw), prepared: Uint8Array.of(1) } : raw;
}

function signing(source: Source, form: Form): Item {
  const raw = secretKey(source);
  const key = source.prepared ? { ...ask(source, `${form}PrepareSecret`, raw), prepared: Uint8Array.of(1) } : raw;
  return { ...key, random: source.secret(64), message: source.message };
}

function signed(source: Source, form: Form): Item {
  const { family, open, message, variant } = source;
  const key = open(family.size);
  const stream = { bytes: variant.stream?.bytes ?? 0, end: 0 };
  const { signature } = ask(source, `${form}Sign`, { secretKey: key, message }, { ...variant, stream });
  return { signature, ...publicKey(source, form, key), message };
}

export interface Sample {
  item(source: Source): Item;
  /** The method that all its items go through, if there is one. With the base point, that is the comb instead. */
  readonly method?: Method;
}

const SAMPLES: Record<OperationName, Sample> = {
  edwardsPublicKey: { item: secretKey, method: 'comb' },
  edwardsPrepareSecret: { item: secretKey, method: 'comb' },
  edwardsPreparePublic: { item: (s) => rawPublicKey(s, 'edwards'), method: 'decompress' },
  edwardsDerive: { item: (s) => ({ ...secretKey(s), ...publicKey(s, 'edwards') }), method: 'ladder' },
  edwardsSign: { item: (s) => signing(s, 'edwards'), method: 'comb' },
  edwardsVerify: { item: (s) => signed(s, 'edwards') },
  edwardsToMontgomery: { item: (s) => publicKey(s, 'edwards') },
  edwardsToMontgomerySecret: { item: secretKey },
  edwardsDecode: { item: (s) => ({ encoded: rawPublicKey(s, 'edwards').publicKey }), method: 'decompress' },
  edwardsCheckPoint: { item: (s) => ({ point: point(s, 'edwards', s.open) }) },
  edwardsAdd: { item: (s) => ({ left: point(s, 'edwards', s.secret), right: point(s, 'edwards', s.secret) }) },
  edwardsMultiply: { item: (s) => term(s, 'edwards', s.secret), method: 'window' },
  edwardsSumVartime: { item: (s) => term(s, 'edwards', s.open) },

  montgomeryPublicKey: { item: secretKey, method: 'comb' },
  montgomeryPrepareSecret: { item: secretKey, method: 'comb' },
  montgomeryPreparePublic: { item: (s) => rawPublicKey(s, 'montgomery') },
  montgomeryDerive: { item: (s) => ({ ...secretKey(s), ...rawPublicKey(s, 'montgomery') }), method: 'ladder' },
  montgomerySign: { item: (s) => signing(s, 'montgomery'), method: 'comb' },
  montgomeryVerify: { item: (s) => signed(s, 'montgomery') },
  montgomeryCheckPoint: { item: (s) => ({ point: point(s, 'montgomery', s.open) }), method: 'ladder' },
  montgomeryMultiply: { item: (s) => term(s, 'montgomery', s.secret), method: 'ladder' },
};

export function sampleOf(name: OperationName): Sample {
  if (!(name in SAMPLES)) throw new Error(`${name} would go unchecked; add a sample of it to test/native/samples.ts`);
  return SAMPLES[name];
}

export const methodOf = (name: OperationName, flags: number): Method | undefined =>
  flags & FLAG.basePoint ? 'comb' : sampleOf(name).method;

/** The first of these fields that an operation has is the one to spoil. Zero is a public key of small order. */
export const SPOILERS: Record<string, (value: Uint8Array) => Item> = {
  signature: (value) => ({ signature: value.map((byte, i) => byte ^ Number(i === value.length / 2)) }),
  publicKey: (value) => ({ publicKey: value.map(() => 0), prepared: Uint8Array.of(0) }),
  scalar: (value) => ({ scalar: value.map(() => 0xff) }),
};
