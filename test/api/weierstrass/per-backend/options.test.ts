/** The arguments and options that only Weierstrass curves have. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { MOST_ITEMS } from '../../../../native/abi/frame.ts';
import { expectAnswers } from '../../../support/answers.ts';
import { hex, range, seeded, toBigEndian } from '../../../support/bytes.ts';
import { expectError } from '../../../support/errors.ts';
import { subjectsCalled } from '../../../support/weierstrass/subjects.ts';

afterEach(() => vi.unstubAllGlobals());

const refused = (action, words = '') => expectError(action, 'INVALID_ARGUMENT', words);

describe.each(subjectsCalled('secp256k1', 'custom, 192 bits, r of 193'))(
  '$id',
  ({ curve, reference, sample, samples }) => {
    const { secretKey, publicKey, peerKey, message, signature } = sample();
    const recovered = reference.sign(message, secretKey, { format: 'recovered' });
    const { sign, signEach, verify, verifyEach, recoverPublicKey, recoverEach, convertSignature, getSharedSecret } =
      curve;

    const WITH_OPTIONS = {
      sign: [(options) => sign(message, secretKey, options), (options) => signEach([], options)],
      verify: [(options) => verify(signature, message, publicKey, options), (options) => verifyEach([], options)],
      recover: [(options) => recoverPublicKey(recovered, message, options), (options) => recoverEach([], options)],
    };
    const BAD_EVERYWHERE = {
      prehash: [0, 'false', null],
      lowS: [1, 'true', null],
      hash: ['SHA_256', 'sha3-256', 'md5', '', 'constructor', 256, null, () => {}],
      format: ['DER', 'js', '', 'toString', 0, null],
      context: [new Uint8Array(1)],
      auxRand: [new Uint8Array(32)],
    };
    const BAD = {
      sign: { hash: ['sha1'], extraEntropy: [0, 1, null, 'random', ...[0, 31, 33, 64].map((n) => new Uint8Array(n))] },
      verify: { extraEntropy: [true] },
      recover: { extraEntropy: [true], format: ['compact', 'der'] },
    };

    test.each(Object.keys(BAD))('%s refuses each bad option by name, in an empty batch too', (name) => {
      for (const [option, values] of [...Object.entries(BAD_EVERYWHERE), ...Object.entries(BAD[name])]) {
        for (const value of values)
          for (const call of WITH_OPTIONS[name]) refused(() => call({ [option]: value }), option);
      }
    });

    test('an option that is undefined, or is the default, changes nothing', () => {
      const defaults = { prehash: true, hash: 'sha256', format: 'compact', lowS: true };
      const unset = { prehash: undefined, hash: undefined, format: undefined, lowS: undefined };
      for (const options of [defaults, unset]) {
        expect(hex(sign(message, secretKey, { ...options, extraEntropy: false }))).toBe(hex(signature));
        expect(verify(signature, message, publicKey, options)).toBe(true);
      }
      expect(hex(recoverPublicKey(recovered, message, unset))).toBe(hex(publicKey));
    });

    test('a digest of another length is refused, though it would read the same', () => {
      const digest = new Uint8Array(32);
      const options = { prehash: false, format: 'recovered' };
      const good = { ...sample(), message: digest, signature: reference.sign(digest, secretKey, options) };
      const items = (refusal, answer) => [
        ...[0, 1, 19, 21, 24, 31, 33, 63, 65, 66, 1 << 17].map((n) => ({
          ...good,
          message: new Uint8Array(n),
          answer: refusal,
        })),
        { ...good, answer },
      ];
      expectAnswers(curve, 'sign', items('INVALID_ARGUMENT', good.signature), options);
      expectAnswers(curve, 'verify', items(false, true), options);
      expectAnswers(curve, 'recover', items('INVALID_ARGUMENT', publicKey), options);
    });

    test("an item's extraEntropy wins over the batch's", () => {
      const shared = seeded('shared entropy', 32);
      for (const options of [undefined, { extraEntropy: shared }]) {
        const items = samples(9).map((item, i) => {
          const extraEntropy = [seeded(`entropy ${i}`, 32), undefined, false, new Uint8Array(32)][i % 4];
          const used = { extraEntropy: extraEntropy ?? options?.extraEntropy };
          return { ...item, extraEntropy, answer: reference.sign(item.message, item.secretKey, used) };
        });
        expectAnswers(curve, 'sign', items, options);
      }
      refused(() => signEach([{ message, secretKey, extraEntropy: 'random' }]), 'extraEntropy');
    });

    test("an item's extraEntropy of another length spoils that item alone", () => {
      const bad = [0, 31, 33, 64].map((length) => ({
        extraEntropy: new Uint8Array(length),
        answer: 'INVALID_ARGUMENT',
      }));
      expectAnswers(
        curve,
        'sign',
        [...bad, { answer: signature }].map((item) => ({ message, secretKey, ...item })),
      );
    });

    test('extraEntropy: true draws 32 fresh bytes for each signature', () => {
      const many = Array(MOST_ITEMS + 1).fill({ message, secretKey });
      const signatures = [
        ...range(2).map(() => sign(message, secretKey, { extraEntropy: true })),
        ...signEach(many, { extraEntropy: true }),
        ...signEach(Array(2).fill({ message, secretKey, extraEntropy: true })),
      ];
      expect(new Set([signature, ...signatures].map(hex)).size).toBe(signatures.length + 1);
      expect(verifyEach(signatures.map((each) => ({ signature: each, message, publicKey })))).not.toContain(false);

      vi.stubGlobal('crypto', { getRandomValues: (bytes: Uint8Array) => bytes.fill(0x5a) });
      // A named curve mixes in its order. hedging.test.ts has what a custom one adds.
      const order = toBigEndian(curve.params.r % (2n ** 255n - 19n), 32);
      const answer =
        curve.id === 'custom'
          ? sign(message, secretKey, { extraEntropy: true })
          : reference.sign(message, secretKey, { extraEntropy: order.map((byte) => byte ^ 0x5a) });
      expectAnswers(curve, 'sign', Array(2).fill({ message, secretKey, answer }), { extraEntropy: true });

      vi.stubGlobal('crypto', undefined);
      expectError(() => sign(message, secretKey, { extraEntropy: true }), 'NO_RANDOMNESS');
      expectError(() => signEach([{ message, secretKey, extraEntropy: true }]), 'NO_RANDOMNESS');
    });

    test.each(['prehash', 'hash', 'format', 'lowS'])('%s on an item is refused, not ignored', (name) => {
      const item = { message, secretKey, publicKey, signature: recovered, [name]: false };
      for (const call of [signEach, verifyEach, recoverEach]) refused(() => call([item]), `items[0].${name}`);
    });

    test('whether to compress is a boolean', () => {
      for (const value of ['false', null, {}, { compressed: false }]) {
        refused(() => curve.getPublicKey(secretKey, value));
        refused(() => curve.getPublicKey(secretKey, value, []));
        refused(() => getSharedSecret(secretKey, peerKey, value));
        refused(() => curve.Point.BASE.toBytes(value));
        refused(() => curve.getPublicKeyEach([], { compressed: value }), 'compressed');
      }
      const publicKeys = [...[secretKey, secretKey].map(curve.getPublicKey), curve.getPublicKey(secretKey, true)];
      expect(publicKeys.map(hex)).toEqual(Array(3).fill(hex(publicKey)));
    });

    test('convertSignature needs both formats, and cannot invent a recovery id', () => {
      const both = { from: 'compact', to: 'der' };
      for (const options of [undefined, 'der', {}, { from: 'compact' }, { to: 'der' }])
        refused(() => convertSignature(signature, options));
      for (const [name, value] of Object.entries({ from: 'raw', to: 'js', lowS: 1, hash: 'sha256' })) {
        refused(() => convertSignature(signature, { ...both, [name]: value }), name);
      }
      for (const from of ['compact', 'der']) {
        const given = reference.sign(message, secretKey, { format: from });
        refused(() => convertSignature(given, { from, to: 'recovered' }), 'recovered');
      }
    });

    test('convertSignature leaves its input alone, and gives a new array', () => {
      const high = reference.write(reference.mirror(reference.signatureOf(message, secretKey)), 'recovered');
      for (const given of [high, recovered]) {
        const copy = Buffer.from(given);
        const result = convertSignature(copy, { from: 'recovered', to: 'recovered', lowS: true });
        expect([hex(result), result.buffer.byteLength]).toEqual([hex(recovered), recovered.length]);
        result.fill(0);
        expect(hex(copy)).toBe(hex(given));
      }
    });

    test('recovery, conversion and getSharedSecret take only bytes', () => {
      for (const value of [undefined, null, hex(recovered), [...recovered], recovered.buffer]) {
        refused(() => recoverPublicKey(value, message), 'signature');
        refused(() => recoverPublicKey(recovered, value), 'message');
        refused(
          () =>
            recoverEach([
              { signature: recovered, message },
              { signature: value, message },
            ]),
          '[1]',
        );
        refused(() => convertSignature(value, { from: 'recovered', to: 'der' }), 'signature');
        refused(() => getSharedSecret(value, peerKey), 'secretKey');
        refused(() => getSharedSecret(secretKey, value), 'publicKey');
      }
    });
  },
);
