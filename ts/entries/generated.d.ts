/** The tables that scripts/lib/entry-tables.ts writes for the fixed entry points. A bundle keeps only what it uses. */

/** The parts of one curve, by its form and id. Each protocol that the curve has is there under its own name. */
declare module 'generated/weierstrass/*' {
  export const curve: import('../types.ts').WeierstrassCurve;
  /** The curve runs in `slot` of its family's own module, and in `seeds` of the optional part that makes keys from seeds. */
  export const slot: import('../call/context.ts').CurveSlot, seeds: typeof slot;
  export const hashing: import('../scheme/hashing/types.ts').CurveGroup<typeof curve>;
  export const schnorr: import('../scheme/schnorr/types.ts').Schnorr;
}

declare module 'generated/edwards/*' {
  export const curve: import('../types.ts').EdwardsCurve;
  export const slot: import('../call/context.ts').CurveSlot;
  /** Reading these from `curve` would keep the whole curve in a bundle. */
  export const params: { readonly p: bigint; readonly r: bigint };
  export const hashing: import('../scheme/hashing/types.ts').CurveGroup<typeof curve>;
  export const ristretto: import('../scheme/ristretto/types.ts').RistrettoGroup;
}

declare module 'generated/montgomery/*' {
  export const curve: import('../types.ts').MontgomeryCurve;
}

declare module 'generated/tables' {
  /** These list every curve in the order of the ids, and each one's id, aliases and OID in lower case. */
  export const CURVES: import('../types.ts').AnyCurve[], ALIASES: string[][];
  /** This lists the slot for custom curves in each generic family, smallest first. */
  export const CUSTOM_SLOTS: import('../call/context.ts').CurveSlot[];
  /** This lists the curves that a key file can name. */
  export const KEY_NAMES: { id: string; oid?: string; fingerprint?: bigint }[];
  /** This lists the curves that sign in two ways: by ECDSA, and by a scheme with a row in the table of protocols. */
  export const PAIRS: {
    curve: import('../types.ts').WeierstrassCurve;
    scheme: Pick<import('../types.ts').Curve, 'id' | 'lengths' | 'getPublicKey' | 'preparePublicKey' | 'verify'>;
    title: string;
    options: string[];
  }[];
}
