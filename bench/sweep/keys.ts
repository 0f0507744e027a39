/** The calls on keys and signatures, on every curve that a peer has. */
import { createECDH, generateKeyPairSync } from 'node:crypto';
import { secp256k1 as libauth } from '@bitauth/libauth';
import * as tiny from 'tiny-secp256k1';
import { curves } from '../../native/generator/curves.ts';
import type { ECDSA, EdDSA } from '../../ts/compat/noble/types.ts';
import type { EdwardsCurve, SecretKey, WeierstrassCurve } from '../../ts/types.ts';
import type { Input } from '../inputs.ts';
import type { Contestant } from '../ours.ts';
import { peersOn } from '../peers/index.ts';
import { sodiumKey } from '../peers/peer.ts';
import { webCrypto } from '../peers/webcrypto.ts';
import { OPERATIONS, type OperationName, optionsFor } from '../targets.ts';
import { noble, referee, secp256k1Addon, sodium, sodiumNative, written } from './libraries.ts';
import { keysOn, longMessage, remembered, type Side, type Subject, side, textOf, type Way } from './subject.ts';

/** Only these get a long message: one curve for each hash function. */
const WITH_LONG_MESSAGES = ['ed25519', 'ed448', 'p256', 'p384', 'p521', 'schnorr'];

type Pair = Pick<Input, 'secretKey' | 'publicKey'>;

function entryOf(id: string): string {
  const { status } = curves.find((row) => row.id === id) ?? { status: 'standard' };
  return id === 'schnorr' ? 'secp256k1' : status === 'standard' ? id : `${status}/${id}`;
}

