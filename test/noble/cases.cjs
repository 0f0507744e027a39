/**
 * Calls one release of noble on seeded and edge inputs, valid and not, in the dialects of every release, and prints each
 * outcome with the operations that the kernels ran for it and the hooks that declined. Arguments: the folder of its
 * modules, and how to load them.
 */
const { createHash, createHmac } = require('node:crypto');
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const hooksDeclined = require('./declined-hooks.cjs');
const operationsRun = require('./kernel-calls.cjs');

const [folder, way] = process.argv.slice(2);
const load = (name) => (way === 'require' ? require(join(folder, name)) : import(pathToFileURL(join(folder, name))));
const seeded = (label, length) =>
  Uint8Array.from(createHash('shake128', { outputLength: length }).update(label).digest());
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const bytesOf = (value, length) => Uint8Array.from(Buffer.from(value.toString(16).padStart(2 * length, '0'), 'hex'));
const flipped = (bytes, at) => bytes.map((byte, i) => (i === at ? byte ^ 1 : byte));
const outcomes = {};

function shown(value) {
  if (value instanceof Uint8Array) return `${value.constructor.name} ${hex(value)}`;
  if (typeof value !== 'object' || value === null) return `${typeof value} ${value}`;
  const members = value.toAffine ? value.toAffine() : value;
  const kind = [value.constructor?.name, Object.isFrozen(value), Object.keys(value).join()];
  return [...kind, ...Object.values(members).map(shown)].join();
}

function record(name, call) {
  operationsRun();
  hooksDeclined();
  let outcome;
  try {
    outcome = shown(call());
  } catch (error) {
    outcome = `throws ${error.constructor.name}: ${error.message}`;
  }
  outcomes[name] = [outcome, operationsRun(), hooksDeclined()];
}

const each = (name, list, call) => list.forEach((item, i) => void record(`${name} ${i}`, () => call(item)));
const pointOf = (curve) => curve.Point ?? curve.ProjectivePoint ?? curve.ExtendedPoint;
const constantsOf = (curve) => (curve.CURVE ? { ...curve.CURVE, p: curve.CURVE.Fp.ORDER } : pointOf(curve).CURVE());
const decode = (Point, bytes, ...more) => Point.fromHex(hex(bytes), ...more);

function points(id, curve, strange) {
  const [Point, { n }] = [pointOf(curve), constantsOf(curve)];
  const k = BigInt(`0x${hex(seeded(id, 80))}`) % n;
  const scalars = [k, n - 1n, 0x10000n, 0xffffn, 1n, 0n, n, -k, 5, '5', undefined];
  const P = Point.BASE.double().add(Point.BASE);
  const tabled = P.double();
  if (tabled.precompute) tabled.precompute(2);
  else tabled._setWindowSize(2);
  const offCurve = Point.fromAffine({ x: 5n, y: 7n });
  record(`${id} members`, () => [curve, Point, Point.prototype].map((each) => Object.getOwnPropertyNames(each)).join());
  for (const method of ['multiply', 'multiplyUnsafe']) {
    each(`${id} BASE.${method}`, scalars, (scalar) => Point.BASE[method](scalar));
    each(`${id} ${method}`, [P, Point.ZERO, tabled, ...strange], (point) => point[method](k));
    each(`${id} ${method} by an odd scalar`, strange, (point) => point[method](0x10001n));
    record(`${id} ${method} instanceof`, () => P[method](k) instanceof Point);
    record(`${id} ${method} detached`, () => Point.prototype[method].call({}, k));
  }
  record(`${id} multiplyUnsafe off the curve`, () => offCurve.multiplyUnsafe(k));
  // Some releases blind the scalar, which makes this product random.
  record(`${id} multiply off the curve`, () => offCurve.multiply(k).assertValidity());
  record(`${id} multiplyUnsafe and add`, () => P.multiplyUnsafe(k, Point.BASE));
  const affine = Point.fromAffine(P.toAffine());
  const addends = [Point.BASE, affine, affine.negate(), Point.ZERO, offCurve, P, { Z: 1n }, undefined];
  each(`${id} add`, addends, (other) => affine.add(other));
  const secrets = [1n, 2n, 2n ** 15n, 2n ** 16n, n - 1n];
  for (const [name, point] of Object.entries({ BASE: Point.BASE, P, ZERO: Point.ZERO }))
    each(`${id} secret scalar on ${name}`, secrets, (scalar) => point.multiply(scalar));
  const terms = [
    [P, k, n - 2n],
    [Point.BASE, k, n - k],
    [tabled, k, k],
    [P, 0n, k],
    [P, k, n],
    [{}, k, k],
  ];
  each(`${id} double multiplication`, terms, ([Q, a, b]) =>
    Point.BASE.mulAddUnsafe ? Point.BASE.mulAddUnsafe(a, Q, b) : Point.BASE.multiplyAndAddUnsafe(Q, a, b),
  );
}

