const { bytes, each, edges, record, run } = require('./record.cjs');

const { signatures, largeU, smallU } = edges.ed25519;
const seeds = edges.ed25519.seeds.map(bytes);
const message = bytes('edce');

run(async () => {
  const curve = require(process.argv[2]);
  // A signature's top bit carries the sign of the Edwards key. The package clears it in its caller's array.
  function open({ signature, message, key, u }, top = 0) {
    const [signed, publicKey] = [bytes(signature + message), bytes(u)];
    signed[63] |= bytes(key)[31] & 128;
    publicKey[31] |= top;
    return [curve.openMessage(publicKey, signed), signed];
  }
  const verify = (seed) => curve.verify(curve.generateKeyPair(seed).public, message, curve.sign(seed, message));
  await each('secret key', seeds, curve.generateKeyPair);
  await each('secret sign', seeds, (key) => curve.sign(key, message));
  await each('secret sign, randomised', seeds, (key) => curve.signMessage(key, message, new Uint8Array(64).fill(5)));
  await each('secret sharedKey', seeds, (key) => curve.sharedKey(key, bytes(largeU[0])));
  await each('secret sharedKey, by u', largeU, (u) => curve.sharedKey(seeds[0], bytes(u)));
  await each('sharedKey of small order', smallU, (u) => curve.sharedKey(seeds[0], bytes(u)));
  await record('public valid', () => verify(seeds[0]));
  await each('public verify', seeds, verify);
  await each('verify', signatures, (signed) => open(signed));
  await record('open, with the top bit of u', () => open(signatures[0], 128));
  await each('open, by u', [...smallU, ...largeU], (u) => open({ ...signatures[0], u }));
  await each('open, by length', [0, 63, 64], (length) => curve.openMessage(seeds[0], new Uint8Array(length)));
  await each('wrong key', [seeds[0].subarray(1), [...seeds[0]], undefined], (key) => curve.sign(key, message));
});
