/**
 * The code that a splice may skip. It follows names, with no knowledge of types or scopes, and so takes too much where
 * it is in doubt: `a.add(b)` reaches `add` in every class that is reached.
 */
import { isName, type Part } from './outline.ts';

/** The innermost part around an offset. */
export function partAt(part: Part, at: number): Part {
  const inner = part.parts.find(({ span }) => span[0] <= at && at < span[1]);
  return inner ? partAt(inner, at) : part;
}

const named = (module: Part, name: string): Part[] => module.parts.filter((part) => part.name === name);
const moduleOf = (part: Part): Part => (part.parent ? moduleOf(part.parent) : part);

/** Whether the word starts a member of an object or of a pattern. */
function isKey(words: readonly string[], at: number): boolean {
  if (!['{', ','].includes(words[at - 1]) || ![':', ',', '}'].includes(words[at + 1])) return false;
  for (let i = at, depth = 0; i >= 0; i--) {
    if (')]}'.includes(words[i])) depth++;
    else if ('([{'.includes(words[i]) && depth-- === 0) return words[i] === '{';
  }
  return false;
}

/** In `{ f }`, `{ f: a.f }` and `{ f: 'text' }`, nothing calls `f`. Whatever does call it has to name it again. */
function isOnlyListed(words: readonly string[], at: number): boolean {
  const isHandedOn = (key: number): boolean =>
    words.slice(key, key + 5).join(' ') === `${words[at]} : ${words[key + 2]} . ${words[at]}` &&
    [',', '}'].includes(words[key + 5]);
  if (isKey(words, at)) return words[at + 1] !== ':' || /^['"]/.test(words[at + 2]) || isHandedOn(at);
  return words[at - 3] === ':' && isKey(words, at - 4) && isHandedOn(at - 4);
}

/** What a part says, whatever else is reached. */
interface Reading {
  /** An imported name is written as its origin, so the style of an import does not count. */
  readonly text: string;
  /** The names that may be those of methods and inner functions. */
  readonly uses: readonly string[];
  /** The declarations of modules that it names. */
  readonly links: readonly Part[];
}

/** `modules` is by file. The result gives the text of `roots`, of the declarations called `needs`, and of all that they reach. */
export function reacher(modules: ReadonlyMap<string, Part>): (roots: Part[], needs: readonly string[]) => string {
  /** Without a name, it is the whole module. A module that does not declare the name may pass it on from any other. */
  function exported(file: string, name?: string): Part[] {
    const module = modules.get(file);
    if (!module) return [];
    const parts = name ? named(module, name) : module.parts;
    return [module, ...(parts.length > 0 ? parts : [...modules.values()].flatMap((each) => each.parts))];
  }

  function read(part: Part): Reading {
    const { origin, words } = part;
    if (origin) return { text: words.join(' '), uses: [], links: exported(origin.file, origin.name) };
    const module = moduleOf(part);
    const [text, uses, links]: [string[], string[], Part[]] = [[], [], []];
    for (let i = 0; i < words.length; i++) {
      const word = words[i];
      if (isName(word) && !isOnlyListed(words, i)) uses.push(word);
      const isMember = words[i - 1] === '.' && words[i - 2] !== 'exports';
      const found = isName(word) && !isMember ? named(module, word) : [];
      const from = found.length === 1 && words[i - 1] !== '.' && !isKey(words, i) && found[0].origin;
      if (from) {
        const hasMember = !from.name && words[i + 1] === '.';
        if (hasMember) i += 2;
        const name = hasMember ? words[i] : from.name;
        text.push(`${from.file}#${name ?? '*'}`);
        links.push(...exported(from.file, name));
      } else {
        text.push(word);
        links.push(...found);
      }
    }
    // TypeScript writes a call to an import as `(0, module.name)()`.
    return { text: text.join(' ').replace(/\( 0 , ([\w@/.-]+#[\w$]+) \)(?= \()/g, '$1'), uses, links };
  }

  const readings = new Map<Part, Reading>();
  const readingOf = (part: Part): Reading =>
    readings.get(part) ?? (readings.set(part, read(part)).get(part) as Reading);

  return (roots, needs) => {
    const declared = [...modules.values()].flatMap((module) => needs.flatMap((name) => named(module, name)));
    const reached = new Set([...roots, ...declared]);
    const used = new Set(needs);
    const followed = new Set<Part>();
    while (followed.size < reached.size) {
      for (const part of reached) {
        if (followed.has(part)) continue;
        followed.add(part);
        const { uses, links } = readingOf(part);
        for (const name of uses) used.add(name);
        for (const link of [part.parent ?? part, ...links]) reached.add(link);
      }
      for (const { parent, parts } of followed)
        for (const inner of parent ? parts : []) if (used.has(inner.name)) reached.add(inner);
    }

    // The order of declarations does not count, but among those with one name.
    const textOf = (part: Part): unknown[] => [
      part.name,
      readingOf(part).text,
      ...part.parts
        .filter((inner) => reached.has(inner))
        .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
        .map(textOf),
    ];
    return JSON.stringify(
      [...modules].flatMap(([file, module]) => (reached.has(module) ? [[file, textOf(module)]] : [])),
    );
  };
}
