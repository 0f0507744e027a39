/** RFC 9497's three modes, which we, our adapter and noble spell alike. */
import type { OPRF } from '../../ts/compat/noble/types.ts';
import type { OprfGroup, Oprfs } from '../../ts/scheme/oprf/types.ts';
import { noble, referee } from './libraries.ts';
import { drawn, remembered, type Side, type Subject, side, textOf } from './subject.ts';

const [INFO, RANDOM] = [drawn(16), drawn(128)];

/** noble's batches take milliseconds an item. */
const BATCH = 4;

/** With one source of randomness, all answers are equal. */
const rng = (length: number): Uint8Array => RANDOM.slice(0, length);

const suitesOn = (group: OprfGroup, { oprf, voprf, poprf }: Oprfs): Omit<OPRF, 'name'> => ({
  oprf: oprf(group),
  voprf: voprf(group),
  poprf: (info) => poprf(group, info),
});

function refereeOn(id: string): Omit<OPRF, 'name'> {
  const [oprf, voprf, poprf] = ['oprf', 'voprf', 'poprf'].map((name) => referee<never>('oprf', name));
  return suitesOn(referee(`group/${id}`, id), { oprf, voprf, poprf });
}

/** One whole exchange in each mode, alone and in a batch. */
function exchangesOn(id: string) {
  const suites = refereeOn(id);
  const [input, seed] = [drawn(32), drawn(32)];
  const { secretKey, publicKey } = suites.oprf.generateKeyPair();
  const inputs = Array.from({ length: BATCH }, () => drawn(32));
  function exchange(mode: 'voprf' | 'poprf') {
    const [voprf, poprf] = [suites.voprf, suites.poprf(INFO)];
    const blinds = inputs.map((each) => (mode === 'voprf' ? voprf.blind(each) : poprf.blind(each, publicKey)));
    const blinded = blinds.map((each) => each.blinded);
    const answerTo = (list: Uint8Array[]) =>
      mode === 'voprf'
        ? voprf.blindEvaluateBatch(secretKey, publicKey, list)
        : poprf.blindEvaluateBatch(secretKey, list);
    const { evaluated, proof } = answerTo(blinded);
    const items = blinds.map((each, i) => ({ ...each, input: inputs[i], evaluated: evaluated[i] }));
    return { blinded, items, proof, item: items[0], itemProof: answerTo([blinded[0]]).proof };
  }
  const { blind, blinded } = suites.oprf.blind(input);
  const { tweakedKey } = suites.poprf(INFO).blind(input, publicKey);
  const evaluated = suites.oprf.blindEvaluate(secretKey, blinded);
  const [v, p] = [exchange('voprf'), exchange('poprf')];
  return { input, seed, secretKey, publicKey, blind, blinded, evaluated, tweakedKey, v, p };
}

type Exchanges = (index: number) => ReturnType<typeof exchangesOn>;

function modes(suites: Omit<OPRF, 'name'>, exchanges: Exchanges): Side {
  const { oprf, voprf } = suites;
  const poprf = suites.poprf(INFO);
  const keyRows = Object.entries({ oprf, voprf, poprf }).map(([mode, suite]) =>
    side(exchanges, {
      [`${mode}.generateKeyPair`]: () => suite.generateKeyPair(),
      [`${mode}.deriveKeyPair`]: ({ seed }) => suite.deriveKeyPair(seed, INFO),
      [`${mode}.evaluate`]: ({ secretKey, input }) => suite.evaluate(secretKey, input),
    }),
  );
  return {
    ...Object.assign({}, ...keyRows),
    ...side(exchanges, {
      'oprf.blind': ({ input }) => oprf.blind(input, rng),
      'oprf.blindEvaluate': ({ secretKey, blinded }) => oprf.blindEvaluate(secretKey, blinded),
      'oprf.finalize': ({ input, blind, evaluated }) => oprf.finalize(input, blind, evaluated),
      'voprf.blind': ({ input }) => voprf.blind(input, rng),
      'voprf.blindEvaluate': ({ secretKey, publicKey, v }) =>
        voprf.blindEvaluate(secretKey, publicKey, v.blinded[0], rng),
      'voprf.blindEvaluateBatch': ({ secretKey, publicKey, v }) =>
        voprf.blindEvaluateBatch(secretKey, publicKey, v.blinded, rng),
      'voprf.finalize': ({ publicKey, v: { item, itemProof } }) =>
        voprf.finalize(item.input, item.blind, item.evaluated, item.blinded, publicKey, itemProof),
      'voprf.finalizeBatch': ({ publicKey, v }) => voprf.finalizeBatch(v.items, publicKey, v.proof),
      'poprf.blind': ({ input, publicKey }) => poprf.blind(input, publicKey, rng),
      'poprf.blindEvaluate': ({ secretKey, p }) => poprf.blindEvaluate(secretKey, p.blinded[0], rng),
      'poprf.blindEvaluateBatch': ({ secretKey, p }) => poprf.blindEvaluateBatch(secretKey, p.blinded, rng),
      'poprf.finalize': ({ tweakedKey, p: { item, itemProof } }) =>
        poprf.finalize(item.input, item.blind, item.evaluated, item.blinded, itemProof, tweakedKey),
      'poprf.finalizeBatch': ({ tweakedKey, p }) => poprf.finalizeBatch(p.items, p.proof, tweakedKey),
    }),
  };
}

/** `file` is the adapter's, for the subject that is the adapter's object. */
function oprfSubject(id: string, file?: string): Subject {
  const exchanges = remembered(() => exchangesOn(id));
  const isPair = ({ secretKey, publicKey }: Record<string, Uint8Array>): boolean => {
    const { Point } = referee<{ Point: { BASE: { multiply(k: Uint8Array): object } } }>(`group/${id}`, id);
    return textOf(Point.BASE.multiply(secretKey)) === textOf(publicKey);
  };
  const shared = {
    peers: { noble: modes(noble[`${id}_oprf`] as OPRF, exchanges) },
    judges: Object.fromEntries(['oprf', 'voprf', 'poprf'].map((mode) => [`${mode}.generateKeyPair`, isPair])),
  };
  if (file) {
    const [entry, member] = [`compat/noble/${file}.js`, `${id}_oprf`];
    return { ...shared, name: `noble's ${member}`, entry, member, ours: (suites: OPRF) => modes(suites, exchanges) };
  }
  return {
    ...shared,
    name: id,
    entry: 'oprf',
    ours: (oprfs: Oprfs, library) => modes(suitesOn(library(`group/${id}`)[id] as OprfGroup, oprfs), exchanges),
  };
}

/** The other groups run the same code, and the group `protocols` times each one's `blindEvaluate`. */
export const oprfSubjects: readonly Subject[] = [oprfSubject('p256'), oprfSubject('ristretto255', 'ed25519')];