function keySubject(id: string): Subject {
  const options = optionsFor(id);
  const judge = (): Contestant => referee(entryOf(id), id);
  const inputs = keysOn(judge);
  const longInputs = remembered((i): Input => {
    const input = inputs(i);
    return { ...input, message: longMessage, signature: judge().sign(longMessage, input.secretKey, options) };
  });
  const shortKeys = remembered((i) => ({ ...inputs(i), shortKey: judge().getPublicKey(inputs(i).secretKey) }));
  const ecdsaInputs = remembered((i) => {
    const { message, secretKey } = inputs(i);
    const [recovered, der] = (['recovered', 'der'] as const).map((format) =>
      (judge() as unknown as WeierstrassCurve).sign(message, secretKey, { ...options, format }),
    );
    return { ...inputs(i), recovered, der, compact: recovered.slice(1) };
  });

  const peers: Record<string, Side> = {};
  const add = (peer: string, ways: Side): void => {
    peers[peer] = { ...peers[peer], ...ways };
  };

  /** The ways of the speed tables' peers. A peer prepares a secret key by finding its public key. */
  function addKnown(operation: OperationName, row: string = operation, from = inputs): void {
    for (const [peer, { prepare, isRight }] of peersOn({ curve: id, operation })) {
      const read: Way['read'] = (answer, i) => {
        if (operation !== 'deriveSecret' || !isRight) return answer;
        const expected = judge().deriveSecret(inputs(i).secretKey, inputs(i).peerKey);
        return isRight(answer as Uint8Array, expected, () => false) ? expected : answer;
      };
      // tiny-secp256k1 signs only 32 bytes.
      if (from === inputs || peer !== 'tiny-secp256k1')
        add(peer, { [row]: { prepare: (i) => prepare(from(i)), read } });
    }
  }
  for (const operation of OPERATIONS) {
    addKnown(operation);
    const later = webCrypto[`${id} ${operation}`];
    if (later) add('WebCrypto', { [`${operation}Async`]: { prepare: (i) => later.prepareAsync(inputs(i)) } });
  }
  if (WITH_LONG_MESSAGES.includes(id))
    for (const operation of ['sign', 'verify'] as const) addKnown(operation, `${operation}, 64 kB`, longInputs);

  const theirs = noble[id] as (ECDSA & Pick<EdDSA, 'utils'>) | undefined;
  if (theirs) {
    addKnown('getPublicKey', 'prepareSecretKey');
    const { utils, Point, Signature } = theirs;
    const calls = {
      keygen: () => theirs.keygen(),
      'utils.randomSecretKey': () => utils.randomSecretKey(),
    };
    add('noble', side(inputs, calls));
    if (id !== 'schnorr' && Point) add('noble', nobleOnPoints(theirs, shortKeys));
    if (Signature) add('noble', nobleOnSignatures(theirs, ecdsaInputs, options));
    else if (!Point) addKnown('deriveSecret', 'getSharedSecret');
  }
  for (const [peer, ways] of Object.entries(otherPeers(id, shortKeys, ecdsaInputs))) add(peer, ways);

  function ours(curve: Contestant): Side {
    const { utils } = curve as unknown as EdwardsCurve;
    const ecdsa = curve as unknown as WeierstrassCurve;
    const signing = (from: typeof inputs, detail: string): Side =>
      side((i) => ({ ...from(i), key: curve.prepareSecretKey(from(i).secretKey) }), {
        [`sign${detail}`]: ({ message, key }) => curve.sign(message, key, options),
        [`verify${detail}`]: ({ signature, message, publicKey }) =>
          curve.verify(signature, message, publicKey, options),
        [`signAsync${detail}`]: ({ message, key }) => curve.signAsync(message, key),
        [`verifyAsync${detail}`]: ({ signature, message, publicKey }) =>
          curve.verifyAsync(signature, message, publicKey),
      });
    const publicHalf = (key: unknown): Uint8Array => (key as SecretKey).publicKey;
    return {
      ...signing(inputs, ''),
      ...signing(longInputs, ', 64 kB'),
      ...side(inputs, { prepareSecretKey: ({ secretKey }) => curve.prepareSecretKey(secretKey) }, publicHalf),
      ...side(shortKeys, {
        keygen: () => curve.keygen(),
        getPublicKey: ({ secretKey }) => curve.getPublicKey(secretKey),
        deriveSecret: ({ secretKey, peerKey }) => curve.deriveSecret(secretKey, peerKey),
        deriveSecretAsync: ({ secretKey, peerKey }) => curve.deriveSecretAsync(secretKey, peerKey),
        getSharedSecret: ({ secretKey, peerKey }) => ecdsa.getSharedSecret(secretKey, peerKey),
        preparePublicKey: ({ shortKey }) => curve.preparePublicKey(shortKey),
        'utils.randomSecretKey': () => utils.randomSecretKey(),
        'utils.isValidSecretKey': ({ secretKey }) => utils.isValidSecretKey(secretKey),
        'utils.isValidPublicKey': ({ shortKey }) => utils.isValidPublicKey(shortKey),
        'utils.isValidPublicKey, uncompressed': ({ publicKey }) => utils.isValidPublicKey(publicKey),
        'utils.toMontgomery': ({ publicKey }) => utils.toMontgomery(publicKey),
        'utils.toMontgomerySecret': ({ secretKey }) => utils.toMontgomerySecret(secretKey),
      }),
      ...side(ecdsaInputs, {
        recoverPublicKey: ({ recovered, message }) => ecdsa.recoverPublicKey(recovered, message, options),
        'convertSignature, to DER': ({ compact }) => ecdsa.convertSignature(compact, { from: 'compact', to: 'der' }),
        'convertSignature, from DER': ({ der }) => ecdsa.convertSignature(der, { from: 'der', to: 'compact' }),
      }),
    };
  }

  const verifies =
    (from: typeof inputs) =>
    (signature: ArrayLike<number>, i: number): boolean =>
      judge().verify(new Uint8Array(signature), from(i).message, from(i).publicKey, options);
  const judges = {
    sign: verifies(inputs),
    signAsync: verifies(inputs),
    'sign, 64 kB': verifies(longInputs),
    keygen: ({ secretKey, publicKey }: Pair) => textOf(judge().getPublicKey(secretKey)) === textOf(publicKey),
    'utils.randomSecretKey': (key: Uint8Array) => judge().utils.isValidSecretKey(key),
  };
  return { name: id, entry: entryOf(id), member: id, ours, peers, judges };
}

type ShortKeys = (index: number) => Input & { shortKey: Uint8Array };
type EcdsaInputs = (index: number) => Input & Record<'recovered' | 'der' | 'compact', Uint8Array>;

