import { expect } from 'vitest';
import { hex } from './bytes.ts';
import { frozenOn } from './vectors.ts';

/** Asserts that `scheme`, a curve or its reference, gives the frozen answers of docs/schemes.md. */
export function expectFrozenAnswers(scheme, { id, form }): void {
  const vector = frozenOn(id);
  const { secretKey, publicKey, message, context, random } = vector;
  expect(hex(scheme.getPublicKey(secretKey))).toBe(hex(publicKey));
  expect(hex(scheme.deriveSecret(secretKey, vector.peerKey))).toBe(hex(vector.shared));
  expect(hex(scheme.sign(message, secretKey, form === 'edwards' ? {} : { random }))).toBe(hex(vector.signature));
  expect(scheme.verify(vector.signature, message, publicKey)).toBe(true);
  if (form === 'edwards') {
    expect(hex(scheme.sign(message, secretKey, { ph: true, context }))).toBe(hex(vector.phSignature));
    expect(scheme.verify(vector.phSignature, message, publicKey, { ph: true, context })).toBe(true);
  } else {
    expect(hex(scheme.deriveSecret(secretKey, vector.twistKey))).toBe(hex(vector.twistShared));
  }
}
