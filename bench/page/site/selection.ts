/** What is chosen, to and from the URL. A word there is only ever compared with the known names. */
import type { Listing } from '../listings.ts';
import { EFFORTS, MODES, type Mode, OPERATIONS, type Operation, PEER_IDS, type PeerId, type Plan } from '../plan.ts';
import { alternatives, shortList } from './format.ts';
import { namesOf, simplified, wordsFor } from './names.ts';

export interface Selection {
  readonly curves: readonly string[];
  readonly operations: readonly Operation[];
  readonly modes: readonly Mode[];
  readonly peers: readonly PeerId[];
  /** One, listed like the others. */
  readonly effort: readonly (keyof typeof EFFORTS)[];
}

export type Group = keyof Selection;

export const DEFAULTS: Selection = {
  curves: ['x25519', 'ed25519', 'ristretto255', 'p256', 'secp256k1'],
  operations: ['deriveSecret', 'sign', 'verify', 'hashToCurve', 'multiply'],
  modes: MODES,
  peers: PEER_IDS,
  effort: ['quick'],
};

const GROUPS = Object.keys(DEFAULTS) as Group[];

/** Keeps, in their own order, those of the known words that `wanted` gives for each group. */
export function select(catalogue: readonly Listing[], wanted: (group: Group) => readonly string[]): Selection {
  const keep = <Word extends string>(group: Group, known: readonly Word[]): Word[] => {
    const words = wanted(group);
    return known.filter((word) => words.includes(word));
  };
  return {
    curves: keep(
      'curves',
      catalogue.map(({ id }) => id),
    ),
    operations: keep('operations', OPERATIONS),
    modes: keep('modes', MODES),
    peers: keep('peers', PEER_IDS),
    effort: [keep('effort', Object.keys(EFFORTS) as Selection['effort'])[0] ?? DEFAULTS.effort[0]],
  };
}

export const has = (selection: Selection, group: Group, word: string): boolean =>
  (selection[group] as readonly string[]).includes(word);

/** A parameter may be singular. */
const groupOf = (parameter: string): Group | undefined =>
  GROUPS.find((group) => [simplified(parameter), `${simplified(parameter)}s`].includes(group));

/** What was typed for a group. It is undefined if the query lacks the group. */
function typedFor(group: Group, query: string): string[] | undefined {
  const values = [...new URLSearchParams(query)].filter(([name]) => groupOf(name) === group).map(([, value]) => value);
  return values.length > 0 ? values.join().split(',').filter(Boolean) : undefined;
}

/** A group that is missing, or that has only unknown words, gets its default. An empty one stays empty. */
export function fromQuery(query: string, catalogue: readonly Listing[]): { selection: Selection; ignored: string[] } {
  const names = namesOf(catalogue);
  const selection = select(catalogue, (group) => {
    const typed = typedFor(group, query);
    const words = typed?.flatMap((name) => wordsFor(name, names[group])) ?? [];
    return words.length > 0 || typed?.length === 0 ? words : DEFAULTS[group];
  });
  const parameters = [...new Set(new URLSearchParams(query).keys())].filter((name) => !groupOf(name));
  const words = GROUPS.flatMap(
    (group) => typedFor(group, query)?.filter((name) => wordsFor(name, names[group]).length === 0) ?? [],
  );
  return { selection, ignored: [...parameters.map((name) => `${name}=`), ...words] };
}

const isDefault = (selection: Selection, group: Group): boolean => selection[group].join() === DEFAULTS[group].join();

/** Defaults are left out. No known word needs escaping. */
export const toQuery = (selection: Selection): string =>
  GROUPS.filter((group) => !isDefault(selection, group))
    .map((group) => `${group}=${selection[group].join()}`)
    .join('&');

/** Names the chosen operations that chosen curves lack. The defaults were not the visitor's choice, so they get no remark. */
export function leftOutText(selection: Selection, catalogue: readonly Listing[]): string {
  if (isDefault(selection, 'curves') && isDefault(selection, 'operations')) return '';
  const byLack = new Map<string, string[]>();
  for (const { id, operations } of catalogue.filter(({ id }) => selection.curves.includes(id))) {
    const lack = alternatives(selection.operations.filter((each) => !operations.includes(each)));
    if (lack) byLack.set(lack, [...(byLack.get(lack) ?? []), id]);
  }
  const clauses = [...byLack].map(
    ([lack, ids]) => `${shortList(ids, 'other curve')} ${ids.length > 1 ? 'have' : 'has'} no ${lack}`,
  );
  return clauses.length > 0 ? `Left out: ${clauses.join('; ')}.` : '';
}

/** Each chosen curve gets those of the chosen operations that it has. */
export const planOf = (
  { curves, operations, modes, peers, effort }: Selection,
  catalogue: readonly Listing[],
): Plan => ({
  cases: catalogue
    .filter(({ id }) => curves.includes(id))
    .flatMap((listing) =>
      listing.operations
        .filter((each) => operations.includes(each))
        .map((operation) => ({ curve: listing.id, operation })),
    ),
  modes,
  peers,
  effort: EFFORTS[effort[0]],
});
