/** The modules that modules.ts writes during the build. */

declare module 'page:catalogue' {
  export interface Listing {
    readonly id: string;
    readonly aliases: readonly string[];
    readonly form: 'weierstrass' | 'edwards' | 'montgomery' | 'schnorr';
    readonly status: 'standard' | 'research' | 'legacy';
    readonly orderBits: number;
    load(): Promise<import('../ours.ts').Contestant>;
  }
  /** Every curve, and BIP 340. */
  export const catalogue: readonly Listing[];
}

declare module 'page:build' {
  /** By package or crate. */
  export const versions: Readonly<Record<string, string>>;
  /** Missing where the Rust peers were not built. */
  export const loadRust: (() => Promise<import('../peers/rust.ts').RustModule>) | undefined;
}
