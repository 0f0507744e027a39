/**
 * Properties that only the package's own bundles use, and that the build renames in the flavours that are downloaded. A
 * user's minifier cannot shorten a property. Node's flavours keep the names, and tests reach them there.
 *
 * A name may be listed only if nothing else uses it: no caller, built-in, addon or worker's message, and no string.
 * The commonest come first, and get the shortest names.
 */
const INTERNAL =
  `flags handles module request fields rows scalarBytes indexes executor slot known operation settings orThrow outputBytes owner
  work fail traits publicFields isInline finish isOver wipe isMessage actual parts refuses fieldBytes secretField
  messageField budget isLong following release inLists singleSettings slots turn previous settle isSecret inputBytes
  lastUse repeated taken costKey singleOptions arity encodings decoded isSecretKey field expand take
  begin instance item zero row job base expected baseFlags adapt layout source oneAsync eachAsync prices wideBytes room serial due
  idleBytes free hold abandon copies tell anyEntropy`.split(/\s+/);

/** No other property is one of these letters, or one of them after dollar signs. */
const LETTERS = 'egjloqtwzDEFHIJKLMNOPQRSTUVWXY';

const shortName = (index: number): string => '$'.repeat(index / LETTERS.length) + LETTERS[index % LETTERS.length];

/** For esbuild. The names are fixed, so that bundles that are built apart agree. */
export const shortNames = () => ({
  mangleProps: new RegExp(`^(${INTERNAL.join('|')})$`),
  mangleCache: Object.fromEntries(INTERNAL.map((name, i) => [name, shortName(i)])),
});

/** The generated modules are not renamed, so they must not use those properties. */
export function checkNoInternalNames(path: string, code: string): void {
  const [, name] = new RegExp(`[.{,] ?(${INTERNAL.join('|')})\\b(?= ?[:,}.()])`).exec(code) ?? [];
  if (name) throw new Error(`${path} uses the property ${name}, which short-names.ts renames; take it off that list`);
}
