/** The three modes of RFC 9497, on any of its groups. */
import { badArgument, CurveError, checkBytes, mapIndexed, readItems, readList } from '../../core.ts';
import type { Bytes } from '../../types.ts';
import type { Element } from '../hashing/prime-group.ts';
import { type Keep, MOST_IN_TWO_BYTES, OprfContext, readInput, transcript, wipingAfter } from './context.ts';
import { checkProof, type Encoded, prove, type Statement } from './proof.ts';
import type { Oprf, Oprfs, Poprf, Proven, Voprf } from './types.ts';

const asItIs = (key: Uint8Array): Uint8Array => key;

const encoded = ({ group }: OprfContext, elements: Element[]): Encoded => ({
  elements,
  bytes: group.encodeEach(elements),
});

const multiples = (context: OprfContext, elements: Element[], k: Uint8Array): Encoded =>
  encoded(context, context.group.Point.multiplyEach(elements, new Array(elements.length).fill(k)));

/** Gives the outputs, from each item's input, blind and evaluated element. */
function unblind(context: OprfContext, keep: Keep, items: unknown[][], evaluated: Element[], ...info: Uint8Array[]) {
  const { Point, Scalar } = context.group;
  const read = ([input, blind]: unknown[]) => ({
    input: keep(readInput('input', input)),
    inverse: keep(Scalar.invert(context.readScalar('blind', blind, keep))),
  });
  const secrets = items.length === 1 ? items.map(read) : mapIndexed(items, 'items', read);
  const inverses = secrets.map(({ inverse }) => inverse);
  const unblinded = Point.multiplyEach(evaluated, inverses).map((element) => context.keepElement(element, keep));
  const bytes = context.group.encodeEach(unblinded).map(keep);
  return secrets.map(({ input }, i) => context.output(keep, input, ...info, bytes[i]));
}

export const oprf: Oprfs['oprf'] = (group) => {
  const context = new OprfContext(group, 0);
  return Object.freeze<Oprf>({
    ...context.keyCalls(asItIs),
    blind: context.blind,
    blindEvaluate: (secretKey, blinded) =>
      wipingAfter((keep) => {
        const key = context.readScalar('secretKey', secretKey, keep);
        return context.readElement('blinded', blinded).multiply(key).toBytes();
      }),
    blindEvaluateEach: (secretKey, blinded) =>
      wipingAfter((keep) => {
        const key = context.readScalar('secretKey', secretKey, keep);
        const list = readList('blinded', blinded).map((value, i) => checkBytes(`blinded[${i}]`, value));
        const elements = context.decodeEach(list);
        const valid = elements.filter((element) => element !== null);
        const answers = multiples(context, valid, key).bytes.values();
        return elements.map((element) => element && (answers.next().value as Bytes));
      }),
    finalize: (input, blind, evaluated) =>
      wipingAfter((keep) => unblind(context, keep, [[input, blind]], [context.readElement('evaluated', evaluated)])[0]),
  });
};

/** Reads the elements of one proof: the entries of the list `name`, or else a `member` of each. */
function readProven(context: OprfContext, name: string, values: unknown[], member = ''): Encoded {
  if (values.length === 0) throw badArgument(`${name} must not be empty: a proof needs an element`);
  if (values.length > MOST_IN_TWO_BYTES + 1)
    throw new CurveError('LIMIT_EXCEEDED', `${name} must have at most ${MOST_IN_TWO_BYTES + 1} entries; split it`);
  const elements = context.readElements(values, (i) => `${name}[${i}]${member}`);
  return encoded(context, elements);
}

type Arrange = (blinded: Encoded, evaluated: Encoded) => Statement;

/** Checks the proof before any blind is used. */
function finalizeProven(context: OprfContext, given: unknown, proof: unknown, arrange: Arrange, ...info: Uint8Array[]) {
  const items = readItems(given, ['input', 'blind', 'blinded', 'evaluated']);
  const column = (place: number): unknown[] => items.map((item) => item[place]);
  const blinded = readProven(context, 'items', column(2), '.blinded');
  const evaluated = readProven(context, 'items', column(3), '.evaluated');
  checkProof(context, arrange(blinded, evaluated), proof);
  return wipingAfter((keep) => unblind(context, keep, items, evaluated.elements, ...info));
}

