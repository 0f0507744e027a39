/** The calls of this library that are timed, under Node and on the page alike. */
import type { Pool } from '../ts/pool/types.ts';
import type { RistrettoGroup, RistrettoPoint } from '../ts/scheme/ristretto/types.ts';
import { type Answer, DST, type GroupInput, type Input } from './inputs.ts';
import type { Contestant } from './ours.ts';
import type { Row } from './targets.ts';

export interface Calls {
  single(index: number): Answer;
  batch(): Answer[];
  inPool(pool: Pool): Promise<Answer[]>;
}

/** Keys are raw bytes, except that signing takes a prepared key. */
export function callsOf(curve: Contestant, { operation, options }: Row, inputs: readonly Input[]): Calls {
  switch (operation) {
    case 'getPublicKey': {
      const keys = inputs.map((input) => input.secretKey);
      return {
        single: (i) => curve.getPublicKey(keys[i]),
        batch: () => curve.getPublicKeyEach(keys),
        inPool: (pool) => curve.getPublicKeyEachAsync(keys, { pool }),
      };
    }
    case 'deriveSecret': {
      const items = inputs.map(({ secretKey, peerKey }) => ({ secretKey, publicKey: peerKey }));
      return {
        single: (i) => curve.deriveSecret(items[i].secretKey, items[i].publicKey),
        batch: () => curve.deriveSecretEach(items),
        inPool: (pool) => curve.deriveSecretEachAsync(items, { pool }),
      };
    }
    case 'sign': {
      const items = inputs.map(({ message, secretKey }) => ({ message, secretKey: curve.prepareSecretKey(secretKey) }));
      return {
        single: (i) => curve.sign(items[i].message, items[i].secretKey, options),
        batch: () => curve.signEach(items, options),
        inPool: (pool) => curve.signEachAsync(items, { ...options, pool }),
      };
    }
    case 'verify':
      return {
        single: (i) => curve.verify(inputs[i].signature, inputs[i].message, inputs[i].publicKey, options),
        batch: () => curve.verifyEach(inputs, options),
        inPool: (pool) => curve.verifyEachAsync(inputs, { ...options, pool }),
      };
  }
}

export const GROUP_OPERATIONS = ['hashToCurve', 'multiply', 'fromUniformBytes'] as const;
export type GroupOperation = (typeof GROUP_OPERATIONS)[number];

/** Points come and go as their encodings, as they do in libsodium. `fromUniformBytes` has no batch form. */
export function groupCallsOf(
  group: RistrettoGroup,
  operation: GroupOperation,
  inputs: readonly GroupInput[],
): Partial<Calls> {
  const { Point } = group;
  const encoded = (points: readonly RistrettoPoint[]): Uint8Array[] => points.map((point) => point.toBytes());
  switch (operation) {
    case 'hashToCurve': {
      const messages = inputs.map((input) => input.message);
      return {
        single: (i) => group.hashToCurve(messages[i], { dst: DST }).toBytes(),
        batch: () => encoded(group.hashToCurveEach(messages, { dst: DST })),
        inPool: (pool) => group.hashToCurveEachAsync(messages, { dst: DST, pool }).then(encoded),
      };
    }
    case 'multiply': {
      const scalars = inputs.map((input) => input.scalar);
      const decoded = (): RistrettoPoint[] => inputs.map((input) => Point.fromBytes(input.element));
      return {
        single: (i) => Point.fromBytes(inputs[i].element).multiply(scalars[i]).toBytes(),
        batch: () => encoded(Point.multiplyEach(decoded(), scalars)),
        inPool: (pool) => Point.multiplyEachAsync(decoded(), scalars, { pool }).then(encoded),
      };
    }
    case 'fromUniformBytes':
      return { single: (i) => Point.fromUniformBytes(inputs[i].uniform).toBytes() };
  }
}

/** Inputs rotate, so that no branch predictor learns one. */
export function rotating<Result>(call: (index: number) => Result, count: number): () => Result {
  let index = 0;
  return () => call(index++ % count);
}
