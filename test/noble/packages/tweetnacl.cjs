const { bytes, each, edges, record, run } = require('./record.cjs');

const { signatures, largeU, smallU } = edges.ed25519;
const seeds = edges.ed25519.seeds.map(bytes);
const [seed] = seeds;
const message = bytes('edce');

run(async (nacl) => {
  const { lowlevel } = nacl;
  const verify = ({ signature, message, key }) => nacl.sign.detached.verify(...[message, signature, key].map(bytes));
  const { secretKey, publicKey } = nacl.sign.keyPair.fromSeed(seed);
  await each('secret signing key', seeds, nacl.sign.keyPair.fromSeed);
  await each('secret box key', seeds, nacl.box.keyPair.fromSecretKey);
  await each('secret sign', seeds, (key) => nacl.sign(message, nacl.sign.keyPair.fromSeed(key).secretKey));
  await each('secret sign, by length', [0, 300], (length) => nacl.sign.detached(Buffer.alloc(length, 7), secretKey));
  await record('secret sign, with another public half', () => nacl.sign(message, Uint8Array.of(...seed, ...seed)));
  await each('secret box.before', seeds, (key) => nacl.box.before(bytes(largeU[0]), key));
  await each('secret scalarMult', largeU, (u) => nacl.scalarMult(seed, bytes(u)));
  await each('scalarMult of small order', smallU, (u) => nacl.scalarMult(seed, bytes(u)));
  await record('public valid', () => verify(signatures[0]));
  await record('public open', () => nacl.sign.open(nacl.sign(message, secretKey), publicKey));
  await each('verify', signatures, verify);
  await each('open, by length', [0, 63, 64], (length) => nacl.sign.open(new Uint8Array(length), publicKey));
  await each('wrong key', [seed.subarray(1), [...seed], 'key', undefined], (key) => nacl.scalarMult(key, seed));

  // The low-level functions take arrays of any kind and length, and the same array twice.
  const shapes = [(a) => [...a], (a) => a.slice(1), (a) => Uint8Array.of(...a, 9), (a) => Uint16Array.from(a)];
  const calls = {
    crypto_scalarmult: () => [new Uint8Array(32), seed.slice(), bytes(largeU[0])],
    crypto_sign_keypair: () => [new Uint8Array(32), secretKey.slice(), true],
    crypto_sign_open: () => [new Uint8Array(66), nacl.sign(message, secretKey), 66, publicKey.slice()],
  };
  for (const [name, make] of Object.entries(calls)) {
    const call = (values) => [lowlevel[name](...values), values];
    for (const [at, value] of make().entries()) {
      if (typeof value !== 'object') continue;
      await each(`${name}, argument ${at}`, shapes, (shape) => call(make().with(at, shape(value))));
      await record(`${name}, into argument ${at}`, () => call(make().with(at, value).with(0, value)));
    }
  }
  await record('scalarbase', () => {
    const point = [0, 1, 2, 3].map(() => lowlevel.gf());
    lowlevel.scalarbase(point, seed);
    return point;
  });
});