function ecdsa(id, curve, hashBytes) {
  const [Point, { n, p }] = [pointOf(curve), constantsOf(curve)];
  const size = Math.ceil(n.toString(2).length / 8);
  const key = seeded(`${id} key`, size).fill(0, 0, 1);
  const digest = seeded('digest', hashBytes);
  const publicKey = curve.getPublicKey(key);
  const raw = { prehash: false };
  points(id, curve, []);
  const P = decode(Point, publicKey);
  const pairs = [P, P.negate(), Point.ZERO, Point.ZERO.negate()].flatMap((Q) => [
    [P, Q],
    [Q, Point.ZERO],
  ]);
  each(`${id} secret sum`, pairs, ([left, right]) => left.add(right));
  each(
    `${id} add to no point`,
    [
      [0n, 0n],
      [1n, 1n],
    ],
    ([X, Y]) => P.add(new Point(X, Y, 0n)),
  );
  const smallKeys = [1n, 2n ** 15n].map((value) => bytesOf(value, size));
  each(`${id} secret key's public key`, smallKeys, (each) => curve.getPublicKey(each));
  each(`${id} secret key's shared secret`, smallKeys, (each) => curve.getSharedSecret(each, publicKey));
  each(`${id} secret key's signature`, smallKeys, (each) => curve.sign(digest, each, raw));

  const keys = [key, hex(key), bytesOf(n - 1n, size), bytesOf(n, size), new Uint8Array(size), key.subarray(3), 7n];
  each(`${id} getPublicKey`, keys, (each) => curve.getPublicKey(each, false));
  const encodings = [
    publicKey,
    curve.getPublicKey(key, false),
    flipped(publicKey, 0),
    flipped(curve.getPublicKey(key, false), 9),
    ...[0n, 1n, 2n, 3n, 5n, p, p + 1n].map((x) => Uint8Array.of(2, ...bytesOf(x, size))),
    Uint8Array.of(0),
  ];
  each(`${id} decode`, encodings, (bytes) => decode(Point, bytes));
  each(
    `${id} getSharedSecret`,
    [0, 3, 9].map((i) => encodings[i]),
    (peer) => curve.getSharedSecret(key, peer),
  );

  const entropies = [seeded('entropy', 32), seeded('entropy', 5), new Uint8Array(0), false, 'text'];
  const settings = [
    raw,
    undefined,
    { prehash: true },
    { ...raw, lowS: false },
    { ...raw, lowS: true },
    { format: 'recovered' },
    { canonical: true },
  ];
  each(`${id} sign`, [...settings, ...entropies.map((extraEntropy) => ({ extraEntropy }))], (each) =>
    curve.sign(digest, key, each),
  );
  const digests = [0, 20, size, 100].map((length) => new Uint8Array(length).fill(255));
  each(`${id} sign digest`, digests, (each) => curve.sign(each, key, raw));
  each(`${id} sign high s`, [1, 2, 3, 4], (i) => curve.sign(flipped(digest, i), key, { ...raw, lowS: false }));
  each(`${id} sign key`, keys.slice(3, 5), (each) => curve.sign(digest, each));

  const parse = (made) => (made instanceof Uint8Array ? curve.Signature.fromBytes(made) : made);
  const { r, s } = parse(curve.sign(digest, key, raw));
  const compact = (...numbers) => Uint8Array.from(numbers.flatMap((value) => [...bytesOf(value, size)]));
  const signatures = [
    compact(r, s),
    compact(r, n - s),
    compact(r, s + 1n),
    compact(r, 1n),
    compact(0n, s),
    compact(r, n),
    key,
  ];
  each(`${id} verify`, signatures, (each) => curve.verify(each, digest, publicKey, raw));
  each(`${id} verify lowS`, [true, false], (lowS) => curve.verify(signatures[1], digest, publicKey, { ...raw, lowS }));
  each(
    `${id} verify key`,
    [2, 3, 9, 11].map((i) => encodings[i]),
    (each) => curve.verify(signatures[0], digest, each, raw),
  );
  record(`${id} verify long digest`, () => {
    const long = parse(curve.sign(digests[3], key, raw));
    return curve.verify(compact(long.r, long.s), digests[3], publicKey, raw);
  });
  const recovering = [
    [r, 0],
    [r, 1],
    [r, 2],
    [r, undefined],
    [2n, 2],
    [5n, 0],
  ];
  each(`${id} recover`, recovering, ([x, bit]) => new curve.Signature(x, s, bit).recoverPublicKey(digest));
}

