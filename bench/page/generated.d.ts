/** The modules that modules.ts writes during the build. */

declare module 'page:catalogue' {
  type Loaders<Loaded> = Readonly<Record<string, () => Promise<Loaded>>>;

  export const catalogue: readonly import('./listings.ts').Listing[];
  /** By id, for those that have keys. */
  export const curveLoaders: Loaders<import('../ours.ts').Contestant>;
  /** By id. Every group has what the page uses of this type. */
  export const groupLoaders: Loaders<import('../../ts/scheme/ristretto/types.ts').RistrettoGroup>;
  export function loadPools(): Promise<import('../../ts/pool/types.ts').Pools>;
}

declare module 'page:other' {
  /** The curves of the checkout that `--against` names, by id. */
  export const otherLoaders: typeof import('page:catalogue').curveLoaders;
}

declare module 'page:build' {
  /** By package or crate. */
  export const versions: Readonly<Record<string, string>>;
  /** Missing where the Rust peers were not built. */
  export const loadRust: (() => Promise<import('../peers/rust.ts').RustModule>) | undefined;
}
