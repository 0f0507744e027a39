/** Prints which of noble's functions V8 sees each operation run, as files and offsets. Argument: the folder of its modules. */
const { Session } = require('node:inspector');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');

const session = new Session();
session.connect();
function post(method, parameters) {
  let answer;
  session.post(`Profiler.${method}`, parameters, (_, result) => {
    answer = result;
  });
  return answer;
}
post('enable');
post('startPreciseCoverage', { callCount: true });

const folder = process.argv[2];
const prefix = `${pathToFileURL(folder)}/`;
const load = (name) => import(prefix + name);

function runBy(operation) {
  post('takePreciseCoverage');
  operation();
  return post('takePreciseCoverage')
    .result.filter(({ url }) => url.startsWith(prefix) && !url.slice(prefix.length).includes('node_modules'))
    .flatMap(({ url, functions }) =>
      functions
        .filter(({ ranges }) => ranges[0].count)
        .map(({ ranges }) => [url.slice(prefix.length), ranges[0].endOffset]),
    );
}

(async () => {
  const { secp256k1, schnorr, secp256k1_hasher } = await load('secp256k1.js');
  const { p256 } = await load(existsSync(join(folder, 'nist.js')) ? 'nist.js' : 'p256.js');
  const { ed25519, x25519, ristretto255_hasher } = await load('ed25519.js');
  const [key, k] = [new Uint8Array(32).fill(7), 3n ** 150n];
  const baseOf = (curve) => (curve.Point ?? curve.ProjectivePoint ?? curve.ExtendedPoint).BASE;
  const multiplying = (curves, method) => () =>
    curves.map((curve) => [baseOf(curve).double(), baseOf(curve)].map((point) => point[method](k)));
  const signed = [schnorr.sign(key, key), key, schnorr.getPublicKey(key)];
  const operations = {
    multiply: multiplying([secp256k1, p256], 'multiply'),
    multiplyUnsafe: multiplying([secp256k1, p256], 'multiplyUnsafe'),
    edwardsMultiply: multiplying([ed25519], 'multiply'),
    sign: () => [secp256k1, p256].map((curve) => curve.sign(key, key, { extraEntropy: key })),
    bip340: () => schnorr.verify(...signed),
    ladder: () => x25519.scalarMult(key, key),
    ...(!existsSync(join(folder, 'p256.js')) && {
      hash: () => secp256k1_hasher.hashToCurve(key),
      derive: () => ristretto255_hasher.deriveToCurve(new Uint8Array(64).fill(7)),
    }),
  };
  console.log(
    JSON.stringify(Object.fromEntries(Object.entries(operations).map(([name, each]) => [name, runBy(each)]))),
  );
})();
