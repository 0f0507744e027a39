/** The types of `curvelanes/keys`. docs/key-files.md says what each call does. */
import type { Bytes, Curve, Public, Secret } from '../types.ts';

/** The members that are read. Any others are ignored. */
export interface JsonWebKey {
  kty?: string;
  crv?: string;
  x?: string;
  y?: string;
  d?: string;
  use?: string;
  alg?: string;
}

/** A type, not an interface, so that it passes where any member is allowed. */
export type WrittenJsonWebKey = { kty: string; crv: string; x: string; y?: string; d?: string };

/** A key that was read, with the one of `curves` that it is on. */
export interface ImportedKey<C extends Curve = Curve> {
  curve: C;
  /** Compressed, on a Weierstrass curve. */
  publicKey: Bytes;
  secretKey?: Bytes;
}

/** One of a file's keys, with what the file says about it. */
export interface ListedKey<C extends Curve = Curve> extends ImportedKey<C> {
  /** A kid or a comment. */
  name?: string;
  /** The options, hosts or principals before the key on an SSH line. Applying them is the caller's job. */
  restrictions?: string;
  /** A JWK's `use`. */
  use?: string;
  /** A JWK's `alg`. */
  alg?: string;
}

interface Written {
  pem: string;
  der: Bytes;
  jwk: WrittenJsonWebKey;
  openssh: string;
  cose: Bytes;
}

/** node:crypto's, described so that these types need none of Node's. */
interface KeyObject {
  readonly type: string;
  export(options?: never): unknown;
}

/** A `Map` is a COSE key, and `raw` is a member of node:crypto's `X509Certificate`. */
type Input =
  | string
  | Uint8Array
  | ArrayBuffer
  | KeyObject
  | { readonly raw: Uint8Array }
  | readonly object[]
  | ReadonlyMap<unknown, unknown>
  | JsonWebKey
  | (JsonWebKey & Record<string, unknown>)
  | { readonly keys: readonly object[] };

/** The exports of `curvelanes/keys`. */
export interface KeyFiles {
  /**
   * Reads a key in any format, such as PEM, DER, JWK, COSE or SSH, if it is on one of `curves`.
   * @example
   * import { ed25519, p256 } from 'curvelanes';
   * import { exportPublicKey, importKey } from 'curvelanes/keys';
   * const pem = exportPublicKey(p256, p256.keygen().publicKey, 'pem');
   * const { curve, publicKey } = importKey(pem, { curves: [p256, ed25519] });
   */
  importKey<C extends Curve>(input: Input, options: { curves: readonly C[] }): ImportedKey<C>;
  /** Lists a file's keys on `curves`, without revoked keys or SSH's CAs. SSH options or hosts need `restricted`. */
  importKeys<C extends Curve>(input: Input, options: { curves: readonly C[]; restricted?: boolean }): ListedKey<C>[];
  /** Writes a public key. `pem` and `der` are SPKI. */
  exportPublicKey<Format extends keyof Written>(curve: Curve, publicKey: Public, format: Format): Written[Format];
  /** Writes a secret key, unencrypted. `pem` and `der` are PKCS #8. */
  exportSecretKey<Format extends 'pem' | 'der' | 'jwk'>(
    curve: Curve,
    secretKey: Secret,
    format: Format,
  ): Written[Format];
}