const nobleOnPoints = ({ utils, Point }: ECDSA & Pick<EdDSA, 'utils'>, inputs: ShortKeys): Side =>
  side(inputs, {
    preparePublicKey: ({ shortKey }) => Point.fromBytes(shortKey),
    'utils.isValidSecretKey': ({ secretKey }) => utils.isValidSecretKey(secretKey),
    'utils.isValidPublicKey': ({ shortKey }) => utils.isValidPublicKey(shortKey),
    'utils.toMontgomery': ({ publicKey }) => utils.toMontgomery(publicKey),
    'utils.toMontgomerySecret': ({ secretKey }) => utils.toMontgomerySecret(secretKey),
  });

const nobleOnSignatures = (curve: ECDSA, inputs: EcdsaInputs, options?: { prehash?: boolean }): Side =>
  side(inputs, {
    getSharedSecret: ({ secretKey, peerKey }) => curve.getSharedSecret(secretKey, peerKey),
    'utils.isValidPublicKey, uncompressed': ({ publicKey }) => curve.utils.isValidPublicKey(publicKey),
    recoverPublicKey: ({ recovered, message }) => curve.recoverPublicKey(recovered, message, options),
    'convertSignature, to DER': ({ compact }) => curve.Signature.fromBytes(compact).toBytes('der'),
    'convertSignature, from DER': ({ der }) => curve.Signature.fromBytes(der, 'der').toBytes(),
  });

/** node:crypto's fresh pair, as raw bytes. */
function nodeKeygen(id: string): Side {
  const pairOf = (answer: unknown): Pair => {
    const { d = '', x = '' } = (answer as ReturnType<typeof generate>).privateKey.export({ format: 'jwk' });
    return { secretKey: Buffer.from(d, 'base64url'), publicKey: Buffer.from(x, 'base64url') };
  };
  const generate = () => generateKeyPairSync(id as 'ed25519');
  return side(() => id, { keygen: generate }, pairOf);
}

function ecdhKeygen(name: string, width: number): Side {
  const pairOf = (answer: unknown): Pair => {
    const exchange = answer as ReturnType<typeof createECDH>;
    const secretKey = Buffer.concat([Buffer.alloc(width), exchange.getPrivateKey()]).subarray(-width);
    return { secretKey, publicKey: exchange.getPublicKey(null, 'compressed') };
  };
  const keygen = (exchange: ReturnType<typeof createECDH>) => exchange.generateKeys() && exchange;
  return side(() => name, { keygen: () => keygen(createECDH(name)) }, pairOf);
}

function sodiumKeygen(kind: 'box' | 'sign'): Record<string, Side> {
  const buffers = () => ({ publicKey: Buffer.alloc(32), privateKey: Buffer.alloc(kind === 'box' ? 32 : 64) });
  const pairOf = (answer: unknown): Pair => {
    const { publicKey, privateKey } = answer as ReturnType<typeof buffers>;
    return { publicKey, secretKey: privateKey.subarray(0, 32) };
  };
  const name = `crypto_${kind}_keypair` as const;
  const fill = (pair: ReturnType<typeof buffers>) => sodiumNative[name](pair.publicKey, pair.privateKey) ?? pair;
  return {
    'libsodium.js': side(buffers, { keygen: () => sodium[name]() }, pairOf),
    'sodium-native': side(buffers, { keygen: fill }, pairOf),
  };
}

function sodiumOnEd25519(inputs: ShortKeys): Record<string, Side> {
  const keygens = sodiumKeygen('sign');
  const operands = (i: number) => ({
    publicKey: Buffer.from(inputs(i).publicKey),
    seed: Buffer.from(inputs(i).secretKey),
    key: Buffer.from(sodiumKey(inputs(i))),
    out: Buffer.alloc(32),
  });
  return {
    'libsodium.js': {
      ...keygens['libsodium.js'],
      ...side(operands, {
        'utils.isValidPublicKey': ({ publicKey }) => sodium.crypto_core_ed25519_is_valid_point(publicKey),
        'utils.toMontgomery': ({ publicKey }) => sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey),
        'utils.toMontgomerySecret': ({ key }) => sodium.crypto_sign_ed25519_sk_to_curve25519(key),
      }),
    },
    'sodium-native': {
      ...keygens['sodium-native'],
      ...side(operands, {
        getPublicKey: ({ out, key, seed }) => written('crypto_sign_seed_keypair', out, key, seed),
        prepareSecretKey: ({ out, key, seed }) => written('crypto_sign_seed_keypair', out, key, seed),
        'utils.isValidPublicKey': ({ publicKey }) => sodiumNative.crypto_core_ed25519_is_valid_point(publicKey),
        'utils.toMontgomery': ({ out, publicKey }) => written('crypto_sign_ed25519_pk_to_curve25519', out, publicKey),
        'utils.toMontgomerySecret': ({ out, key }) => written('crypto_sign_ed25519_sk_to_curve25519', out, key),
      }),
    },
  };
}

