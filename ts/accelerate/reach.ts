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

/** The text of `roots`, of the declarations called `needs`, and of all that they reach. `modules` is by file. */
export function reachedText(modules: ReadonlyMap<string, Part>, roots: Part[], needs: readonly string[]): string {
  const reached = new Set<Part>(roots);
  const used = new Set(needs);
  const named = (module: Part | undefined, name: string): Part[] =>
    module?.parts.filter((part) => part.name === name) ?? [];
  const reach = (parts: readonly Part[] = []): void => {
    for (const part of parts) reached.add(part);
  };

  /** A module that does not declare the name may pass it on from any other. */
  function reachExport(module: Part, name: string): void {
    const parts = named(module, name);
    reach(parts.length > 0 ? parts : [...modules.values()].flatMap((each) => each.parts));
  }

  function follow(part: Part): void {
    const { parent, origin, words } = part;
    if (parent) reached.add(parent);
    if (origin) {
      const module = modules.get(origin.file);
      if (module) reached.add(module);
      if (module && origin.name) reachExport(module, origin.name);
      return;
    }
    let module = part;
    while (module.parent) module = module.parent;
    words.forEach((word, i) => {
      if (!isName(word)) return;
      const [before, after] = [words[i - 1], words[i + 1]];
      // To list a function in an object does not call it. Whatever does call it has to name it again.
      if (!((before === '{' || before === ',') && (after === ',' || after === '}') && isInBraces(words, i)))
        used.add(word);
      if (before === '.' && words[i - 2] !== 'exports') return;
      for (const found of named(module, word)) {
        reached.add(found);
        const whole = found.origin && !found.origin.name ? modules.get(found.origin.file) : undefined;
        if (whole && after === '.') reachExport(whole, words[i + 2]);
        else reach(whole?.parts);
      }
    });
  }

  for (const module of modules.values()) reach(needs.flatMap((name) => named(module, name)));
  const followed = new Set<Part>();
  while (followed.size < reached.size) {
    for (const part of reached) {
      if (!followed.has(part)) follow(part);
      followed.add(part);
    }
    for (const part of followed) if (part.parent) reach(part.parts.filter(({ name }) => used.has(name)));
  }

  // The order of declarations does not count, but among those with one name.
  const textOf = ({ name, words, parts }: Part): unknown[] => [
    name,
    words.join(' '),
    ...parts
      .filter((part) => reached.has(part))
      .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name))
      .map(textOf),
  ];
  return JSON.stringify([...modules].filter(([, module]) => reached.has(module)).map(([file, m]) => [file, textOf(m)]));
}

function isInBraces(words: readonly string[], at: number): boolean {
  for (let i = at, depth = 0; i >= 0; i--) {
    if (')]}'.includes(words[i])) depth++;
    else if ('([{'.includes(words[i]) && depth-- === 0) return words[i] === '{';
  }
  return false;
}
