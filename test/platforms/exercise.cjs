/** What a user's program does with each curve. It needs nothing but the language, so that it runs everywhere. */
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
const revived = (fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, typeof value === 'string' ? fromHex(value) : value]),
  );

async function exerciseOne([curve, { bytes, options, items, longLength }]) {
  const { secretKey, publicKey, peerKey, message, signature } = revived(bytes);
  const fixed = revived(options);
  const batch = (item) => Array.from({ length: items }, () => item);
  const forged = { signature, message: Uint8Array.of(1, ...message), publicKey };
  return {
    backend: curve.backend(),
    publicKey: hex(curve.getPublicKey(secretKey)),
    shared: hex(curve.deriveSecret(secretKey, peerKey)),
    signature: hex(curve.sign(message, secretKey, fixed)),
    longSignature: hex(curve.sign(new Uint8Array(longLength), secretKey, fixed)),
    verdicts: [curve.verify(signature, message, publicKey), curve.verify(signature, forged.message, publicKey)],
    sharedEach: curve.deriveSecretEach(batch({ secretKey, publicKey: peerKey })).map(hex),
    signatureEach: (await curve.signEachAsync(batch({ message, secretKey, ...fixed }))).map(hex),
    verdictEach: curve.verifyEach([...batch({ signature, message, publicKey }), forged]),
    newKeyIsGood: globalThis.crypto ? curve.utils.isValidPublicKey(curve.keygen().publicKey) : 'no randomness',
  };
}

/** Gives JSON: a result for each curve, or the first error. */
module.exports = (cases) =>
  Promise.all(cases.map(exerciseOne))
    .catch(({ code, message }) => ({ code, message }))
    .then(JSON.stringify);
