/** A curve's calls on bytes, as data, so that one test of argument handling covers them all. */
import { hex } from './bytes.ts';

/** Bytes as hex, and anything else as it is. */
export const shown = (result) => (result instanceof Uint8Array ? hex(result) : result);

/** For each: good arguments by name and in order, the reference's answer, and how to make the call. */
export function callsOf({ curve, sample }, index = 0) {
  const { secretKey, publicKey, peerKey, shared, message, signature, fixed } = sample(index);
  const { getPublicKey, deriveSecret, sign, verify, prepareSecretKey, preparePublicKey } = curve;
  const { getPublicKeyEach, deriveSecretEach, signEach, verifyEach } = curve;
  const twins = [
    [
      'getPublicKey',
      { secretKey },
      publicKey,
      (a) => getPublicKey(a.secretKey),
      (a) => getPublicKeyEach([a.secretKey]),
    ],
    [
      'deriveSecret',
      { secretKey, publicKey: peerKey },
      shared,
      (a) => deriveSecret(a.secretKey, a.publicKey),
      (a) => deriveSecretEach([a]),
    ],
    [
      'sign',
      { message, secretKey },
      signature,
      (a) => sign(a.message, a.secretKey, fixed),
      (a) => signEach([{ ...a, ...fixed }]),
    ],
    [
      'verify',
      { signature, message, publicKey },
      true,
      (a) => verify(a.signature, a.message, a.publicKey),
      (a) => verifyEach([a]),
    ],
  ];
  return [
    ...twins.flatMap(([name, given, answer, single, batch]) => [
      { name, given, answer, run: single },
      { name: `${name}Each`, given, answer, run: (a) => batch(a)[0] },
    ]),
    {
      name: 'prepareSecretKey',
      given: { secretKey },
      answer: secretKey,
      run: (a) => prepareSecretKey(a.secretKey).exportBytes(),
    },
    {
      name: 'preparePublicKey',
      given: { publicKey },
      answer: publicKey,
      run: (a) => preparePublicKey(a.publicKey).toBytes(),
    },
  ];
}

export const mapValues = (object: object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
