/** A valid item for each operation of a Weierstrass curve. */
import { FLAG, MOST_ENTROPY_BYTES, STATUS } from '../../native/abi/frame.ts';
import { ENCODING } from '../../native/abi/operations/keys.ts';
import { fixedBase, multiply, orderOf, scalar, scalarBytes, withChallenge } from './group-samples.ts';
import type { Item } from './request.ts';
import { answerTo, ask, type Sample, type Source, soundVariant } from './source.ts';

const { compressed, uncompressed, lowS, recovered, prehash } = FLAG;

const secretKey = (source: Source): Item => ({ secretKey: scalar(source, source.secret) });

const encodedKey = (source: Source, key: Uint8Array, flags: number): Uint8Array =>
  ask(source, 'weierstrassPublicKey', { secretKey: key }, { flags }).publicKey;

function publicKey(source: Source, key = scalar(source, source.open)): Item {
  const encoding = source.prepared
    ? ENCODING.prepared
    : source.open(1)[0] % 4
      ? ENCODING.compressed
      : ENCODING.uncompressed;
  return {
    publicKey: encodedKey(source, key, encoding ? uncompressed : compressed),
    encoding: Uint8Array.of(encoding),
  };
}

function ecdsaSigned(source: Source, moreFlags = 0): Item {
  const { open, message, variant } = source;
  const key = scalar(source, open);
  const signing = { ...soundVariant(source), flags: (variant.flags ?? 0) | moreFlags };
  for (let skipped = 0; ; skipped++) {
    const item = { secretKey: key, message, skipped: Uint8Array.of(skipped) };
    const { status, fields } = answerTo(source, 'ecdsaSign', item, signing);
    if (status !== STATUS.retry) return { ...fields, ...publicKey(source, key), message };
  }
}

/** A prepared key of BIP 340 or SM2 has its public key beside it. */
function expandedKey(source: Source): Item {
  const key = scalar(source, source.secret);
  const prepared = source.prepared && { expanded: encodedKey(source, key, uncompressed), prepared: Uint8Array.of(1) };
  return { secretKey: key, ...prepared };
}

const schnorrSigning = (s: Source): Item => ({ ...expandedKey(s), auxRand: s.secret(32), message: s.message });

const sm2Signing = (s: Source): Item => ({ ...expandedKey(s), random: scalar(s, s.secret), message: s.message });

function sm2Signed(source: Source): Item {
  const { open, message } = source;
  const key = scalar(source, open);
  const { signature } = ask(source, 'sm2Sign', { secretKey: key, message }, soundVariant(source));
  return { signature, ...publicKey(source, key), message };
}

/** A prepared key has an even y, so it is the x-only key lifted. */
function schnorrSigned(source: Source): Item {
  const { open, message, prepared } = source;
  const key = scalar(source, open);
  const { signature } = ask(source, 'schnorrSign', { secretKey: key, message }, soundVariant(source));
  const raw = { publicKey: encodedKey(source, key, 0), encoding: Uint8Array.of(ENCODING.xOnly) };
  if (!prepared) return { signature, ...raw, message };
  const lifted = ask(source, 'weierstrassDecode', raw, { flags: uncompressed });
  return { signature, ...lifted, encoding: Uint8Array.of(ENCODING.prepared), message };
}

/** With a digest of 1, r = s = 1 and Q = -G, the sum [e/s]G + [r/s]Q is the identity. */
function cancellingSignature(source: Source): Item {
  const [one, minusOne] = [1n, orderOf(source.slot) - 1n].map((value) => scalarBytes(source, value));
  return { signature: Buffer.concat([one, one]), ...publicKey(source, minusOne), message: Uint8Array.of(1) };
}

/** A message, a digest from the caller, and then the options. */
const ecdsaFlagSets = (options: number): number[] => [prehash, 0, prehash | lowS | options];

export const WEIERSTRASS_SAMPLES: Record<string, Sample> = {
  keyFromSeed: { item: (s) => ({ seed: s.secret(Math.ceil(1.5 * s.slot.family.size)) }) },
  weierstrassPublicKey: { item: secretKey, method: fixedBase, flagSets: [compressed, 0, uncompressed] },
  weierstrassDecode: { item: (s) => publicKey(s) },
  weierstrassKeyTable: { item: (s) => publicKey(s) },
  weierstrassDerive: {
    item: (s) => ({ ...secretKey(s), ...publicKey(s) }),
    method: multiply,
    flagSets: [0, compressed, uncompressed],
  },
  ecdsaSign: {
    item: (s) => {
      const [entropy, skipped] = [s.secret(MOST_ENTROPY_BYTES), Uint8Array.of(Number(s.prepared))];
      return {
        ...secretKey(s),
        entropy,
        entropyBytes: Uint8Array.of(s.prepared ? entropy.length : 0),
        message: s.message,
        skipped,
      };
    },
    method: fixedBase,
    flagSets: ecdsaFlagSets(recovered),
  },
  ecdsaVerify: {
    item: (s) => ecdsaSigned(s),
    cancelling: cancellingSignature,
    flagSets: ecdsaFlagSets(recovered),
  },
  ecdsaRecover: { item: (s) => ecdsaSigned(s, recovered), flagSets: ecdsaFlagSets(compressed | uncompressed) },
  schnorrSign: { item: schnorrSigning, method: fixedBase },
  schnorrVerify: {
    item: (s) => withChallenge(s, 'schnorr', schnorrSigned),
    flagSets: [0, FLAG.digest | FLAG.together, FLAG.apart],
  },
  schnorrChallenge: { item: schnorrSigned },
  sm2Sign: { item: sm2Signing, method: fixedBase },
  sm2SignerChallenge: { item: sm2Signing },
  sm2Verify: { item: (s) => withChallenge(s, 'sm2', sm2Signed) },
  sm2Challenge: { item: sm2Signed },
};
