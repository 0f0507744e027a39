/** The types of `curvelanes/keys`. docs/key-files.md says what each call does. */
import type { Curve, Public, Secret } from '../types.ts';

/** The members that are read. Any others are ignored. */
export interface JsonWebKey {
  kty?: string;
  crv?: string;
  x?: string;
  y?: string;
  d?: string;
}

/** A type, not an interface, so that it passes where any member is allowed. */
export type WrittenJsonWebKey = { kty: string; crv: string; x: string; y?: string; d?: string };

export interface ImportedKey<C extends Curve = Curve> {
  curve: C;
  /** Compressed, on a Weierstrass curve. */
  publicKey: Uint8Array;
  secretKey?: Uint8Array;
}

interface Written {
  pem: string;
  der: Uint8Array<ArrayBuffer>;
  jwk: WrittenJsonWebKey;
  openssh: string;
}

export interface KeyFiles {
  /** Reads a key in any of the formats, if it is on one of `curves`. */
  importKey<C extends Curve>(
    input: string | Uint8Array | JsonWebKey | (JsonWebKey & Record<string, unknown>),
    options: { curves: readonly C[] },
  ): ImportedKey<C>;
  /** `pem` and `der` are SPKI. */
  exportPublicKey<Format extends keyof Written>(curve: Curve, publicKey: Public, format: Format): Written[Format];
  /** `pem` and `der` are PKCS #8. */
  exportSecretKey<Format extends 'pem' | 'der' | 'jwk'>(
    curve: Curve,
    secretKey: Secret,
    format: Format,
  ): Written[Format];
}
