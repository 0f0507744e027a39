/** The adapters, each beside the library that it stands for. Both sides run the same table of calls. */
import { secp256k1 as libauth } from '@bitauth/libauth';
import * as tiny from 'tiny-secp256k1';
import type {
  ECDSA,
  EdDSA,
  Field,
  H2CHasher,
  MontgomeryECDH,
  RistrettoHasher,
  SecpSchnorr,
  WeierstrassPoint,
  WeierstrassPointCons,
} from '../../ts/compat/noble/types.ts';
import { DST, hex } from '../inputs.ts';
import { groupInputs, POINT_CALLS, pointOperands } from './groups.ts';
import { NOBLE_FILES, noble, secp256k1Addon } from './libraries.ts';
import { type Calls, drawn, LARGE, longMessage, remembered, type Side, type Subject, side } from './subject.ts';

/** An object has those of these members that its kind allows. */
type NobleObject = ECDSA &
  Pick<SecpSchnorr, 'utils'> &
  EdDSA &
  MontgomeryECDH &
  H2CHasher<WeierstrassPointCons> &
  RistrettoHasher;

/** Of the objects with a `Point`, these get its rows: one of each kind, and the largest. */
const WITH_POINTS = ['secp256k1', 'p521', 'ed25519', 'ristretto255'];

/** A root's sign is each library's own choice, so its square is compared. */
function fieldRows(name: 'Fp' | 'Fn', field: Field, seeds: (index: number) => bigint[]): Side {
  function operands(i: number) {
    const list = seeds(i).map((seed) => 1n + (seed % (field.ORDER - 1n)));
    const [a, b] = list;
    return { a, b, list, product: a * b, square: field.sqr(a), bytes: field.toBytes(a) };
  }
  const calls: Calls<ReturnType<typeof operands>> = {
    ...Object.fromEntries(
      (['isValid', 'isValidNot0', 'is0', 'isOdd', 'neg', 'sqr', 'sqrN', 'inv', 'toBytes'] as const).map((call) => [
        call,
        ({ a }) => field[call](a),
      ]),
    ),
    ...Object.fromEntries(
      (['eql', 'add', 'sub', 'mul', 'div', 'pow', 'addN', 'subN', 'mulN'] as const).map((call) => [
        call,
        ({ a, b }) => field[call](a, b),
      ]),
    ),
    create: ({ product }) => field.create(product),
    cmov: ({ a, b }) => field.cmov(a, b, true),
    fromBytes: ({ bytes }) => field.fromBytes(bytes),
    'pow, to 3': ({ a }) => field.pow(a, 3n),
    'invertBatch, 2 items': ({ a, b }) => field.invertBatch([a, b]),
    'invertBatch, 64 items': ({ list }) => field.invertBatch(list),
  };
  const rows = {
    ...side(operands, calls),
    ...side(operands, { sqrt: ({ square }) => field.sqrt(square) }, (root) => field.sqr(root as bigint)),
  };
  return Object.fromEntries(Object.entries(rows).map(([call, way]) => [`Point.${name}.${call}`, way]));
}

function pointRows(id: string): (object: NobleObject) => Side {
  const inputs = groupInputs(`group/${id}`, id);
  const seeds = remembered(() => Array.from({ length: LARGE.items }, () => BigInt(`0x${hex(drawn(80))}`)));
  return (object) => {
    const Point: WeierstrassPointCons = object.Point;
    const operands = (i: number) => ({
      ...pointOperands<WeierstrassPoint>(Point, inputs(i), Point.Fn.fromBytes(inputs(i).a)),
      text: hex(inputs(i).first),
    });
    const getters = (['x', 'y', 'X', 'Y', 'Z', 'T'] as const).map((name) =>
      side(operands, { [`Point#${name}`]: ({ p }) => p[name] }),
    );
    return {
      ...Object.assign({}, ...getters),
      ...side(operands, {
        ...POINT_CALLS,
        'Point.CURVE': () => Point.CURVE().n,
        'Point.fromHex': ({ text }) => Point.fromHex(text),
        'Point#toHex': ({ p }) => p.toHex(),
        'Point#toString': ({ p }) => p.toString(),
        'Point#assertValidity': ({ p }) => p.assertValidity(),
        'Point#precompute': ({ q }) => q.precompute(),
        'Point#hasEvenY': ({ p }) => p.hasEvenY(),
        'Point#isSmallOrder': ({ p }) => p.isSmallOrder(),
        'Point#mulAddUnsafe': ({ p, q, k }) => p.mulAddUnsafe(k, q, k),
      }),
      ...(id !== 'ristretto255' && { ...fieldRows('Fp', Point.Fp, seeds), ...fieldRows('Fn', Point.Fn, seeds) }),
    };
  };
}

