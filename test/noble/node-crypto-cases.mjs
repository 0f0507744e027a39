// Prints each case's outcome, and whether a kernel verified anything for it. It runs with the hook and without.
import crypto, { createVerify, verify } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

const { FamilyModule } = createRequire(import.meta.url)('../../dist/commonjs/curvelanes-core.js');
let hasRun = false;
const { layout } = FamilyModule.prototype;
FamilyModule.prototype.layout = function (name) {
  hasRun ||= name.endsWith('Verify');
  return layout.call(this, name);
};

const { subtle } = crypto.webcrypto;
const { keys, unusual } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const bytes = (hex) => Buffer.from(hex, 'hex');
const message = Buffer.from('héllo');
const [outcomes, ran, warnings] = [{}, [], new Set()];
process.on('warning', ({ code, message }) => warnings.add(code ?? message));

/** A key goes to Node three times, and once in each way, before the hook takes it. */
const [FOR_A_NEW_KEY, FOR_A_NEW_WAY] = [4, 2];

async function record(name, call, times = FOR_A_NEW_WAY) {
  hasRun = false;
  const seen = new Set();
  for (let i = 0; i < times; i++) {
    let stage = 'throws';
    try {
      const result = call();
      stage = 'rejects';
      seen.add(JSON.stringify([result instanceof Promise, await result]));
    } catch (error) {
      seen.add([stage, error.name, error.code, error.message].join());
    }
  }
  outcomes[name] = [...seen];
  if (hasRun) ran.push(name);
}

const calledBack = (...given) =>
  new Promise((resolve) => {
    let hasReturned = false;
    const result = verify(...given, (...outcome) => resolve([hasReturned, result, String(outcome[0]), outcome[1]]));
    hasReturned = true;
  });

const inMemory = (buffer, from) => {
  new Uint8Array(buffer).set(from);
  return new Uint8Array(buffer);
};

/** Gives the bytes in every type that a caller might pass. */
function formsOf(from) {
  const own = () => inMemory(new ArrayBuffer(from.length), from);
  const detached = own();
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  return Object.entries({
    array: own(),
    buffer: own().buffer,
    view: new DataView(own().buffer),
    signed: new Int8Array(own().buffer),
    shared: inMemory(new SharedArrayBuffer(from.length), from),
    resizable: inMemory(new ArrayBuffer(from.length, { maxByteLength: 999 }), from),
    proxy: new Proxy(own(), {}),
    // Node reads the memory of these two, where `Buffer.from` would believe their properties.
    'with another length': Object.defineProperty(Uint8Array.of(...from, 0), 'length', { value: from.length }),
    'with another value': Object.assign(new Uint8Array(from.length), { valueOf: () => from }),
    detached,
    text: from.toString(),
    hex: from.toString('hex'),
    list: [...from],
    longer: Buffer.concat([from, Buffer.of(0)]),
    shorter: from.subarray(1),
    flipped: from.map((byte, i) => (i === from.length - 2 ? byte ^ 1 : byte)),
    empty: Buffer.of(),
    null: null,
    missing: undefined,
  });
}

const HASH_NAMES = [
  'sha1',
  'sha224',
  'SHA256',
  'sha-256',
  'RSA-SHA256',
  'rsa-sha-256',
  'sha384',
  'sha512',
  'sha512-256',
];

