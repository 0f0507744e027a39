/** The calls of this library that are timed, under Node and on the page alike. */
import type { Answer, Input } from './inputs.ts';
import type { Contestant } from './ours.ts';
import type { Row } from './targets.ts';

export interface Calls {
  single(index: number): Answer;
  batch(): Answer[];
}

/** Keys are raw bytes, except that signing takes a prepared key. */
export function callsOf(curve: Contestant, { operation, options }: Row, inputs: readonly Input[]): Calls {
  switch (operation) {
    case 'getPublicKey': {
      const keys = inputs.map((input) => input.secretKey);
      return { single: (i) => curve.getPublicKey(keys[i]), batch: () => curve.getPublicKeyEach(keys) };
    }
    case 'deriveSecret': {
      const items = inputs.map(({ secretKey, peerKey }) => ({ secretKey, publicKey: peerKey }));
      return {
        single: (i) => curve.deriveSecret(items[i].secretKey, items[i].publicKey),
        batch: () => curve.deriveSecretEach(items),
      };
    }
    case 'sign': {
      const items = inputs.map(({ message, secretKey }) => ({ message, secretKey: curve.prepareSecretKey(secretKey) }));
      return {
        single: (i) => curve.sign(items[i].message, items[i].secretKey, options),
        batch: () => curve.signEach(items, options),
      };
    }
    case 'verify':
      return {
        single: (i) => curve.verify(inputs[i].signature, inputs[i].message, inputs[i].publicKey, options),
        batch: () => curve.verifyEach(inputs, options),
      };
  }
}

/** Inputs rotate, so that no branch predictor learns one. */
export function rotating<Result>(call: (index: number) => Result, count: number): () => Result {
  let index = 0;
  return () => call(index++ % count);
}