function eddsa(id, curve, prehashed, torsion = []) {
  const [Point, { n, p }] = [pointOf(curve), constantsOf(curve)];
  const size = id === 'ed25519' ? 32 : 57;
  const [key, message] = [seeded(`${id} key`, size), seeded('message', 40)];
  const little = (value) => bytesOf(value, size).reverse();
  const sign = 1n << BigInt(8 * size - 1);
  const publicKey = curve.getPublicKey(key);
  const odd = [0n, 1n, 2n, 3n, 4n, p - 1n, p, p + 1n, p + 3n].flatMap((y) => [little(y), little(y + sign)]);
  const orderEight = torsion.slice(1, 4).map((text) => Point.fromHex(text));
  const orderFour = decode(Point, little(0n));
  points(id, curve, [
    orderFour,
    orderFour.double(),
    ...orderEight,
    orderFour.add(Point.BASE),
    new Point(Point.BASE.x, Point.BASE.y, 1n, 5n),
  ]);

  for (const zip215 of [false, true])
    each(`${id} decode ${zip215}`, [publicKey, ...odd], (bytes) => decode(Point, bytes, zip215));
  each(`${id} getPublicKey`, [key, key.subarray(1), hex(key)], (each) => curve.getPublicKey(each));
  each(`${id} sign`, [undefined, { context: key }], (options) => curve.sign(message, key, options));
  record(`${id} prehashed`, () => prehashed.verify(prehashed.sign(message, key), message, publicKey));

  const signature = curve.sign(message, key);
  const s = BigInt(`0x${hex(signature.slice(size).reverse())}`);
  const items = [
    [signature, publicKey],
    [flipped(signature, size + 1), publicKey],
    [Uint8Array.of(...signature.subarray(0, size), ...little(s + n)), publicKey],
    [signature, hex(publicKey)],
    ...[2, 3, 12, 14].map((i) => [Uint8Array.of(...odd[i], ...little(0n)), odd[14 - i]]),
  ];
  for (const [name, options] of Object.entries({
    verify: undefined,
    strict: { zip215: false },
    loose: { zip215: true },
  }))
    each(`${id} ${name}`, items, ([each, signer]) => curve.verify(each, message, signer, options));
}

function xdh(id, curve, size, p) {
  const key = seeded(`${id} key`, size).fill(0, 28, 29);
  const keys = [key, new Uint8Array(size), new Uint8Array(size).fill(255), key.subarray(1)];
  const peers = [9n, 2n, 0n, 1n, p - 1n, p, p + 9n, (1n << BigInt(8 * size)) - 1n].map((u) =>
    bytesOf(u, size).reverse(),
  );
  each(`${id} getPublicKey`, keys, (each) => curve.getPublicKey(each));
  each(`${id} getSharedSecret`, [seeded('peer', size).fill(1, -1), ...peers], (peer) =>
    curve.getSharedSecret(key, peer),
  );
  // The second is not below p, so early releases refuse it.
  each(`${id} secret key's shared secret`, keys.slice(1, 3), (each) => curve.getSharedSecret(each, peers[1]));
}

