/** The sweep's rows: every public call that a peer has too, and the check that all contenders give one answer. */
import { adapterSubjects } from './adapters.ts';
import { groupSubjects } from './groups.ts';
import { keyFileSubjects } from './key-files.ts';
import { keySubjects } from './keys.ts';
import { loadLibrary } from './libraries.ts';
import { oprfSubjects } from './oprfs.ts';
import { callOf, callsIn, INPUTS, type Subject, textOf, type Way } from './subject.ts';

const SUBJECTS = [...keySubjects, ...groupSubjects, ...oprfSubjects, ...keyFileSubjects, ...adapterSubjects];

export interface Row {
  readonly subject: Subject;
  readonly call: string;
  /** By backend, and by peer. */
  readonly ours: Readonly<Record<string, Way>>;
  readonly peers: Readonly<Record<string, Way>>;
}

export const nameOf = ({ subject, call }: Row): string => `${subject.name} ${call}`;

const waysOf = (sides: Subject['peers'], call: string): Row['peers'] =>
  Object.fromEntries(Object.entries(sides).flatMap(([name, ways]) => (ways[call] ? [[name, ways[call]]] : [])));

/** An object that a function returns, as `poprf` does, has its calls under that function's name. */
const hasCall = (calls: readonly string[], call: string): boolean =>
  calls.includes(call) || calls.includes(call.split('.')[0]);

export function sweepRows(backends: readonly string[]): Row[] {
  const entries = SUBJECTS.map(({ entry }) => entry);
  const libraries = backends.map((backend) => loadLibrary(entries, backend));
  return SUBJECTS.flatMap((subject) => {
    const { entry, member } = subject;
    const objects = libraries.map((library) => (member ? library(entry)[member] : library(entry)) as object);
    const sides = backends.map((backend, i) => {
      process.env.CURVELANES_BACKEND = backend;
      return [backend, subject.ours(objects[i] as never, libraries[i])] as const;
    });
    const calls = callsIn(objects[0]);
    return Object.keys(sides[0][1])
      .filter((call) => hasCall(calls, callOf(call)))
      .map((call) => ({
        subject,
        call,
        ours: waysOf(Object.fromEntries(sides), call),
        peers: waysOf(subject.peers, call),
      }))
      .filter(({ peers }) => Object.keys(peers).length > 0);
  });
}

/** A call that takes longer than this many milliseconds gets two inputs, which is plenty for a predictor to lose track. */
const SLOW = 1;

/** Prepares these contenders, and gives each one's calls. It throws unless they all give the right answers. */
export async function prepared(row: Row, names: readonly string[]): Promise<(() => unknown)[][]> {
  const judge = row.subject.judges?.[row.call];
  const expected: string[] = [];
  const lists: (() => unknown)[][] = [];
  for (const name of names) {
    const { prepare, read = (answer) => answer } = row.ours[name] ?? row.peers[name];
    const calls: (() => unknown)[] = [];
    for (let i = 0, isSlow = false; i < (isSlow ? 2 : INPUTS); i++) {
      // A family opens its backend in its first call.
      if (name in row.ours) process.env.CURVELANES_BACKEND = name;
      calls.push(await prepare(i));
      const start = performance.now();
      const given = await calls[i]();
      isSlow = name in row.peers && performance.now() - start > SLOW;
      const answer = read(given, i);
      expected[i] ??= textOf(answer);
      if (!(judge ? judge(answer as never, i) : textOf(answer) === expected[i]))
        throw new Error(`${name} disagrees on ${nameOf(row)}`);
    }
    lists.push(calls);
  }
  return lists;
}
