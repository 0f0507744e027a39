/** A valid item for each operation of an Edwards curve and its Montgomery partner. */
import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import type { PairFamily } from '../../native/generator/curves.ts';
import { FLAG } from '../../ts/abi.ts';
import { type Item, operationIn } from './request.ts';
import { ask, type Draw, type Sample, type Source, soundVariant } from './source.ts';

type Form = 'edwards' | 'montgomery';

const widthOf = ({ site }: Source, name: string, field: string): number =>
  operationIn(site.family, name).input[field][1];

/** Below r, which makes it a key of every kind too. */
function scalar(source: Source, form: Form, draw: Draw): Uint8Array {
  const width = widthOf(source, `${form}Multiply`, 'scalar');
  return numberToBytesLE(bytesToNumberLE(draw(width)) % (source.site.family as PairFamily).edwards.r, width);
}

const secretKey = (source: Source, form: Form): Item => ({ secretKey: scalar(source, form, source.secret) });

const point = (source: Source, form: Form, draw: Draw): Uint8Array =>
  ask(source, `${form}Multiply`, { scalar: scalar(source, form, draw) }, { flags: FLAG.basePoint }).point;

function projective(source: Source, draw: Draw): Uint8Array {
  const left = point(source, 'edwards', draw);
  return ask(source, 'edwardsAdd', { left, right: left }).point;
}

const secretTerm = (source: Source, form: Form): Item => ({
  scalar: scalar(source, form, source.secret),
  point: point(source, form, source.secretPoint),
});

const rawPublicKey = (source: Source, form: Form, key = scalar(source, form, source.open)): Item =>
  ask(source, `${form}PublicKey`, { secretKey: key });

function publicKey(source: Source, form: Form, key?: Uint8Array): Item {
  const raw = rawPublicKey(source, form, key);
  return source.prepared ? { ...raw, ...ask(source, `${form}PreparePublic`, raw), prepared: Uint8Array.of(1) } : raw;
}

function signing(source: Source, form: Form): Item {
  const raw = secretKey(source, form);
  const key = source.prepared ? { ...ask(source, `${form}PrepareSecret`, raw), prepared: Uint8Array.of(1) } : raw;
  return { ...key, random: source.secret(64), message: source.message };
}

function signed(source: Source, form: Form): Item {
  const { open, message } = source;
  const key = scalar(source, form, open);
  const { signature } = ask(source, `${form}Sign`, { secretKey: key, message }, soundVariant(source));
  return { signature, ...publicKey(source, form, key), message };
}

const comb = () => 'comb';
const ladder = () => 'ladder';
const decompress = () => 'decompress';
const unlessBasePoint = (method: string) => (_: unknown, flags: number) => (flags & FLAG.basePoint ? 'comb' : method);

export const PAIR_SAMPLES: Record<string, Sample> = {
  edwardsPublicKey: { item: (s) => secretKey(s, 'edwards'), method: comb },
  edwardsPrepareSecret: { item: (s) => secretKey(s, 'edwards'), method: comb },
  edwardsPreparePublic: { item: (s) => rawPublicKey(s, 'edwards'), method: decompress },
  edwardsDerive: {
    item: (s) => ({ ...secretKey(s, 'edwards'), ...publicKey(s, 'edwards') }),
    method: ({ family }) => ((family as PairFamily).variant.derivesByLadder ? 'ladder' : 'window'),
  },
  edwardsSign: { item: (s) => signing(s, 'edwards'), method: comb },
  edwardsVerify: { item: (s) => signed(s, 'edwards'), keyTable: 'edwardsKeyTable' },
  edwardsKeyTable: { item: (s) => publicKey(s, 'edwards') },
  edwardsToMontgomery: { item: (s) => publicKey(s, 'edwards') },
  edwardsToMontgomerySecret: { item: (s) => secretKey(s, 'edwards') },
  edwardsDecode: { item: (s) => ({ encoded: rawPublicKey(s, 'edwards').publicKey }), method: decompress },
  edwardsCheckPoint: { item: (s) => ({ point: point(s, 'edwards', s.open) }) },
  edwardsAdd: { item: (s) => ({ left: projective(s, s.secret), right: point(s, 'edwards', s.secretPoint) }) },
  edwardsMultiply: { item: (s) => secretTerm(s, 'edwards'), method: unlessBasePoint('window') },
  edwardsSumVartime: { item: (s) => ({ scalar: scalar(s, 'edwards', s.open), point: point(s, 'edwards', s.open) }) },

  montgomeryPublicKey: { item: (s) => secretKey(s, 'montgomery'), method: comb },
  montgomeryPrepareSecret: { item: (s) => secretKey(s, 'montgomery'), method: comb },
  montgomeryPreparePublic: { item: (s) => rawPublicKey(s, 'montgomery') },
  montgomeryDerive: {
    item: (s) => ({ ...secretKey(s, 'montgomery'), ...rawPublicKey(s, 'montgomery') }),
    method: ladder,
  },
  montgomerySign: { item: (s) => signing(s, 'montgomery'), method: comb },
  montgomeryVerify: { item: (s) => signed(s, 'montgomery'), keyTable: 'montgomeryKeyTable' },
  montgomeryKeyTable: { item: (s) => rawPublicKey(s, 'montgomery') },
  montgomeryCheckPoint: { item: (s) => ({ point: point(s, 'montgomery', s.open) }), method: ladder },
  montgomeryMultiply: { item: (s) => secretTerm(s, 'montgomery'), method: unlessBasePoint('ladder') },
};