/** X25519 as a caller may change it, so that only some keys are multiples of 8. */
function unclamped({ montgomery }, { pow }, P) {
  const curve = montgomery({
    ...{ P, type: 'x25519', a: 486662n, montgomeryBits: 255, nByteLength: 32, Gu: 9n },
    powPminus2: (x) => (x === 0n ? x : pow(x, P - 2n, P)),
    adjustScalarBytes: (bytes) => Uint8Array.from(bytes).fill(64, 31),
  });
  each('unclamped', [8, 9], (byte) => curve.getSharedSecret(new Uint8Array(32).fill(byte), seeded('peer', 32)));
}

function bip340(schnorr, { n, p }) {
  const [key, message, aux] = ['key', 'message', 'aux'].map((label) => seeded(label, 32));
  const [signature, publicKey] = [schnorr.sign(message, key, aux), schnorr.getPublicKey(key)];
  each('schnorr sign', [key, bytesOf(n, 32)], (each) => schnorr.sign(message, each, aux));
  each('schnorr lift_x', [1n, 5n, 0n, p, -1n, 'text'], (x) => schnorr.utils.lift_x(x));
  const items = [
    [signature, publicKey],
    [flipped(signature, 40), publicKey],
    [signature, bytesOf(5n, 32)],
    [signature.subarray(1), publicKey],
    [Uint8Array.of(...signature.subarray(0, 32), ...bytesOf(n, 32)), publicKey],
    [hex(signature), hex(publicKey)],
  ];
  each('schnorr verify', items, ([each, signer]) => schnorr.verify(each, message, signer));
}

/** secp256k1 as a caller may change it. */
function variants(make, { Field }, { secp256k1 }) {
  const [Point, constants] = [pointOf(secp256k1), constantsOf(secp256k1)];
  const [key, digest] = ['key', 'digest'].map((label) => seeded(label, 32));
  const { x: Gx, y: Gy } = Point.BASE.double();
  const hmac = (secret, ...parts) => seeded(hex(Buffer.concat([secret, ...parts])), 32);
  const bits2int = (bytes) => BigInt(`0x${hex(bytes)}`) >> 3n;
  const hash = secp256k1.CURVE?.hash ?? secp256k1.hash;
  const longerHash = Object.assign((bytes) => hash(bytes), hash, { outputLen: 64 });
  const sha256Hmac = (secret, ...parts) =>
    Uint8Array.from(createHmac('sha256', secret).update(Buffer.concat(parts)).digest());
  const curveWith = ({ hash: chosen = hash, field, options, ...changes }) => {
    if (secp256k1.CURVE) return make.weierstrass({ ...secp256k1.CURVE, hash: chosen, ...changes, ...options });
    const Fn = field && Field(constants.n, field);
    return make.ecdsa(make.weierstrass({ ...constants, ...changes }, Fn && { Fn }), chosen, options);
  };
  const changes = [
    { options: { hmac } },
    { options: { bits2int } },
    { Gx, Gy },
    { hash: longerHash, options: { hmac: sha256Hmac } },
    { nBitLength: 255, field: { BITS: 255 } },
    { field: { isLE: true } },
  ];
  each('variant', changes, (each) => curveWith(each).sign(digest, key));
}

/** noble has `pippenger` from 1.6.0 on. Until 2.0 it also takes the field of scalars. */
function longSum({ pippenger }, { Field }, curve) {
  const Point = pointOf(curve);
  const { BASE } = Point;
  const field = pippenger?.length === 4 ? [Field(constantsOf(curve).n)] : [];
  each('pippenger', [[5n, 7n], [0n, 1n], [5n]], (scalars) => pippenger?.(Point, ...field, [BASE, BASE], scalars));
  record('secp256k1 secret sum after an error', () => BASE.add(BASE));
}

function hashing(id, hasher) {
  const message = seeded('message', 30);
  const tags = ['tag', seeded('tag', 300), 'é', '', 5, undefined];
  const options = [
    undefined,
    ...tags.map((DST) => ({ DST })),
    {},
    null,
    { DST: 'tag', k: 64 },
    Object.create({ DST: 'tag' }),
  ];
  record(`${id} hasher`, () =>
    [Object.isFrozen(hasher), Object.keys(hasher), hasher.hashToCurve.name, hasher.hashToCurve.length].join(),
  );
  for (const call of ['hashToCurve', 'encodeToCurve'].filter((name) => name in hasher)) {
    each(`${id} ${call}`, options, (given) => hasher[call](message, given));
    each(`${id} ${call} of`, [new Uint8Array(), Buffer.from(message), 'text', [1], undefined], hasher[call]);
  }
}

