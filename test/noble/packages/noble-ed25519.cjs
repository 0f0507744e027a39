const points = require('./noble-points.cjs');
const { bytes, each, edges, record, run } = require('./record.cjs');

const { signatures, seeds, largeU, smallU } = edges.ed25519;

run(async (noble) => {
  const [getPublicKey, sign, verifies] = ['getPublicKey', 'sign', 'verify'].map(
    (name) => noble[`${name}Async`] ?? noble[name],
  );
  const verify = ({ signature, message, key }, ...more) => verifies(...[signature, message, key].map(bytes), ...more);
  await each('secret key', seeds, (seed) => getPublicKey(bytes(seed)));
  await each('secret sign', seeds, (seed) => sign(bytes('edce'), bytes(seed)));
  await record('public valid', () => verify(signatures[0]));
  await each('verify', signatures, (signed) => verify(signed));
  await each('verify strictly', signatures.slice(0, -64), (signed) => verify(signed, { zip215: false }));
  if (noble.curve25519) {
    await each('secret scalarMultBase', seeds.slice(0, 2), noble.curve25519.scalarMultBase);
    await record('a key that clamps above p', () => noble.curve25519.scalarMultBase('ff'.repeat(32)));
    await each('scalarMult', [...largeU, ...smallU], (u) => noble.curve25519.scalarMult(seeds[0], u));
  }
  await points(noble, edges.ed25519);
});