function signatureRows(theirs: NobleObject): (object: NobleObject) => Side {
  const signed = remembered(() => {
    const [{ secretKey }, digest] = [theirs.keygen(), drawn(32)];
    const recovered = theirs.sign(digest, secretKey, { prehash: false, format: 'recovered' });
    const der = theirs.Signature.fromBytes(recovered, 'recovered').toBytes('der');
    return { digest, recovered, der, compact: recovered.slice(1), text: hex(recovered.slice(1)) };
  });
  return ({ Signature, hash, recoverPublicKey }) =>
    side((i) => ({ ...signed(i), signature: Signature.fromBytes(signed(i).recovered, 'recovered') }), {
      recoverPublicKey: ({ recovered, digest }) => recoverPublicKey(recovered, digest, { prehash: false }),
      hash: ({ digest }) => hash(digest),
      'hash, 64 kB': () => hash(longMessage),
      'hash.create': ({ digest }) => hash.create().update(digest).update(digest).digest(),
      'Signature.fromBytes': ({ compact }) => Signature.fromBytes(compact),
      'Signature.fromBytes, DER': ({ der }) => Signature.fromBytes(der, 'der'),
      'Signature.fromHex': ({ text }) => Signature.fromHex(text),
      'Signature#addRecoveryBit': ({ signature }) => signature.addRecoveryBit(1),
      'Signature#hasHighS': ({ signature }) => signature.hasHighS(),
      'Signature#recoverPublicKey': ({ signature, digest }) => signature.recoverPublicKey(digest),
      'Signature#toBytes': ({ signature }) => signature.toBytes(),
      'Signature#toBytes, DER': ({ signature }) => signature.toBytes('der'),
      'Signature#toHex': ({ signature }) => signature.toHex(),
    });
}

/** Every key comes from a seed, so that the answers are equal. */
function keyRows(member: string, theirs: NobleObject): (object: NobleObject) => Side {
  const extra = (
    member === 'schnorr' ? drawn(32) : member === 'ed25519ctx' ? { context: drawn(8) } : undefined
  ) as never;
  const inputs = remembered(() => {
    const [seed, message] = [drawn(theirs.lengths.seed), drawn(32)];
    const pair = theirs.keygen(seed);
    const x = member === 'schnorr' ? BigInt(`0x${hex(pair.publicKey)}`) : 0n;
    return { ...pair, seed, message, x, signature: theirs.sign?.(message, pair.secretKey, extra) };
  });
  return (object) => {
    const { utils } = object;
    return {
      ...side(inputs, {
        keygen: ({ seed }) => object.keygen(seed),
        getPublicKey: ({ secretKey }) => object.getPublicKey(secretKey),
        getSharedSecret: ({ secretKey, publicKey }) => object.getSharedSecret(secretKey, publicKey),
        scalarMult: ({ secretKey, publicKey }) => object.scalarMult(secretKey, publicKey),
        scalarMultBase: ({ secretKey }) => object.scalarMultBase(secretKey),
        sign: ({ message, secretKey }) => object.sign(message, secretKey, extra),
        verify: ({ signature, message, publicKey }) => object.verify(signature, message, publicKey, extra),
        'utils.randomSecretKey': ({ seed }) => utils.randomSecretKey(seed),
        'utils.isValidSecretKey': ({ secretKey }) => utils.isValidSecretKey(secretKey),
        'utils.isValidPublicKey': ({ publicKey }) => utils.isValidPublicKey(publicKey),
        'utils.getExtendedPublicKey': ({ secretKey }) => utils.getExtendedPublicKey(secretKey),
        'utils.toMontgomery': ({ publicKey }) => utils.toMontgomery(publicKey),
        'utils.toMontgomerySecret': ({ secretKey }) => utils.toMontgomerySecret(secretKey),
        'utils.taggedHash': ({ message }) => utils.taggedHash('TapLeaf', message),
        'utils.lift_x': ({ x }) => utils.lift_x(x),
      }),
      ...side((i) => utils.lift_x(inputs(i).x), { 'utils.pointToBytes': (point) => utils.pointToBytes(point) }),
    };
  };
}

function hasherRows(member: string): (object: NobleObject) => Side {
  const inputs = remembered(() => ({ message: drawn(32), wide: drawn(member.startsWith('decaf') ? 112 : 64) }));
  return (hasher) =>
    side(inputs, {
      hashToCurve: ({ message }) => hasher.hashToCurve(message, { DST }),
      encodeToCurve: ({ message }) => hasher.encodeToCurve(message, { DST }),
      hashToScalar: ({ message }) => hasher.hashToScalar(message, { DST }),
      deriveToCurve: ({ wide }) => hasher.deriveToCurve(wide),
    });
}

function nobleSubject(file: string, member: string): Subject {
  const theirs = noble[member] as NobleObject;
  const tables = [
    'keygen' in theirs && keyRows(member, theirs),
    member.endsWith('_hasher') && hasherRows(member),
    WITH_POINTS.includes(member) && pointRows(member),
    WITH_POINTS.includes(member) && 'Signature' in theirs && signatureRows(theirs),
  ].filter((rows) => rows !== false);
  const ours = (object: NobleObject): Side => Object.assign({}, ...tables.map((rows) => rows(object)));
  return { name: `noble's ${member}`, entry: `compat/noble/${file}.js`, member, ours, peers: { noble: ours(theirs) } };
}