const firstOf = ({ evaluated, proof }: Proven<Bytes[]>): Proven<Bytes> => ({ evaluated: evaluated[0], proof });

export const voprf: Oprfs['voprf'] = (group) => {
  const context = new OprfContext(group, 1);

  const blindEvaluateBatch: Voprf['blindEvaluateBatch'] = (secretKey, publicKey, blinded, rng) =>
    wipingAfter((keep) => {
      const key = context.readScalar('secretKey', secretKey, keep);
      const B = context.readElement('publicKey', publicKey);
      const C = readProven(context, 'blinded', readList('blinded', blinded));
      const D = multiples(context, C.elements, key);
      return { evaluated: D.bytes, proof: prove(context, key, { B, C, D }, rng, keep) };
    });

  const finalizeBatch: Voprf['finalizeBatch'] = (items, publicKey, proof) =>
    finalizeProven(context, items, proof, (C, D) => ({ B: context.readElement('publicKey', publicKey), C, D }));

  return Object.freeze<Voprf>({
    ...context.keyCalls(asItIs),
    blind: context.blind,
    blindEvaluateBatch,
    finalizeBatch,
    blindEvaluate: (secretKey, publicKey, blinded, rng) =>
      firstOf(blindEvaluateBatch(secretKey, publicKey, [blinded], rng)),
    finalize: (input, blind, evaluated, blinded, publicKey, proof) =>
      finalizeBatch([{ input, blind, evaluated, blinded }], publicKey, proof)[0],
  });
};

export const poprf: Oprfs['poprf'] = (group, givenInfo) => {
  const context = new OprfContext(group, 2);
  const { Point, Scalar } = context.group;
  const info = readInput('info', givenInfo);
  const tweak = context.hashToScalar(transcript('Info', info));
  const tweakPoint = Point.BASE.multiply(tweak);

  function tweaked(key: Uint8Array, keep: Keep): Uint8Array {
    const sum = keep(Scalar.add(key, tweak));
    if (!Scalar.isZero(sum)) return sum;
    throw new CurveError(
      'INVALID_SECRET_KEY',
      'secretKey cancels this info, so whoever chose it knows the key; replace the key',
    );
  }

  const blindEvaluateBatch: Poprf['blindEvaluateBatch'] = (secretKey, blinded, rng) =>
    wipingAfter((keep) => {
      const key = tweaked(context.readScalar('secretKey', secretKey, keep), keep);
      const D = readProven(context, 'blinded', readList('blinded', blinded));
      const C = multiples(context, D.elements, keep(Scalar.invert(key)));
      return { evaluated: C.bytes, proof: prove(context, key, { B: Point.BASE.multiply(key), C, D }, rng, keep) };
    });

  const finalizeBatch: Poprf['finalizeBatch'] = (items, proof, tweakedKey) =>
    finalizeProven(context, items, proof, (D, C) => ({ B: context.readElement('tweakedKey', tweakedKey), C, D }), info);

  return Object.freeze<Poprf>({
    ...context.keyCalls((key, keep) => keep(Scalar.invert(tweaked(key, keep))), info),
    blind(input, publicKey, rng) {
      const tweakedKey = tweakPoint.add(context.readElement('publicKey', publicKey));
      if (tweakedKey.is0())
        throw new CurveError(
          'INVALID_PUBLIC_KEY',
          'publicKey cancels this info, so its secret is known; get another key',
        );
      return { ...context.blind(input, rng), tweakedKey: tweakedKey.toBytes() };
    },
    blindEvaluateBatch,
    finalizeBatch,
    blindEvaluate: (secretKey, blinded, rng) => firstOf(blindEvaluateBatch(secretKey, [blinded], rng)),
    finalize: (input, blind, evaluated, blinded, proof, tweakedKey) =>
      finalizeBatch([{ input, blind, evaluated, blinded }], proof, tweakedKey)[0],
  });
};
