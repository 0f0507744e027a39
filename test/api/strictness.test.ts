/** What another library would act on is refused, not ignored: a check can be loosened later, but never added. */
import { describe, expect, test } from 'vitest';
import { hex } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { representatives } from '../support/subjects.ts';

describe.each(representatives)('$id', ({ id, form, curve, sample }) => {
  const refused = (action, words) => expectError(action, 'INVALID_ARGUMENT', words);

  test('a seed, a format or a leniency in an extra argument', () => {
    const { secretKey, publicKey } = sample();
    refused(() => curve.keygen(secretKey), 'keygen');
    refused(() => curve.utils.randomSecretKey(secretKey), 'randomSecretKey');
    if (form !== 'weierstrass') refused(() => curve.getPublicKey(secretKey, false), 'getPublicKey');
    refused(() => curve.deriveSecret(secretKey, publicKey, {}), 'deriveSecret');
    refused(() => curve.Point.fromBytes(publicKey, true), 'fromBytes');
    refused(() => curve.utils.isValidPublicKey(publicKey, true), 'isValidPublicKey');
    expect([secretKey].map(curve.getPublicKey).filter(curve.utils.isValidPublicKey).map(hex)).toEqual([hex(publicKey)]);
  });

  const readOnItems = { montgomery: 'random', weierstrass: 'extraEntropy' }[form];

  test.each(['context', 'ph', 'extraEntropy', 'auxRand', 'random'].filter((name) => name !== readOnItems))(
    '%s on an item to sign',
    (name) => {
      const { message, secretKey } = sample();
      refused(() => curve.signEach([{ message, secretKey, [name]: new Uint8Array(64) }]), `items[0].${name}`);
    },
  );

  test('options that are hidden or inherited', () => {
    const { message, secretKey } = sample();
    refused(() => curve.sign(message, secretKey, Object.defineProperty({}, 'unknown', { value: 1 })), 'unknown');
    refused(() => curve.sign(message, secretKey, Object.create({ __proto__: null, ph: true })), 'plain object');
  });

  test('prepared keys cannot be forged', () => {
    const { secretKey, publicKey } = sample();
    for (const key of [curve.prepareSecretKey(secretKey), curve.preparePublicKey(publicKey)]) {
      refused(() => new key.constructor({}, id, { secretKey, publicKey }), 'private');
    }
  });
});
