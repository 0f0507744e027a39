/**
 * Uses a package as a program would, and notes what it sees. It is plain JavaScript, so that Node itself loads the
 * package. `names` has a list for each entry point and object; `answers` has the values that calls give.
 */
import { createHash } from 'node:crypto';

const seeded = (label, length) =>
  new Uint8Array(createHash('shake128', { outputLength: length }).update(label).digest());
const hex = (bytes) => Buffer.from(bytes).toString('hex');

const MESSAGE = seeded('message', 45);
const DIGEST = seeded('digest', 32);
const CONTEXT = seeded('context', 7);

function scalarOf({ params }, label) {
  return 1n + (BigInt(`0x${hex(seeded(label, 96))}`) % (params.r - 1n));
}

/** EdDSA and RFC 7748 take any bytes. The other curves take a scalar below r. */
function secretKeyOf(curve, label) {
  const length = curve.lengths.secretKey;
  if (curve.form === 'edwards' || ['x25519', 'x448'].includes(curve.id)) return seeded(label, length);
  const digits = scalarOf(curve, label).toString(16);
  const bytes = new Uint8Array(Buffer.from(digits.padStart(2 * length, '0'), 'hex'));
  return curve.form === 'weierstrass' ? bytes : bytes.reverse();
}

function shown(value) {
  if (value instanceof Uint8Array) return hex(value);
  if (typeof value === 'bigint') return value.toString(16);
  if (Array.isArray(value)) return value.map(shown).join(' ');
  if (typeof value !== 'object' || value === null) return String(value);
  return shown(
    Object.entries(value)
      .map(([name, each]) => `${name}=${shown(each)}`)
      .sort(),
  );
}

/** An error counts by its code alone, since its words may change. */
function outcomeOf(call) {
  try {
    return shown(call());
  } catch (error) {
    return `throws ${error.code ?? error.name}`;
  }
}

const BUILT_IN = [null, Object.prototype, Function.prototype, Object.getPrototypeOf(async () => {}), Error.prototype];
const OF_EVERY_FUNCTION = ['length', 'name', 'prototype', 'arguments', 'caller'];

/** Own and inherited, without what the language gives to every object. */
function keysOf(object) {
  const keys = new Set();
  for (let owner = object; !BUILT_IN.includes(owner); owner = Object.getPrototypeOf(owner))
    for (const key of Reflect.ownKeys(owner)) keys.add(key);
  for (const key of ['constructor', ...(typeof object === 'function' ? OF_EVERY_FUNCTION : [])]) keys.delete(key);
  return [...keys].filter((key) => typeof key === 'string' || Symbol.keyFor(key) || /^Symbol\./.test(key.description));
}

const hasMembers = (value) => Object(value) === value && !Array.isArray(value) && !(value instanceof Uint8Array);

/** Each member's path and type, such as `Point.BASE.add:function`. */
function membersOf(object, depth = 3) {
  if (depth === 0 || !hasMembers(object)) return [];
  return keysOf(object).flatMap((key) => {
    const [name, value] = [String(key), object[key]];
    const type = value instanceof Uint8Array ? 'bytes' : typeof value;
    return [`${name}:${type}`, ...membersOf(value, depth - 1).map((inner) => `${name}.${inner}`)];
  });
}

/** For each kind of signature, the options that sign and verify it. ECDSA's bytes repeat only with no fresh entropy. */
const SIGNATURES = {
  weierstrass: {
    compact: { extraEntropy: false },
    der: { format: 'der', extraEntropy: false },
    recovered: { format: 'recovered', extraEntropy: false },
    rsv: { format: 'rsv', extraEntropy: false },
    hedged: { hash: 'sha512', lowS: false, extraEntropy: DIGEST },
  },
  edwards: { plain: {}, context: { context: CONTEXT }, prehashed: { ph: true, context: CONTEXT } },
  montgomery: { xeddsa: { random: seeded('random', 64) } },
};

/** Whether a signature verifies for the message that was signed, and for another. */
const verdictsOn = (scheme, signature, secretKey, options) =>
  [MESSAGE, DIGEST].map((message) => scheme.verify(signature, message, scheme.getPublicKey(secretKey), options));

function signatureCalls(curve, secretKey) {
  return Object.entries(SIGNATURES[curve.form]).map(([name, options]) => [
    `${name} signature`,
    () => {
      const { random: _, extraEntropy: __, ...verifying } = options;
      const signature = curve.sign(MESSAGE, secretKey, options);
      return [signature, ...verdictsOn(curve, signature, secretKey, verifying)];
    },
  ]);
}

/** Its bytes may differ each time, so the record's own signature is verified, and so is a new one. */
const randomisedCall = (name, scheme, secretKey, options) => [
  name,
  (recorded) => {
    const fresh = scheme.sign(MESSAGE, secretKey, options);
    const stored = recorded ? Buffer.from(recorded.split(' ')[0], 'hex') : fresh;
    return [stored, ...[stored, fresh].flatMap((signature) => verdictsOn(scheme, signature, secretKey, options))];
  },
];

