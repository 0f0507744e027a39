/**
 * Which families each check takes. CURVELANES_CHECK=all, or a list of curve ids with commas, puts those through every
 * check and every case, and leaves the others out.
 */

import { bitsOf } from '../../native/abi/descriptor.ts';
import { families, familyOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';

const wanted = process.env.CURVELANES_CHECK;

const named = (ids: readonly string[]): readonly Family[] =>
  families.filter((family) => ids.some((id) => familyOf(id) === family));

/** For the checks on what is shipped, which need no build of their own. */
export const CHECKED: readonly Family[] = !wanted || wanted === 'all' ? families : named(wanted.split(','));

const byDefault = (...ids: string[]): readonly Family[] => (wanted ? CHECKED : named(ids));

/** These modules go through wasm2c and valgrind. That takes longer than every other check together, so CI samples. */
export const TRANSLATED =
  process.env.CURVELANES_WASM_SAMPLE === 'true'
    ? named(['x25519', 'x448', 'm254mont', 'ted127', 'p256', 'p384', 'secp256k1', 'sm2', 'generic192'])
    : CHECKED;

/** These get every variant of every call, where the others get the brief list. */
export const IN_DEPTH = byDefault('x25519', 'secp256k1');

/** These are compiled again by GCC. */
export const REBUILT = byDefault('x25519', 'secp256k1', 'p521');

/** These are compiled again for MemorySanitizer. */
export const MODELLED = byDefault('x25519', 'p256', 'secp256k1');

/** These have their traces and residue compared under qemu: each kind of scheme, and each shape of field. */
export const EMULATED = byDefault('x25519', 'x448', 'm254mont', 'ted127', 'p256', 'p521', 'secp256k1', 'generic192');

/** The control for wiping. All families wipe through one guard. */
export const UNWIPED = byDefault('secp256k1');

/** These are compiled again for AddressSanitizer, UBSan and the fuzzer. */
export const SANITIZED = byDefault('x25519', 'x448', 'm256mers', 'ted127', 'p256', 'secp256k1', 'sm2', 'generic192');

const bitsIn = (family: Family): number => (family.kind === 'edwards' ? bitsOf(family.edwards.p) : family.schemeBits);

const largestOfEachKind = (list: readonly Family[]): Family[] => [
  ...new Map(list.toSorted((a, b) => bitsIn(a) - bitsIn(b)).map((family) => [family.kind, family])).values(),
];

/** Memory grows with the field, so the largest of each kind gets the largest batches. So do the largest with maps. */
export const LARGEST = wanted
  ? CHECKED
  : [families, families.filter(({ allSets }) => allSets.includes('map'))].flatMap(largestOfEachKind);
