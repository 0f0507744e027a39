/** How a package that is accelerated is described. The descriptions are in packages/. */

export interface Splice {
  /** One of the package's `files`. */
  readonly file: string;
  /** It must match exactly once. */
  readonly find: RegExp;
  /**
   * A replacement pattern, on one line so that line numbers hold. `H` is the package's hooks, and `G` group-hooks.ts.
   * `C.ed25519` is a function that gives that curve.
   */
  readonly put: string;
  /** The first and the last of the package's `releases` that have it, if not all do. A copy's version is never compared with them. */
  readonly from?: string;
  readonly to?: string;
  /** Secrets pass through it, so the `verify` mode leaves it out. */
  readonly secret?: true;
  /**
   * The code that must be known is the function around the splice, the declarations with these names, and all that
   * those reach. Without this, it is all the code of the package's `files`.
   */
  readonly needs?: readonly string[];
  /** Splices with the same word here need all of each other's code, so they apply together or not at all. */
  readonly together?: string;
}

/** What one build of one release has taught us. scripts/record-known.ts writes it. Each list has spaces between its items. */
export interface Lesson {
  /** The digest of each of the build's files. */
  readonly files: string;
  /** The indices of its splices. */
  readonly splices: string;
  /** The digests of the code that those need, but for any that an earlier lesson has. */
  readonly code: string;
}

export interface Package {
  readonly name: string;
  /** Those that we have read, oldest first. A copy's own version decides nothing. */
  readonly releases: readonly string[];
  /** All that decide what the spliced code means. A release may lack some. */
  readonly files: readonly string[];
  /** Subfolders that hold another build of the same files. */
  readonly folders?: readonly string[];
  /** The files in which a field's prime brings that field's curves into a bundle, for hooks.ts. */
  readonly primes?: readonly string[];
  /** The name of the module in ts/accelerate/ whose `hooksFor` gives `H`. */
  readonly hooks: string;
  readonly splices: readonly Splice[];
  /** By release, followed by any folder. */
  readonly known: Readonly<Record<string, Lesson>>;
}

/** At the top of a function. */
export const first = (call: string): string => `$& { const answer = ${call}; if (answer) return answer; }`;
/** In place of an expression. */
export const instead = (call: string): string => `(${call} ?? $&)`;

/** It names the package's record, and the folders that the tests install its releases in. */
export const aliasOf = ({ name }: Pick<Package, 'name'>): string =>
  name === '@noble/curves' ? 'noble' : name.replace('@', '').replace('/', '-');