/** Each file is read back too, so a later build must still read what an earlier one wrote. */
function keyFileCalls(curve, secretKey, { exportPublicKey, exportSecretKey, importKey }) {
  const publicKey = curve.getPublicKey(secretKey);
  const withVerdict = (file, half, key) => [file, hex(importKey(file, { curves: [curve] })[half]) === hex(key)];
  const calls = [
    ...['pem', 'der', 'jwk', 'cose', 'openssh'].map((format) => [
      `public ${format}`,
      () => withVerdict(exportPublicKey(curve, publicKey, format), 'publicKey', publicKey),
    ]),
    ...['pem', 'der', 'jwk'].map((format) => [
      `secret ${format}`,
      () => withVerdict(exportSecretKey(curve, secretKey, format), 'secretKey', secretKey),
    ]),
  ];
  // A curve may gain a format later.
  return calls.filter(([, call]) => outcomeOf(call) !== 'throws UNSUPPORTED_CURVE');
}

const constantsOf = (curve, group) =>
  Object.entries(curve[group]).map(([name, value]) => [`${group}.${name}`, () => value]);

function curveCalls(curve, keyFiles) {
  const { id, form, Point } = curve;
  const secretKey = secretKeyOf(curve, `${id} secret`);
  const peerKey = () => curve.getPublicKey(secretKeyOf(curve, `${id} peer`));
  const point = () => Point.fromBytes(Point.BASE.multiply(scalarOf(curve, 'scalar')).toBytes());
  const sec1 = {
    'uncompressed key': () => curve.getPublicKey(secretKey, false),
    'recovered key': () =>
      hex(curve.recoverPublicKey(curve.sign(MESSAGE, secretKey, { format: 'recovered' }), MESSAGE)) ===
      hex(curve.getPublicKey(secretKey)),
  };
  return [
    ...constantsOf(curve, 'params'),
    ...constantsOf(curve, 'lengths'),
    ...Object.entries({
      kind: () => [id, form, curve.status],
      'secret key': () => curve.prepareSecretKey(secretKey).exportBytes(),
      'public key': () => curve.getPublicKey(secretKey),
      'shared secret': () => curve.deriveSecret(secretKey, peerKey()),
      point: () => point().toBytes(),
      identity: () => Point.ZERO.toBytes(),
      ...(form === 'weierstrass' && sec1),
      ...(id === 'secp256k1' && { 'deterministic signature': () => curve.sign(MESSAGE, secretKey) }),
      ...(id === 'ed25519' && {
        'signature with no seed': () =>
          curve.sign(MESSAGE, curve.prepareSecretKey(seeded('expanded', 64), { expanded: true })),
      }),
    }),
    ...signatureCalls(curve, secretKey),
    randomisedCall('default signature', curve, secretKey),
    ...keyFileCalls(curve, secretKey, keyFiles),
  ];
}

function schnorrCalls(schnorr) {
  const secretKey = seeded('schnorr secret', 32);
  const signature = () => schnorr.sign(MESSAGE, secretKey, DIGEST);
  return [
    ...constantsOf(schnorr, 'lengths'),
    ...Object.entries({
      'secret key': () => schnorr.prepareSecretKey(secretKey).exportBytes(),
      'public key': () => schnorr.getPublicKey(secretKey),
      signature: () => [signature(), schnorr.verify(signature(), MESSAGE, schnorr.getPublicKey(secretKey))],
      point: () => schnorr.Point.BASE.multiply(secretKey).toBytes(),
    }),
  ];
}

function sm2Calls(sm2dsa) {
  const secretKey = seeded('sm2dsa secret', 32);
  return [
    ...constantsOf(sm2dsa, 'lengths'),
    ['public key', () => sm2dsa.getPublicKey(secretKey)],
    randomisedCall('default signature', sm2dsa, secretKey),
    randomisedCall('signature with an id', sm2dsa, secretKey, { id: CONTEXT, format: 'der' }),
  ];
}

function groupCalls(group, { oprf, voprf, poprf }) {
  const { Point, Scalar } = group;
  const options = { dst: 'record' };
  const scalar = () => group.hashToScalar(MESSAGE, options);
  const point = () => Point.fromBytes(group.hashToCurve(MESSAGE, options).toBytes());
  const evaluated = (suite) => {
    const { secretKey, publicKey } = suite.deriveKeyPair(DIGEST, CONTEXT);
    return [secretKey, publicKey, suite.evaluate(secretKey, MESSAGE)];
  };
  const calls = Object.entries({
    scalar,
    inverse: () => Scalar.invert(scalar()),
    point: () => point().toBytes(),
    product: () => point().multiply(scalar()).toBytes(),
    ...(group.encodeToCurve
      ? { encoded: () => group.encodeToCurve(MESSAGE, options).toBytes() }
      : { mapped: () => Point.fromUniformBytes(seeded('uniform', 2 * Scalar.length)).toBytes() }),
    oprf: () => evaluated(oprf(group)),
    voprf: () => evaluated(voprf(group)),
    poprf: () => evaluated(poprf(group, CONTEXT)),
  });
  // A group may gain an OPRF later.
  return calls.filter(([, call]) => outcomeOf(call) !== 'throws UNSUPPORTED_CURVE');
}

