/** Checks a call and its batch twin against one list of items. */
import { inspect } from 'node:util';
import { expect } from 'vitest';
import { shown } from './calls.ts';
import { UNHEDGED } from './samples.ts';

/** A known answer of ECDSA is that of RFC 6979, unless the test asks for entropy. */
const repeatable = (curve, options) => (curve.form === 'weierstrass' ? { ...UNHEDGED, ...options } : options);

const TWINS = {
  getPublicKey: {
    single: (curve, item, options) => curve.getPublicKey(item.secretKey, options?.compressed),
    batch: (curve, items, options) =>
      curve.getPublicKeyEach(
        items.map((item) => item.secretKey),
        options,
      ),
  },
  deriveSecret: {
    single: (curve, item) => curve.deriveSecret(item.secretKey, item.publicKey),
    batch: (curve, items) => curve.deriveSecretEach(items),
  },
  sign: {
    single: (curve, { message, secretKey, auxRand, extraEntropy }, options) =>
      curve.sign(
        message,
        secretKey,
        auxRand ?? repeatable(curve, extraEntropy === undefined ? options : { ...options, extraEntropy }),
      ),
    batch: (curve, items, options) => curve.signEach(items, repeatable(curve, options)),
  },
  verify: {
    single: (curve, item, options) => curve.verify(item.signature, item.message, item.publicKey, options),
    batch: (curve, items, options) => curve.verifyEach(items, options),
  },
  recover: {
    single: (curve, item, options) => curve.recoverPublicKey(item.signature, item.message, options),
    batch: (curve, items, options) => curve.recoverEach(items, options),
  },
};

/** What `action` returns, with bytes as hex, or the code of the CurveError that it throws. */
export function outcomeOf(action: () => unknown) {
  try {
    return shown(action());
  } catch (error) {
    if (error.name !== 'CurveError') throw error;
    return error.code;
  }
}

/** The items, each with one of its own fields as its answer. */
export const answering = (field: string, items) => items.map((item) => ({ ...item, answer: item[field] }));

/** The items, each with this verdict, and without what only signing reads. */
export const judged = (answer: boolean, items) =>
  items.map(({ name, signature, message, publicKey }) => ({ name, signature, message, publicKey, answer }));

const labelled = (items, answers) => answers.map((answer, i) => `${items[i]?.name ?? i}: ${shown(answer)}`);

/** An item's `answer` is bytes, a verdict, or the code that the single call throws, for which a batch has null. */
export function expectBatchAnswers(curve, call: keyof typeof TWINS, items, options?: object): void {
  const expected = items.map(({ answer }) => (typeof answer === 'string' ? null : answer));
  const answers = TWINS[call].batch(curve, items, options);
  expect(items.length).toBeGreaterThan(0);
  expect(labelled(items, answers), `${call}Each ${inspect(options)}`).toEqual(labelled(items, expected));
}

export function expectSingleAnswers(curve, call: keyof typeof TWINS, items, options?: object): void {
  const expected = items.map(({ answer }) => answer);
  const answers = items.map((item) => outcomeOf(() => TWINS[call].single(curve, item, options)));
  expect(items.length).toBeGreaterThan(0);
  expect(labelled(items, answers), `${call} ${inspect(options)}`).toEqual(labelled(items, expected));
}

export function expectAnswers(curve, call: keyof typeof TWINS, items, options?: object): void {
  expectSingleAnswers(curve, call, items, options);
  expectBatchAnswers(curve, call, items, options);
}
