const points = require('./noble-points.cjs');
const { bytes, each, edges, record, run } = require('./record.cjs');

const { signatures, scalars } = edges.secp256k1;
const hexOf = (value) => value.toString(16).padStart(64, '0');
const keys = scalars.map((k) => bytes(hexOf(k)));
const digest = bytes(signatures[0].digest);

run(async (noble) => {
  const { Signature, schnorr } = noble;
  const [isFirst, isThird] = [!noble.signAsync, Boolean(noble.hashes)];
  const options = isThird ? { prehash: false, lowS: false } : { lowS: false, ...(isFirst && { strict: false }) };
  const compact = ({ r, s }) => hexOf(r) + hexOf(s);
  const verify = (signed) =>
    noble.verify(
      isFirst ? new Signature(signed.r, signed.s) : bytes(compact(signed)),
      bytes(signed.digest),
      bytes(signed.key),
      options,
    );
  function recover(signed, bit) {
    if (isThird) return noble.recoverPublicKey(bytes(`0${bit}${compact(signed)}`), bytes(signed.digest), options);
    if (isFirst) return noble.recoverPublicKey(signed.digest, new Signature(signed.r, signed.s), bit);
    return new Signature(signed.r, signed.s, bit).recoverPublicKey(signed.digest);
  }
  await each('secret key', keys, (key) => noble.getPublicKey(key));
  await each('secret sign', keys, (key) => (noble.signAsync ?? noble.sign)(digest, key));
  await each('secret shared', keys, (key) => noble.getSharedSecret(key, bytes(signatures[0].key)));
  await record('public valid', () => verify(signatures[0]));
  await record('public recover', () => recover(signatures[0], 0));
  await each('verify', signatures, verify);
  for (const bit of [0, 1, 2]) await each(`recover ${bit}`, signatures, (signed) => recover(signed, bit));
  if (schnorr) {
    const [sign, verifies] = [schnorr.signAsync ?? schnorr.sign, schnorr.verifyAsync ?? schnorr.verify];
    await each('schnorr', keys, async (key) => {
      const [signature, publicKey] = [await sign(digest, key, digest), schnorr.getPublicKey(key)];
      return [signature, await verifies(signature, digest, publicKey), await verifies(signature, key, publicKey)];
    });
  }
  await points(noble, edges.secp256k1);
});