function tinySubject(): Subject {
  const inputs = remembered(() => {
    const [d, tweak, h] = [32, 32, 32].map(drawn);
    const [p, q] = [d, tweak].map((key) => tiny.pointFromScalar(key) as Uint8Array);
    const [x, long] = [p.slice(1), tiny.pointCompress(p, false)];
    const tweaked = tiny.xOnlyPointAddTweak(x, tweak) as tiny.XOnlyPointAddTweakResult;
    return { d, tweak, h, p, q, x, long, tweaked, ...tiny.signRecoverable(h, d), schnorr: tiny.signSchnorr(h, d) };
  });
  const ours = (ecc: typeof tiny): Side =>
    side(inputs, {
      isPoint: ({ p }) => ecc.isPoint(p),
      'isPoint, uncompressed': ({ long }) => ecc.isPoint(long),
      isPointCompressed: ({ p }) => ecc.isPointCompressed(p),
      isXOnlyPoint: ({ x }) => ecc.isXOnlyPoint(x),
      isPrivate: ({ d }) => ecc.isPrivate(d),
      pointAdd: ({ p, q }) => ecc.pointAdd(p, q),
      pointAddScalar: ({ p, tweak }) => ecc.pointAddScalar(p, tweak),
      pointCompress: ({ long }) => ecc.pointCompress(long, true),
      'pointCompress, to uncompressed': ({ p }) => ecc.pointCompress(p, false),
      pointFromScalar: ({ d }) => ecc.pointFromScalar(d),
      pointMultiply: ({ p, tweak }) => ecc.pointMultiply(p, tweak),
      xOnlyPointFromScalar: ({ d }) => ecc.xOnlyPointFromScalar(d),
      xOnlyPointFromPoint: ({ p }) => ecc.xOnlyPointFromPoint(p),
      xOnlyPointAddTweak: ({ x, tweak }) => ecc.xOnlyPointAddTweak(x, tweak),
      xOnlyPointAddTweakCheck: ({ x, tweak, tweaked }) =>
        ecc.xOnlyPointAddTweakCheck(x, tweak, tweaked.xOnlyPubkey, tweaked.parity),
      privateAdd: ({ d, tweak }) => ecc.privateAdd(d, tweak),
      privateSub: ({ d, tweak }) => ecc.privateSub(d, tweak),
      privateNegate: ({ d }) => ecc.privateNegate(d),
      sign: ({ h, d }) => ecc.sign(h, d),
      signRecoverable: ({ h, d }) => ecc.signRecoverable(h, d),
      signSchnorr: ({ h, d, tweak }) => ecc.signSchnorr(h, d, tweak),
      verify: ({ h, p, signature }) => ecc.verify(h, p, signature),
      verifySchnorr: ({ h, x, schnorr }) => ecc.verifySchnorr(h, x, schnorr),
      recover: ({ h, signature, recoveryId }) => ecc.recover(h, signature, recoveryId),
    });
  const peers = {
    'tiny-secp256k1': ours(tiny),
    libauth: side(inputs, {
      pointAddScalar: ({ p, tweak }) => libauth.addTweakPublicKeyCompressed(p, tweak),
      pointCompress: ({ long }) => libauth.compressPublicKey(long),
      'pointCompress, to uncompressed': ({ p }) => libauth.uncompressPublicKey(p),
    }),
    secp256k1: side(inputs, {
      pointAdd: ({ p, q }) => secp256k1Addon.publicKeyCombine([p, q]),
      pointAddScalar: ({ p, tweak }) => secp256k1Addon.publicKeyTweakAdd(p, tweak),
      pointCompress: ({ long }) => secp256k1Addon.publicKeyConvert(long, true),
      'pointCompress, to uncompressed': ({ p }) => secp256k1Addon.publicKeyConvert(p, false),
      pointMultiply: ({ p, tweak }) => secp256k1Addon.publicKeyTweakMul(p, tweak),
      sign: ({ h, d }) => secp256k1Addon.ecdsaSign(h, d).signature,
      verify: ({ h, p, signature }) => secp256k1Addon.ecdsaVerify(signature, h, p),
    }),
  };
  return { name: "tiny-secp256k1's", entry: 'compat/tiny-secp256k1', ours, peers };
}

/** The curves and hashers that are left out run the same code as these, around calls that have rows of their own. */
const MEMBERS = [...WITH_POINTS, 'p256', 'schnorr', 'x25519', 'ed25519ph', 'p256_hasher', 'ristretto255_hasher'];

export const adapterSubjects: readonly Subject[] = [
  ...Object.entries(NOBLE_FILES).flatMap(([file, exported]) =>
    MEMBERS.filter((member) => member in exported).map((member) => nobleSubject(file, member)),
  ),
  tinySubject(),
];
