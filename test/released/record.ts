/** The form of a release's record, and how a build is compared with it. */
import { execFileSync } from 'node:child_process';

type Names = Record<string, string[]>;

/**
 * The docs show none of these members, so a program may not rely on them: those of V8's `Error`, those under a symbol,
 * and the one by which a key hides from JSON. The oldest record lists some, and they are passed over there.
 */
const UNDOCUMENTED = /\b(captureStackTrace|prepareStackTrace|stackTraceLimit|toJSON)\b|Symbol[.(]/;

const documented = (names: string[]): string[] => names.filter((name) => !UNDOCUMENTED.test(name));

/** Many objects have the same members, so each distinct list is kept once, with its owners. */
export function packed(names: Names) {
  const owners = new Map<string, string[]>();
  for (const [owner, list] of Object.entries(names)) {
    const key = documented(list).toSorted().join(' ');
    if (key) owners.set(key, [...(owners.get(key) ?? []), owner]);
  }
  return [...owners].map(([list, of]) => ({ of: of.join(', '), names: list }));
}

export const unpacked = (lists: ReturnType<typeof packed>): Names =>
  Object.fromEntries(lists.flatMap(({ of, names }) => of.split(', ').map((owner) => [owner, names.split(' ')])));

export const lostNames = (recorded: Names, seen: Names): string[] =>
  Object.entries(recorded).flatMap(([owner, names]) =>
    documented(names)
      .filter((name) => !seen[owner]?.includes(name))
      .map((name) => `${owner} lost ${name}`),
  );

export const changedAnswers = (recorded, seen): string[] =>
  Object.entries<object>(recorded).flatMap(([owner, answers]) =>
    Object.entries(answers)
      .filter(([name, answer]) => seen[owner]?.[name] !== answer)
      .map(([name, answer]) => `${owner}: ${name} was ${answer} and is ${seen[owner]?.[name]}`),
  );

const LOADERS = {
  import: { type: 'module', load: '(entry) => import(entry)' },
  require: { type: 'commonjs', load: 'require' },
};

/** Runs observe.js on the package in `folder`, in a new Node. `way` is `import` or `require`. */
export function observed(folder: string, way: string, backend: string, inputs: object, recorded = {}) {
  const { type, load } = LOADERS[way];
  const script = `import(${JSON.stringify(new URL('observe.js', import.meta.url))})
    .then(({ observe }) => observe(${load}, ${JSON.stringify(inputs)}, ${JSON.stringify(recorded)}))
    .then((seen) => console.log(JSON.stringify(seen)));`;
  const options = { cwd: folder, env: { ...process.env, CURVELANES_BACKEND: backend }, maxBuffer: 1 << 26 };
  return JSON.parse(
    execFileSync(process.execPath, [`--input-type=${type}`], { ...options, input: script, encoding: 'utf8' }),
  );
}