for (const { id, pem, secretPem, signatures, odd, long, webName, isThorough } of keys) {
  const key = crypto.createPublicKey(pem);
  const hash = id === 'ed25519' ? null : 'sha256';
  const [der, raw] = signatures.sha256.map(bytes);
  const streamed = (algorithm, data, ...rest) =>
    createVerify(algorithm ?? 'sha512')
      .update(data)
      .verify(...rest);

  for (const [call, run] of Object.entries({ verify, calledBack, streamed })) {
    const at = (name, ...given) => record(`${id} ${call} ${name}`, () => run(...given));
    const warm = (name, ...given) => record(`${id} ${call} ${name}`, () => run(...given), FOR_A_NEW_KEY);
    await record(`${id} ${call} once`, () => run(hash, message, crypto.createPublicKey(pem), der), FOR_A_NEW_KEY);
    await warm('secret', hash, message, crypto.createPrivateKey(secretPem), der);
    await warm('secret PEM', hash, message, secretPem, der);
    await warm('usual', hash, message, key, der);
    await warm('PEM', hash, message, pem, der);
    await at('P1363', hash, message, { key, dsaEncoding: 'ieee-p1363' }, raw);
    await at('long', hash, Buffer.alloc(40_000), key, bytes(long));
    await at('SHA-512', hash && 'sha512', message, key, bytes(signatures.sha512[0]));
    for (const [form, value] of Object.entries(odd)) await at(form, hash, message, key, bytes(value));
    if (!isThorough) continue;
    for (const [i, name] of [...HASH_NAMES, 'md5', '', 'none', null, undefined, 256].entries())
      for (const [signedWith, [signature]] of Object.entries(signatures))
        await at(`hash ${i} on ${signedWith}`, name, message, key, bytes(signature));
    for (const [form, value] of formsOf(message)) await at(`message ${form}`, hash, value, key, der);
    for (const [form, value] of formsOf(der)) await at(`signature ${form}`, hash, message, key, value);
    const settings = [
      ...['der', 'ieee-p1363', 'DER', null, undefined, 1].map((dsaEncoding) => ({ key, dsaEncoding })),
      ...[1, 'x', undefined].flatMap((value) => [
        { key, padding: value },
        { key, saltLength: value },
      ]),
      ...[Buffer.of(1), Buffer.of(), 'x'].map((context) => ({ key, context })),
      ...['pem', 'der', 'jwk'].map((format) => ({ key: pem, format })),
      { key: pem, encoding: 'hex' },
      Object.assign(Object.create({ dsaEncoding: 'ieee-p1363' }), { key }),
      Object.defineProperty({ key }, 'dsaEncoding', { get: () => 'ieee-p1363' }),
      Object.defineProperty({ key }, 'padding', { value: 'x' }),
      new Proxy({ key }, {}),
      Buffer.from(pem),
      pem.slice(0, 60),
      crypto.createSecretKey(message),
      { key: { key } },
      {},
      null,
      undefined,
    ];
    for (const [i, options] of settings.entries())
      for (const signature of [der, raw])
        await at(`options ${i} ${signature === der}`, hash, message, options, signature);
    for (const name of ['dsaEncoding', 'padding', 'context']) {
      Object.defineProperty(key, name, { value: 'ieee-p1363', configurable: true });
      await at(`${name} on the key`, hash, message, key, der);
      delete key[name];
    }
  }

  await record(`${id} no callback`, () => verify(hash, message, key, der, null));
  await record(`${id} changed after the call`, () => {
    const data = Buffer.from('hêllo');
    const outcome = calledBack(hash, data, key, der);
    data.set(message);
    return outcome;
  });

  const begun = () => createVerify('sha256').update(message.subarray(0, 2)).update(message.subarray(2));
  for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'buffer', 'none']) {
    const text = (from) => from.toString(Buffer.isEncoding(encoding) ? encoding : 'hex');
    for (const end of ['', '0']) {
      await record(`${id} signature in ${encoding}${end}`, () => begun().verify(key, text(der) + end, encoding));
      await record(`${id} message in ${encoding}${end}`, () =>
        createVerify('sha256')
          .update(text(message) + end, encoding)
          .verify(key, der),
      );
    }
  }
  const afterwards = { verify: (used) => used.verify(key, der), update: (used) => used.update('x') && 1 };
  for (const [name, next] of Object.entries(afterwards)) {
    for (const signature of [der, raw]) {
      await record(`${id} ${name} after ${signature === der}`, () => {
        const used = begun();
        used.verify(key, signature);
        return next(used);
      });
    }
  }
  await record(`${id} a piece that is changed later`, () => {
    const data = Buffer.from('hêllo');
    const verifier = createVerify('sha256').update(data);
    data.set(message);
    return verifier.verify(key, der);
  });
  await record(`${id} a piece that is not kept`, () => begun().update('x', 'latin1').verify(key, der));
  await record(`${id} a piece through Sign`, () => crypto.Sign.prototype.update.call(begun(), 'x').verify(key, der));
  const exportOwn = (options) => key.export(options);
  const twin = crypto.generateKeyPairSync(hash ? 'ec' : 'ed25519', key.asymmetricKeyDetails);
  const twinSignature = crypto.sign(hash, message, twin.privateKey);
  Object.assign(twin.publicKey, { export: exportOwn });
  await record(`${id} another export`, () => verify(hash, message, twin.publicKey, twinSignature), FOR_A_NEW_KEY);
  await record(`${id} the signature of another export`, () => verify(hash, message, twin.publicKey, der));
  Object.defineProperty(twin.privateKey, 'type', { value: 'public' });
  await record(`${id} another type`, () => verify(hash, message, twin.privateKey, twinSignature), FOR_A_NEW_KEY);
  const frozen = Object.freeze(crypto.createPublicKey(pem));
  await record(`${id} frozen`, () => verify(hash, message, frozen, der), FOR_A_NEW_KEY);
  await record(`${id} piped`, async () => {
    const verifier = createVerify('sha256');
    await pipeline(Readable.from(['hé', Buffer.from('llo')]), verifier);
    return verifier.verify(key, der);
  });

  if (!webName) continue;
  const usual = hash ? { name: 'ECDSA', hash: 'SHA-256', namedCurve: webName } : { name: webName };
  const spki = key.export({ type: 'spki', format: 'der' });
  const imported = (usages, extractable = true, as = usual) => subtle.importKey('spki', spki, as, extractable, usages);
  const webKey = await imported(['verify']);
  const at = (name, ...given) => record(`${id} subtle ${name}`, () => subtle.verify(...given));
  const warm = (name, ...given) => record(`${id} subtle ${name}`, () => subtle.verify(...given), FOR_A_NEW_KEY);
  await warm('usual', usual, webKey, raw, message);
  await at('DER', usual, webKey, der, message);
  await at('too few', usual, webKey, raw);
  await warm('no usage', usual, await imported([]), raw, message);
  await warm('not extractable', usual, await imported(['verify'], false), raw, message);
  if (hash) await at('ECDH', usual, await imported([], true, { ...usual, name: 'ECDH' }), raw, message);
  const pkcs8 = crypto.createPrivateKey(secretPem).export({ type: 'pkcs8', format: 'der' });
  await warm('secret', usual, await subtle.importKey('pkcs8', pkcs8, usual, true, ['sign']), raw, message);
  if (!isThorough) continue;
  for (const [i, other] of [key, pem, null, {}].entries()) await at(`key ${i}`, usual, other, raw, message);
  for (const [form, value] of formsOf(message)) await at(`message ${form}`, usual, webKey, raw, value);
  for (const [form, value] of formsOf(raw)) await at(`signature ${form}`, usual, webKey, value, message);
  const algorithms = [
    ...['Ed25519', 'ed25519', 'ECDSA', 'Ed448', 'HMAC', null].flatMap((name) => [name, { ...usual, name }]),
    ...[...HASH_NAMES, 'SHA-1', 'SHA-224', 'SHA-384', 'SHA-512', undefined].flatMap((name) => [
      { ...usual, hash: name },
      { ...usual, hash: { name } },
    ]),
    { ...usual, context: Buffer.of(1) },
    { ...usual, namedCurve: 'none' },
  ];
  for (const [i, algorithm] of algorithms.entries())
    for (const [signedWith, [, signature]] of Object.entries(signatures))
      await at(`algorithm ${i} on ${signedWith}`, algorithm, webKey, bytes(signature), message);
  await record(`${id} subtle detached`, () => subtle.verify.call({}, usual, webKey, raw, message));
  await record(`${id} subtle together`, () =>
    Promise.all(
      [raw, der, raw, raw.map((byte) => byte ^ 1)].map((each) => subtle.verify(usual, webKey, each, message)),
    ),
  );
  await record(`${id} a CryptoKey in verify`, () => verify(hash, message, webKey, der));
  webKey.usages.pop();
  await at('usage removed', usual, webKey, raw, message);
}

// The key is first used with a signature that Node accepts.
for (const [i, { pem, good, others }] of unusual.entries()) {
  await record(`unusual ${i}`, () => verify(null, message, pem, bytes(good)), FOR_A_NEW_KEY);
  for (const [j, other] of others.entries())
    await record(`unusual ${i} ${j}`, () => verify(null, message, pem, bytes(other)), 1);
}

outcomes.shapes = [verify, createVerify, subtle.verify, crypto.Verify.prototype.update].map(({ name, length }) => [
  name,
  length,
]);
await new Promise(setImmediate);
outcomes.warnings = [...warnings].sort();
console.log(JSON.stringify({ outcomes, ran }));
