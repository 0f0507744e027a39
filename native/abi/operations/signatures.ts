/** The signature schemes. A `Challenge` operation begins the hash that verifying the first item would finish. */
import {
  BYTE,
  type FamilyShape,
  FLAG,
  MOST_ENTROPY_BYTES,
  MESSAGE as message,
  type Operations,
  open,
  STATUS,
  secret,
} from '../frame.ts';
import { unfinished } from './hash.ts';
import { edwardsPublicFields, expandedField, keyTable, weierstrassPublicFields } from './keys.ts';

const challenge = () => ({ output: unfinished(open), folds: true }) as const;

/** Here and in XEdDSA, signing reads only `expanded` with `prepared`, and only `secretKey` without. */
export function eddsaOperations(shape: FamilyShape) {
  const [signature, key] = [open(2 * shape.scalarSize), edwardsPublicFields(shape)];
  const flags = FLAG.prehash | FLAG.context | FLAG.digest;
  const input = { signature, ...key, message };
  return {
    eddsaSign: {
      input: { secretKey: secret(shape.scalarSize), expanded: expandedField(shape), prepared: BYTE, message },
      output: { signature },
      flags,
      declassifies: STATUS.messageChanged,
    },
    eddsaVerify: {
      input,
      output: {},
      flags: flags | FLAG.zip215 | FLAG.cofactorless | FLAG.together | FLAG.apart,
      tables: 'edwards',
    },
    eddsaChallenge: { input, ...challenge(), flags: FLAG.context },
    edwardsKeyTable: keyTable('edwards', key),
  } as const satisfies Operations;
}

export function xeddsaOperations(shape: FamilyShape) {
  const [secretKey, publicKey, expanded] = [secret(shape.size), open(shape.size), expandedField(shape)];
  const signature = open(2 * shape.scalarSize);
  return {
    montgomeryPrepareSecret: {
      input: { secretKey },
      output: { expanded, publicKey },
      declassifies: STATUS.badSecretKey,
    },
    xeddsaSign: {
      input: { secretKey, expanded, prepared: BYTE, random: secret(64), message },
      output: { signature },
      declassifies: STATUS.badSecretKey | STATUS.messageChanged,
    },
    xeddsaVerify: { input: { signature, publicKey, message }, output: {}, flags: FLAG.digest, tables: 'montgomery' },
    xeddsaChallenge: { input: { signature, publicKey, message }, ...challenge() },
    montgomeryKeyTable: keyTable('montgomery', { publicKey }),
  } as const satisfies Operations;
}

/** With `prehash` the kernel hashes the message; without, the message is a digest. */
export function ecdsaOperations(shape: FamilyShape) {
  const key = weierstrassPublicFields(shape);
  const signature = key.publicKey;
  const flags = FLAG.prehash | FLAG.lowS;
  const common = { flags: flags | FLAG.recovered, hashes: shape.hashes, padded: true } as const;
  const entropy = { entropy: secret(MOST_ENTROPY_BYTES), entropyBytes: BYTE };
  return {
    /** The status `retry` asks for the same item again, with `skipped` one higher. */
    ecdsaSign: {
      ...common,
      input: { secretKey: secret(shape.size), ...entropy, message, skipped: BYTE },
      output: { signature },
      declassifies: STATUS.badSecretKey | STATUS.retry,
    },
    ecdsaVerify: { ...common, input: { signature, ...key, message }, output: {}, tables: 'weierstrass' },
    ecdsaRecover: {
      ...common,
      input: { signature, message },
      output: { publicKey: key.publicKey },
      flags: flags | FLAG.compressed | FLAG.uncompressed,
    },
  } as const satisfies Operations;
}

/** With `prepared`, `expanded` is the signer's public key, uncompressed. */
export function schnorrOperations(shape: FamilyShape) {
  const { size } = shape;
  const signature = open(2 * size);
  const input = { signature, ...weierstrassPublicFields(shape), message };
  return {
    schnorrSign: {
      input: { secretKey: secret(size), expanded: secret(1 + 2 * size), prepared: BYTE, auxRand: secret(32), message },
      output: { signature },
      declassifies: STATUS.badSecretKey | STATUS.messageChanged,
      padded: true,
    },
    schnorrVerify: {
      input,
      output: {},
      flags: FLAG.digest | FLAG.together | FLAG.apart,
      padded: true,
      tables: 'weierstrass',
    },
    schnorrChallenge: { input, ...challenge(), padded: true },
  } as const satisfies Operations;
}

/** The request's context is the signer's id. `expanded` is as in BIP 340, and `skipped` as in ECDSA. */
export function sm2dsaOperations(shape: FamilyShape) {
  const { size } = shape;
  const signature = open(2 * size);
  const key = { secretKey: secret(size), expanded: secret(1 + 2 * size), prepared: BYTE };
  const signing = { ...key, random: secret(size), message, skipped: BYTE };
  const verifying = { signature, ...weierstrassPublicFields(shape), message };
  const common = { hashes: ['sm3'], padded: true } as const;
  return {
    sm2Sign: {
      ...common,
      input: signing,
      output: { signature },
      flags: FLAG.digest,
      declassifies: STATUS.badSecretKey | STATUS.retry,
    },
    sm2SignerChallenge: { ...common, input: signing, output: unfinished(secret), folds: true },
    sm2Verify: { ...common, input: verifying, output: {}, flags: FLAG.digest, tables: 'weierstrass' },
    sm2Challenge: { ...common, input: verifying, ...challenge() },
  } as const satisfies Operations;
}
