/** A valid item for each operation of an Edwards curve and its Montgomery partner. */
import { FLAG } from '../../native/abi/frame.ts';
import { fixedBase, point, scalar, withChallenge } from './group-samples.ts';
import type { Item } from './request.ts';
import { ask, type Draw, type Sample, type Source, soundVariant } from './source.ts';

type Form = 'edwards' | 'montgomery';

const { prehash, context, digest, zip215, cofactorless, together, apart } = FLAG;

const SCHEME = { edwards: 'eddsa', montgomery: 'xeddsa' };

const keyOf = (source: Source, form: Form, draw: Draw): Uint8Array =>
  scalar(source, draw).subarray(0, form === 'edwards' ? undefined : source.slot.family.size);

const secretKey = (source: Source, form: Form): Item => ({ secretKey: keyOf(source, form, source.secret) });

const u = (source: Source, draw: Draw): Uint8Array =>
  ask(source, 'montgomeryMultiply', { scalar: scalar(source, draw) }, { flags: FLAG.basePoint }).point;

const rawPublicKey = (source: Source, form: Form, key = keyOf(source, form, source.open)): Item =>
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
  const key = keyOf(source, form, open);
  const { signature } = ask(source, `${SCHEME[form]}Sign`, { secretKey: key, message }, soundVariant(source));
  return { signature, ...publicKey(source, form, key), message };
}

const ladder = () => 'ladder';
const root = () => 'root';

export const EDWARDS_SAMPLES: Record<string, Sample> = {
  edwardsPublicKey: { item: (s) => secretKey(s, 'edwards'), method: fixedBase },
  edwardsPrepareSecret: { item: (s) => secretKey(s, 'edwards'), method: fixedBase },
  edwardsPreparePublic: { item: (s) => rawPublicKey(s, 'edwards'), method: root },
  edwardsDerive: {
    item: (s) => ({ ...secretKey(s, 'edwards'), ...publicKey(s, 'edwards') }),
    method: ({ family }) => (family.sets.includes('edwardsAsMontgomery') ? 'ladder' : 'multiply'),
  },
  eddsaSign: {
    item: (s) => signing(s, 'edwards'),
    method: fixedBase,
    flagSets: [0, prehash, context, prehash | digest, prehash | context],
  },
  eddsaVerify: {
    item: (s) => withChallenge(s, 'eddsa', (plain) => signed(plain, 'edwards')),
    flagSets: [
      0,
      prehash | together,
      context | apart,
      digest,
      prehash | digest,
      prehash | context | zip215,
      cofactorless,
    ],
  },
  eddsaChallenge: { item: (s) => signed(s, 'edwards') },
  edwardsKeyTable: { item: (s) => publicKey(s, 'edwards') },
  edwardsToMontgomery: { item: (s) => publicKey(s, 'edwards') },
  edwardsToMontgomerySecret: { item: (s) => secretKey(s, 'edwards') },
  edwardsDecode: { item: (s) => ({ bytes: rawPublicKey(s, 'edwards').publicKey }), method: root },
  edwardsCheckPoint: { item: (s) => ({ point: point(s, s.open) }) },

  montgomeryPublicKey: {
    item: (s) => secretKey(s, 'montgomery'),
    method: (slot, flags) => (flags & FLAG.statusOnly ? undefined : fixedBase(slot)),
  },
  montgomeryPrepareSecret: { item: (s) => secretKey(s, 'montgomery'), method: fixedBase },
  montgomeryPreparePublic: { item: (s) => rawPublicKey(s, 'montgomery') },
  montgomeryDerive: {
    item: (s) => ({ ...secretKey(s, 'montgomery'), ...rawPublicKey(s, 'montgomery') }),
    method: ladder,
  },
  xeddsaSign: { item: (s) => signing(s, 'montgomery'), method: fixedBase },
  xeddsaVerify: {
    item: (s) => withChallenge(s, 'xeddsa', (plain) => signed(plain, 'montgomery')),
  },
  xeddsaChallenge: { item: (s) => signed(s, 'montgomery') },
  montgomeryKeyTable: { item: (s) => rawPublicKey(s, 'montgomery') },
  montgomeryCheckPoint: { item: (s) => ({ bytes: u(s, s.open) }), method: ladder },
  montgomeryMultiply: {
    item: (s) => ({ scalar: scalar(s, s.secret), point: u(s, s.secretPoint) }),
    method: (_, flags) => (flags & FLAG.basePoint ? 'fixed_base' : 'ladder'),
  },
};
