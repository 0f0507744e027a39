/** The calls that every curve has, over the operations and options of its form. */
import type { OperationName } from './abi.ts';
import {
  mapIndexed,
  PERMIT,
  readBoolean,
  readItems,
  readList,
  readOptions,
  refuseExtra,
  VERIFY_SETTINGS,
} from './arguments.ts';
import { twins } from './batch.ts';
import { checkBytes, copyOf, isBytes, lengthOf } from './bytes.ts';
import { CurveError } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { PreparedPublicKey, PreparedSecretKey, type PublicParts, publicParts, secretParts } from './keys.ts';
import { randomBytes } from './random.ts';
import type { Row, Variant } from './records.ts';
import { isTrue, orNull, orThrow } from './results.ts';
import type { Curve } from './types.ts';

export interface Description<Params> {
  readonly id: string;
  readonly status: Curve['status'];
  readonly params: Params;
}

export interface Form {
  readonly name: 'edwards' | 'montgomery';
  /** What is wrong with a public key that the kernel refuses. */
  readonly badPublicKey: string;
  /** A public key's fields in the ABI. */
  publicFields(parts: PublicParts): Row;
  verifyVariant(options: unknown): Variant;
}

export const PREPARED = /* @__PURE__ */ Uint8Array.of(1);

/** A signing key's fields in the ABI. */
export function signingFields(id: string, key: unknown): Row {
  const { secretKey, expanded } = secretParts(id, key);
  return expanded ? [undefined, expanded, PREPARED] : [secretKey, undefined, undefined];
}

export type CommonCalls = Omit<Curve, 'form' | 'params' | 'sign' | 'signEach' | 'signEachAsync' | 'Point'>;

/** A key has `size` bytes. */
export function commonCalls(
  { id, status }: Description<unknown>,
  kernel: Kernel,
  form: Form,
  size: number,
): CommonCalls {
  const { encodedSize = size, derivesByLadder = true } = kernel.variant;
  const [publicKeyOf, prepareSecret, preparePublic, derive, verify, keyTable] = (
    ['PublicKey', 'PrepareSecret', 'PreparePublic', 'Derive', 'Verify', 'KeyTable'] as const
  ).map((verb): OperationName => `${form.name}${verb}`);

  const publicFields = (key: unknown): Row => form.publicFields(publicParts(id, key));
  const deriveRow = ([secretKey, publicKey]: unknown[]): Row => [
    secretParts(id, secretKey).secretKey,
    ...publicFields(publicKey),
  ];
  function verifyRow([signature, message, publicKey]: unknown[]): Row {
    const bytes = checkBytes('signature', signature);
    const parts = publicParts(id, publicKey);
    return [bytes, ...form.publicFields(parts), checkBytes('message', message), parts.table];
  }

  const getPublicKey = (key: unknown, compressed?: unknown): Uint8Array => {
    refuseExtra('getPublicKey', compressed, true);
    const { secretKey, publicKey } = secretParts(id, key);
    return publicKey?.slice() ?? orThrow(kernel.one(publicKeyOf, [secretKey]));
  };

  return {
    id,
    status,
    lengths: Object.freeze({
      secretKey: size,
      publicKey: size,
      signature: 2 * encodedSize,
      sharedSecret: derivesByLadder ? kernel.size : size,
    }),

    keygen(seed?: unknown) {
      refuseExtra('keygen', seed);
      const secretKey = randomBytes(size);
      return { secretKey, publicKey: getPublicKey(secretKey) };
    },
    getPublicKey,
    deriveSecret(secretKey, publicKey, options?: unknown) {
      refuseExtra('deriveSecret', options);
      return orThrow(kernel.one(derive, deriveRow([secretKey, publicKey])), form.badPublicKey);
    },
    verify(signature, message, publicKey, options?: unknown) {
      const variant = form.verifyVariant(options);
      return kernel.one(verify, verifyRow([signature, message, publicKey]), variant) === true;
    },

    prepareSecretKey(bytes) {
      // One snapshot serves the kernel and the key. It has its own buffer, which the garbage collector never moves.
      const given = checkBytes('secretKey', bytes);
      const secretKey = lengthOf(given) === size ? new Uint8Array(new ArrayBuffer(size)) : undefined;
      secretKey?.set(given);
      const output = orThrow(kernel.one(prepareSecret, [secretKey ?? given]));
      const parts = {
        secretKey: secretKey as Uint8Array,
        expanded: output.subarray(0, -size),
        publicKey: output.slice(-size),
      };
      return new PreparedSecretKey(PERMIT, id, parts);
    },
    preparePublicKey(bytes, options) {
      const precompute = readBoolean('options.precompute', readOptions(options, ['precompute']).precompute);
      const publicKey = copyOf('publicKey', checkBytes('publicKey', bytes));
      const parts = { publicKey, decoded: orThrow(kernel.one(preparePublic, [publicKey]), form.badPublicKey) };
      // A Montgomery key that can agree a secret but verify nothing, such as one on the twist, gets no table.
      const table = (precompute && orNull(kernel.one(keyTable, form.publicFields(parts)))) || undefined;
      return new PreparedPublicKey(PERMIT, id, { ...parts, table });
    },

    ...twins('getPublicKeyEach', kernel, (secretKeys, options, run) => {
      const { compressed } = readOptions(options, ['compressed']);
      if (compressed !== undefined && !readBoolean('options.compressed', compressed)) {
        throw new CurveError(
          'INVALID_ARGUMENT',
          `options.compressed must be true: ${id} has one encoding; leave it out`,
        );
      }
      const keys = mapIndexed(readList('secretKeys', secretKeys), 'secretKeys', (key) => secretParts(id, key));
      const known = keys.map(({ publicKey }) => publicKey?.slice());
      return run({ name: publicKeyOf, rows: keys.map(({ secretKey }) => [secretKey]), known, finish: orNull });
    }),
    ...twins('deriveSecretEach', kernel, (items, options, run) => {
      readOptions(options, []);
      const rows = mapIndexed(readItems(items, ['secretKey', 'publicKey']), 'items', deriveRow);
      return run({ name: derive, rows, finish: orNull });
    }),
    ...twins('verifyEach', kernel, (items, options, run) => {
      const variant = form.verifyVariant(options);
      const rows = mapIndexed(
        readItems(items, ['signature', 'message', 'publicKey'], VERIFY_SETTINGS),
        'items',
        verifyRow,
      );
      return run({ name: verify, rows, variant, finish: isTrue });
    }),

    utils: {
      randomSecretKey(seed?: unknown) {
        refuseExtra('randomSecretKey', seed);
        return randomBytes(size);
      },
      isValidSecretKey: (bytes) => isBytes(bytes) && lengthOf(bytes) === size,
      isValidPublicKey(bytes, zip215?: unknown) {
        refuseExtra('isValidPublicKey', zip215, false);
        const result = isBytes(bytes) && kernel.one(preparePublic, [bytes]);
        return result === true || isBytes(result);
      },
    },
    backend: () => kernel.backend(),
  };
}
