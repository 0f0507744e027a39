/** Descriptors of custom curves that `curvelanes/custom` would never make. A kernel may refuse one or compute on it. */
import type { WeierstrassFamily } from '../../native/generator/family.ts';
import { descriptorBytes, type Slot } from '../native/slots.ts';
import { seeded } from '../native/source.ts';

/** The members of `curve` in native/engine/weierstrass/job.h. */
const NUMBERS = ['a', 'b', 'x', 'y', 'rootExponent', 'rootOfUnity'];
const WORDS = ['twoAdicity', 'cofactor', 'nonceCandidates'];

type Changes = Record<string, bigint>;

function changed({ family: { size }, descriptor }: Slot, changes: Changes): Uint8Array {
  const modulus = (name: string) => [
    [name, size] as const,
    [`${name}Cubed`, size] as const,
    [`${name}Bits`, 8] as const,
  ];
  const members = [
    ...['p', 'r'].flatMap(modulus),
    ...NUMBERS.map((name) => [name, size] as const),
    ...WORDS.map((name) => [name, 8] as const),
  ];
  const bytes = Uint8Array.from(descriptor as Uint8Array);
  let offset = 0;
  for (const [name, length] of members) {
    const words = Array.from({ length: length / 8 }, (_, i) => (changes[name] ?? 0n) >> BigInt(64 * i));
    if (name in changes) bytes.set(descriptorBytes(words), offset);
    offset += length;
  }
  if (offset !== bytes.length) throw new Error('the descriptor has changed its layout');
  return bytes;
}

const describe = (changes: Changes): string =>
  Object.entries(changes)
    .map(([name, value]) => `${name} = ${value.toString(16)}`)
    .join(', ');

const slotsWith = (slot: Slot, list: readonly Changes[]): Slot[] =>
  list.map((changes) => ({ ...slot, name: describe(changes), descriptor: changed(slot, changes) }));

const bitsIn = ({ family }: Slot): bigint => BigInt((family as WeierstrassFamily).schemeBits);

/** Each would let a loop or an index run wild, so it must be refused. */
export function unsoundCurves(slot: Slot): Slot[] {
  const bits = bitsIn(slot);
  const moduli = ['p', 'r'].flatMap((m): Changes[] => [
    { [m]: 0n, [`${m}Bits`]: 0n },
    { [m]: 63n, [`${m}Bits`]: 6n },
    { [m]: 1n << (bits - 1n), [`${m}Bits`]: bits },
    { [m]: 127n },
    ...[0n, 7n, bits + 1n, (1n << 32n) + bits, -1n].map((length) => ({ [`${m}Bits`]: length })),
  ]);
  const words = WORDS.flatMap((name) => [0n, bits + 1n, (1n << 32n) + 1n, -1n].map((value) => ({ [name]: value })));
  return slotsWith(slot, [...moduli, ...words, { cofactor: 9n }, { nonceCandidates: 9n }]);
}

/** Each passes the kernel's own check, and is no curve. */
export function absurdCurves(slot: Slot): Slot[] {
  const bits = bitsIn(slot);
  const [smallest, largest] = [
    { value: 65n, bits: 7n },
    { value: (1n << bits) - 1n, bits },
  ];
  const moduli = [smallest, largest].flatMap((p) =>
    [smallest, largest].map((r) => ({ p: p.value, pBits: p.bits, r: r.value, rBits: r.bits, twoAdicity: p.bits })),
  );
  const noise = BigInt(`0x${Buffer.from(seeded('descriptor')(slot.family.size)).toString('hex')}`);
  const filled = [0n, -1n, noise].flatMap((value) =>
    [NUMBERS, ['pCubed', 'rCubed']].map((names) => Object.fromEntries(names.map((name) => [name, value]))),
  );
  const extremes = { cofactor: 8n, nonceCandidates: 8n };
  return slotsWith(slot, [...moduli, ...moduli.map((each) => ({ ...each, ...extremes })), ...filled, extremes]);
}