/** A mistake for each code that an argument can cause. */
function mistakes({ ed25519, p256, sm2 }, { exportPublicKey, importKey }, weierstrass, custom) {
  const secretKey = secretKeyOf(p256, 'mistakes');
  return Object.entries({
    'text for bytes': () => p256.getPublicKey('text'),
    'a secret key of zero': () => p256.getPublicKey(new Uint8Array(32)),
    'a public key of zeros': () => p256.deriveSecret(secretKey, new Uint8Array(33)),
    'a signature of zeros': () => p256.recoverPublicKey(new Uint8Array(65), MESSAGE),
    'a file with no key': () => importKey('text', { curves: [p256] }),
    'a file of 2 MiB': () => importKey(new Uint8Array(1 << 21), { curves: [p256] }),
    'a wrong order': () => weierstrass({ ...custom, r: custom.r + 2n }),
    'a format that the curve lacks': () => exportPublicKey(sm2, sm2.Point.BASE.toBytes(), 'openssh'),
    'a destroyed key': () => {
      const key = ed25519.prepareSecretKey(secretKey);
      key.destroy();
      return ed25519.sign(MESSAGE, key);
    },
  });
}

/** `load` gives an entry point's exports. `inputs` are those of the record, and `recorded` its answers, if it has any yet. */
export async function observe(load, inputs, recorded = {}) {
  const [names, answers] = [{}, {}];
  const [root, all, keyFiles, { weierstrass }, oprfs] = await Promise.all(
    ['', '/all', '/keys', '/custom', '/oprf'].map((path) => load(`curvelanes${path}`)),
  );
  const note = (owner, calls) => {
    answers[owner] = Object.fromEntries(
      calls.map(([name, call]) => [name, outcomeOf(() => call(recorded[owner]?.[name]))]),
    );
  };

  function noteScheme(owner, scheme) {
    const secretKey = scheme.utils.randomSecretKey();
    names[`${owner}'s results`] = membersOf({
      keygen: scheme.keygen(),
      backend: { kind: scheme.backend().kind, kernel: scheme.backend().kernel },
      secretKey: scheme.prepareSecretKey(secretKey),
      publicKey: scheme.preparePublicKey(scheme.getPublicKey(secretKey)),
      point: scheme.Point.BASE.multiply(2n),
      affine: scheme.Point.BASE.toAffine(),
    });
    note(owner, ({ schnorr: schnorrCalls, sm2dsa: sm2Calls }[scheme.id] ?? curveCalls)(scheme, keyFiles));
  }

  function noteGroup(owner, group) {
    const suites = group.id === 'ristretto255' && {
      oprf: oprfs.oprf(group),
      voprf: oprfs.voprf(group),
      poprf: oprfs.poprf(group, CONTEXT),
    };
    names[`${owner}'s results`] = membersOf({ point: group.Point.BASE.multiply(2n), ...suites });
    note(owner, groupCalls(group, oprfs));
  }

  for (const entry of inputs.entries.split(' ')) {
    const exported = await load(entry);
    names[entry] = Object.keys(exported).map((name) => `${name}:${typeof exported[name]}`);
    for (const [name, value] of Object.entries(exported)) {
      const members = membersOf(value);
      if (members.length > 0) names[`${entry}#${name}`] = members;
      if (value.Signature) names[`${entry}#${name}'s signature`] = membersOf(new value.Signature(1n, 1n, 0));
      if (entry.includes('/group/')) noteGroup(`group ${name}`, value);
      else if (value.backend && entry !== 'curvelanes') noteScheme(name, value);
    }
  }

  const parameters = Object.fromEntries(Object.entries(inputs.custom).map(([name, text]) => [name, BigInt(text)]));
  const custom = weierstrass(parameters);
  names.custom = membersOf(custom);
  noteScheme('custom', custom);
  names.curves = all.curves.map(({ id }) => id);
  names.error = membersOf(new root.CurveError('INVALID_ARGUMENT', 'words')).filter((name) => !/^stack/.test(name));
  note(
    'getCurve',
    inputs.aliases.split(', ').map((alias) => [alias, () => all.getCurve(alias).id]),
  );
  note('mistakes', mistakes(root, keyFiles, weierstrass, parameters));
  return { names, answers, backends: [...new Set([custom, ...all.curves].map((curve) => curve.backend().kind))] };
}
