/** How to make a valid item for each operation, and how to spoil one. */

import type { Operation } from '../../native/abi/frame.ts';
import { EDWARDS_SAMPLES } from './edwards-samples.ts';
import { GROUP_SAMPLES } from './group-samples.ts';
import { MAP_SAMPLES } from './map-samples.ts';
import type { Item } from './request.ts';
import type { Slot } from './slots.ts';
import type { Sample } from './source.ts';
import { WEIERSTRASS_SAMPLES } from './weierstrass-samples.ts';

const SAMPLES = { ...GROUP_SAMPLES, ...EDWARDS_SAMPLES, ...WEIERSTRASS_SAMPLES, ...MAP_SAMPLES };

export function sampleOf(name: string): Sample {
  if (!(name in SAMPLES)) throw new Error(`${name} would go unchecked; add a sample of it in test/native`);
  return SAMPLES[name];
}

/** Changes the second half, where the first would often be refused before any arithmetic. */
const changedSignature = (value: Uint8Array): Uint8Array => {
  const length = value.findLastIndex((byte) => byte !== 0) + 1;
  return value.map((byte, i) => byte ^ Number(i === Math.floor(0.75 * length)));
};

type Spoiler = readonly [field: string, spoil: (value: Uint8Array) => Item];

const zeros = (value: Uint8Array): Uint8Array => value.map(() => 0);

/**
 * Zero is a public key of small order, or has no prefix. Any signature in range recovers some key, so that one is zero.
 * No odd number encodes an element of RFC 9496.
 */
export function spoilerOf({ row }: Slot, name: string, { input }: Operation): Spoiler | undefined {
  if (/(Challenge|KeyTable)$/.test(name)) return undefined;
  if (name === 'ristrettoDecode') return ['bytes', (value) => ({ bytes: value.with(0, value[0] | 1) })];
  const spoilers: Spoiler[] = [
    ['signature', (value) => ({ signature: name === 'ecdsaRecover' ? zeros(value) : changedSignature(value) })],
    ['publicKey', (value) => ({ publicKey: zeros(value), prepared: Uint8Array.of(0) })],
    ['scalar', (value) => ({ scalar: value.map(() => 0xff) })],
  ];
  if (row) spoilers.push(['secretKey', (value) => ({ secretKey: value.map(() => 0xff) })]);
  return spoilers.find(([field]) => field in input);
}
