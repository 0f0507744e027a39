/** A valid item for each operation that every family has. */
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { bitsOf } from '../../native/abi/descriptor.ts';
import { FLAG, STREAMED } from '../../native/abi/frame.ts';
import { widestToReduce } from '../../native/abi/operations/scalar.ts';
import type { Item } from './request.ts';
import type { Slot } from './slots.ts';
import { ask, type Draw, type Sample, type Source, soundVariant, ZEROS } from './source.ts';

export const orderOf = ({ family, row }: Slot): bigint => (row ?? family.curves[0]).r;

/** Mod r, in the curve's byte order. */
export function scalarBytes({ slot }: Source, value: bigint): Uint8Array {
  const r = orderOf(slot);
  const bytes = numberToBytesBE(value % r, slot.row ? Math.ceil(bitsOf(r) / 8) : slot.family.scalarSize);
  return slot.row ? bytes : bytes.reverse();
}

/** Below r, which makes it a key of every kind too. */
export const scalar = (source: Source, draw: Draw): Uint8Array =>
  scalarBytes(source, bytesToNumberBE(draw(source.slot.family.size)));

export const point = (source: Source, draw: Draw): Uint8Array =>
  ask(source, 'pointsMultiply', { scalar: scalar(source, draw) }, { flags: FLAG.basePoint }).point;

function projective(source: Source, draw: Draw): Uint8Array {
  const left = point(source, draw);
  return ask(source, 'pointsAdd', { left, right: left }).point;
}

const twoScalars = (s: Source): Item => ({ left: scalar(s, s.secret), scalar: scalar(s, s.secret) });

export const secretMessage = ({ secret, message }: Source): Item[string] =>
  message === STREAMED ? message : secret(message.length);

export const multiply = () => 'multiply';
/** A custom curve has no tables. */
export const fixedBase = ({ descriptor }: Slot) => (descriptor ? 'multiply' : 'fixed_base');

export const GROUP_SAMPLES: Record<string, Sample> = {
  scalarsReduce: {
    item(s) {
      const wide = s.secret(widestToReduce(s.slot.family.scalarSize));
      return { wide, length: Uint8Array.of(s.prepared ? 1 : wide.length) };
    },
  },
  scalarsAdd: { item: twoScalars },
  scalarsMultiply: { item: twoScalars },
  scalarsInvert: { item: (s) => ({ scalar: scalar(s, s.secret) }) },
  scalarsEqual: { item: twoScalars },
  pointsAdd: {
    item: (s) => ({ left: projective(s, s.secret), right: point(s, s.secretPoint) }),
    method: ({ row }, flags) => (row && !(flags & FLAG.single) ? 'add' : undefined),
  },
  pointsMultiply: {
    item: (s) => ({ scalar: scalar(s, s.secret), point: point(s, s.secretPoint) }),
    method: (slot, flags) => (flags & FLAG.basePoint ? fixedBase(slot) : 'multiply'),
  },
  pointsSumVartime: {
    item: (s) => ({ scalar: scalar(s, s.open), point: point(s, s.open) }),
    cancelling: (s) => ({ scalar: scalar(s, ZEROS), point: point(s, s.open) }),
  },
  hashUpdate: {
    item: (s) => ({
      state: s.secret(336),
      absorbed: Uint8Array.of(45, 1, 0, 0, 1, 0, 0, 0),
      message: secretMessage(s),
    }),
  },
};

/** What `signed` gives, with its message hashed as far as the flag `digest` asks. */
export function withChallenge(source: Source, scheme: string, signed: (source: Source) => Item): Item {
  const { flags = 0 } = source.variant;
  if (!(flags & FLAG.digest) || flags & FLAG.prehash) return signed(source);
  const variant = { ...soundVariant(source), flags: flags & ~FLAG.digest };
  const item = signed({ ...source, variant });
  const { digest } = ask(source, 'hashUpdate', ask(source, `${scheme}Challenge`, item, variant), {
    hash: variant.hash,
  });
  return { ...item, message: source.slot.row ? digest.subarray(0, 32) : digest };
}