function onSecp256k1(keys: ShortKeys, signatures: EcdsaInputs): Record<string, Side> {
  const operands = (i: number) => ({ ...keys(i), ...signatures(i), id: signatures(i).recovered[0] as 0 | 1 });
  return {
    secp256k1: side(operands, {
      getPublicKey: ({ secretKey }) => secp256k1Addon.publicKeyCreate(secretKey),
      'utils.isValidSecretKey': ({ secretKey }) => secp256k1Addon.privateKeyVerify(secretKey),
      'utils.isValidPublicKey': ({ shortKey }) => secp256k1Addon.publicKeyVerify(shortKey),
      'utils.isValidPublicKey, uncompressed': ({ publicKey }) => secp256k1Addon.publicKeyVerify(publicKey),
      recoverPublicKey: ({ compact, id, message }) => secp256k1Addon.ecdsaRecover(compact, id, message),
      'convertSignature, to DER': ({ compact }) => secp256k1Addon.signatureExport(compact),
      'convertSignature, from DER': ({ der }) => secp256k1Addon.signatureImport(der),
    }),
    libauth: side(operands, {
      getSharedSecret: ({ secretKey, peerKey }) => libauth.mulTweakPublicKeyCompressed(peerKey, secretKey),
      'utils.isValidSecretKey': ({ secretKey }) => libauth.validatePrivateKey(secretKey),
      'utils.isValidPublicKey': ({ shortKey }) => libauth.validatePublicKey(shortKey),
      'utils.isValidPublicKey, uncompressed': ({ publicKey }) => libauth.validatePublicKey(publicKey),
      recoverPublicKey: ({ compact, id, message }) => libauth.recoverPublicKeyCompressed(compact, id, message),
      'convertSignature, to DER': ({ compact }) => libauth.signatureCompactToDER(compact),
      'convertSignature, from DER': ({ der }) => libauth.signatureDERToCompact(der),
    }),
    'tiny-secp256k1': side(operands, {
      'utils.isValidSecretKey': ({ secretKey }) => tiny.isPrivate(secretKey),
      'utils.isValidPublicKey': ({ shortKey }) => tiny.isPoint(shortKey),
      'utils.isValidPublicKey, uncompressed': ({ publicKey }) => tiny.isPoint(publicKey),
      recoverPublicKey: ({ compact, id, message }) => tiny.recover(message, compact, id, true),
    }),
  };
}

/** What the peers other than noble have beyond the speed tables' operations. */
function otherPeers(id: string, keys: ShortKeys, signatures: EcdsaInputs): Record<string, Side> {
  switch (id) {
    case 'ed25519':
      return { ...sodiumOnEd25519(keys), 'node:crypto': nodeKeygen(id) };
    case 'x25519':
      return { ...sodiumKeygen('box'), 'node:crypto': nodeKeygen(id) };
    case 'ed448':
    case 'x448':
      return { 'node:crypto': nodeKeygen(id) };
    case 'p256':
      return { 'node:crypto': ecdhKeygen('prime256v1', 32) };
    case 'p384':
      return { 'node:crypto': ecdhKeygen('secp384r1', 48) };
    case 'p521':
      return { 'node:crypto': ecdhKeygen('secp521r1', 66) };
    case 'secp256k1':
      return onSecp256k1(keys, signatures);
    case 'schnorr':
      return {
        'tiny-secp256k1': side(keys, {
          preparePublicKey: ({ shortKey }) => tiny.isXOnlyPoint(shortKey) && shortKey,
          'utils.isValidSecretKey': ({ secretKey }) => tiny.isPrivate(secretKey),
          'utils.isValidPublicKey': ({ shortKey }) => tiny.isXOnlyPoint(shortKey),
        }),
      };
    default:
      return {};
  }
}

export const keySubjects: readonly Subject[] = [...curves.map(({ id }) => id), 'schnorr']
  .map(keySubject)
  .filter(({ peers }) => Object.keys(peers).length > 0);
