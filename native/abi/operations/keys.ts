/** Each form's keys, encodings and ECDH. */
import {
  BYTE,
  type FamilyShape,
  type Fields,
  FLAG,
  type Operation,
  type Operations,
  open,
  STATUS,
  secret,
} from '../frame.ts';

/** It only fills its items' tables. For an item with none, it gives the bytes that a wide one would take, or 0. */
export const keyTable = (tables: Operation['tables'], input: Fields): Operation => ({
  input,
  output: { wideBytes: open(4) },
  tables,
});

/** With `prepared`, `x` is the decoded key's other coordinate. */
export const edwardsPublicFields = ({ size, scalarSize }: FamilyShape) => ({
  publicKey: open(scalarSize),
  x: open(size),
  prepared: BYTE,
});

/** What signing derives from an Edwards or Montgomery secret key: a scalar, a nonce prefix and a public key. */
export const expandedField = ({ scalarSize }: FamilyShape) => secret(3 * scalarSize);

export function edwardsKeyOperations(shape: FamilyShape) {
  const { size, scalarSize } = shape;
  const [secretKey, publicKey, point] = [secret(scalarSize), open(scalarSize), open(2 * size)];
  return {
    edwardsPublicKey: { input: { secretKey }, output: { publicKey } },
    edwardsPrepareSecret: { input: { secretKey }, output: { expanded: expandedField(shape), publicKey } },
    edwardsPreparePublic: { input: { publicKey }, output: { x: open(size) } },
    edwardsDecode: { input: { bytes: publicKey }, output: { point } },
    edwardsCheckPoint: { input: { point }, output: {} },
  } as const satisfies Operations;
}

export function edwardsEcdhOperations(shape: FamilyShape) {
  const secretKey = secret(shape.scalarSize);
  return {
    edwardsDerive: {
      input: { secretKey, ...edwardsPublicFields(shape) },
      output: { shared: secretKey },
      tables: 'edwards',
    },
  } as const satisfies Operations;
}

/** In place of the set above, where Edwards keys do ECDH in their Montgomery form. */
export function edwardsAsMontgomeryOperations(shape: FamilyShape) {
  const { size, scalarSize } = shape;
  const [secretKey, key] = [secret(scalarSize), edwardsPublicFields(shape)];
  return {
    edwardsDerive: {
      input: { secretKey, ...key },
      output: { shared: secret(size) },
      tables: 'edwards',
      declassifies: STATUS.badPublicKey,
    },
    edwardsToMontgomery: { input: key, output: { u: open(size) } },
    edwardsToMontgomerySecret: { input: { secretKey }, output: { secretKey: secret(size) } },
  } as const satisfies Operations;
}

export function montgomeryKeyOperations({ size, scalarSize }: FamilyShape) {
  const [secretKey, publicKey] = [secret(size), open(size)];
  return {
    montgomeryPublicKey: {
      input: { secretKey },
      output: { publicKey },
      flags: FLAG.statusOnly,
      declassifies: STATUS.badSecretKey,
    },
    montgomeryPreparePublic: { input: { publicKey }, output: {} },
    montgomeryDerive: {
      input: { secretKey, publicKey },
      output: { shared: secretKey },
      tables: 'montgomery',
      declassifies: STATUS.badSecretKey | STATUS.badPublicKey,
    },
    montgomeryCheckPoint: { input: { bytes: publicKey }, output: {} },
    montgomeryMultiply: {
      input: { scalar: secret(scalarSize), point: secretKey },
      output: { point: secretKey },
      flags: FLAG.basePoint,
      declassifies: STATUS.badScalar,
      padded: true,
    },
  } as const satisfies Operations;
}

/** How to read a Weierstrass public key. A prepared one is uncompressed, and its order has been checked. */
export const ENCODING = { compressed: 0, uncompressed: 1, prepared: 2, xOnly: 3 } as const;

export const weierstrassPublicFields = ({ size }: FamilyShape) => ({ publicKey: open(1 + 2 * size), encoding: BYTE });

/** A point comes out as x alone, unless a flag asks for one of SEC 1's encodings. */
export function weierstrassKeyOperations(shape: FamilyShape) {
  const { size } = shape;
  const [secretKey, key] = [secret(size), weierstrassPublicFields(shape)];
  const flags = FLAG.compressed | FLAG.uncompressed;
  const encoding = { output: { publicKey: key.publicKey }, flags, padded: true } as const;
  return {
    weierstrassPublicKey: { ...encoding, input: { secretKey }, declassifies: STATUS.badSecretKey },
    weierstrassDecode: { ...encoding, input: key, flags: flags | FLAG.checkOrder | FLAG.statusOnly },
    weierstrassKeyTable: { ...keyTable('weierstrass', key), padded: true },
    weierstrassDerive: {
      ...encoding,
      input: { secretKey, ...key },
      output: { shared: secret(1 + 2 * size) },
      tables: 'weierstrass',
      declassifies: STATUS.badSecretKey,
    },
  } as const satisfies Operations;
}