function elements(id, hasher, oprfs, Edwards) {
  const { Point } = hasher;
  const size = Point.Fp.BYTES;
  hashing(id, hasher);
  const uniform = [
    ...[1, 2, 3, 4].map((i) => seeded(`uniform ${i}`, 2 * size)),
    new Uint8Array(2 * size),
    seeded('short', size),
  ];
  each(`${id} deriveToCurve`, uniform, hasher.deriveToCurve);
  const valid = uniform.slice(0, 5).map(hasher.deriveToCurve);
  const orderFour = decode(Edwards, new Uint8Array(Edwards.Fp.BYTES));
  const strange = [
    orderFour,
    orderFour.add(Edwards.BASE),
    Edwards.fromAffine({ x: 5n, y: 7n }),
    // Off the curve, though on ristretto255 its encoding decodes to a point with the same x/y.
    Edwards.fromAffine({ x: 43663929245239652661857054008545877854049724054379844352214335148301225339694n, y: 8n }),
    new Edwards(Edwards.BASE.x, Edwards.BASE.y, 1n, 5n),
  ];
  each(`${id} toBytes`, [...valid, valid[0].add(valid[1]), ...strange.map((each) => new Point(each))], (each) =>
    each.toBytes(),
  );
  const identities = [Point.ZERO, valid[0].subtract(valid[0]), new Point(orderFour.double())];
  each(`${id} secret element`, [...identities, Point.BASE], (each) => each.toBytes());
  const small = [1n, 2n, 4n, 6n, Point.Fp.ORDER].map((s) => bytesOf(s, size).reverse());
  each(`${id} fromBytes`, [...valid.map((each) => each.toBytes()), ...small, uniform[0], 'text'], Point.fromBytes);
  record(`${id} blindEvaluate`, () => oprfs.oprf.blindEvaluate(seeded('key', size).fill(0, -1), valid[0].toBytes()));
}

/** noble 2 has them. */
function protocols(modules) {
  for (const id of ['secp256k1', 'p256', 'p384', 'p521', 'ed25519', 'ed448']) hashing(id, modules[`${id}_hasher`]);
  for (const [id, curve] of Object.entries({ ristretto255: 'ed25519', decaf448: 'ed448' }))
    elements(id, modules[`${id}_hasher`], modules[`${id}_oprf`], modules[curve].Point);
}

async function main() {
  const [koblitz, curve25519, curve448] = await Promise.all(['secp256k1.js', 'ed25519.js', 'ed448.js'].map(load));
  record('exports', () => [koblitz, curve25519, curve448].map((each) => Object.keys(each)).join());
  ecdsa('secp256k1', koblitz.secp256k1, 32);
  variants(await load('abstract/weierstrass.js'), await load('abstract/modular.js'), koblitz);
  longSum(await load('abstract/curve.js'), await load('abstract/modular.js'), koblitz.secp256k1);
  bip340(koblitz.schnorr, constantsOf(koblitz.secp256k1));
  for (const [id, hashBytes] of [
    ['p256', 32],
    ['p384', 48],
    ['p521', 64],
  ])
    ecdsa(id, (await load(existsSync(join(folder, 'nist.js')) ? 'nist.js' : `${id}.js`))[id], hashBytes);
  eddsa('ed25519', curve25519.ed25519, curve25519.ed25519ph, curve25519.ED25519_TORSION_SUBGROUP);
  eddsa('ed448', curve448.ed448, curve448.ed448ph);
  xdh('x25519', curve25519.x25519, 32, 2n ** 255n - 19n);
  unclamped(await load('abstract/montgomery.js'), await load('abstract/modular.js'), 2n ** 255n - 19n);
  xdh('x448', curve448.x448, 56, 2n ** 448n - 2n ** 224n - 1n);
  if (curve25519.ristretto255_oprf) protocols({ ...koblitz, ...curve25519, ...curve448, ...(await load('nist.js')) });
  console.log(JSON.stringify(outcomes));
}

main();
