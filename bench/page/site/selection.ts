/** What is chosen, to and from the URL. A word there is only ever compared with the known ones. */
import type { Listing } from '../listings.ts';
import { EFFORTS, MODES, type Mode, OPERATIONS, type Operation, PEER_IDS, type PeerId, type Plan } from '../plan.ts';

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

/** Keeps, in their own order, those of `curves` and of the other known words that `wanted` gives for each group. */
export function select(curves: readonly string[], wanted: (group: Group) => readonly string[]): Selection {
  const keep = <Word extends string>(group: Group, known: readonly Word[]): Word[] =>
    known.filter((word) => wanted(group).includes(word));
  return {
    curves: keep('curves', curves),
    operations: keep('operations', OPERATIONS),
    modes: keep('modes', MODES),
    peers: keep('peers', PEER_IDS),
    effort: [keep('effort', Object.keys(EFFORTS) as Selection['effort'])[0] ?? DEFAULTS.effort[0]],
  };
}

export const has = (selection: Selection, group: Group, word: string): boolean =>
  (selection[group] as readonly string[]).includes(word);

/** A group that is missing, or that has only unknown words, gets its default. An empty one stays empty. */
export function fromQuery(query: string, curves: readonly string[]): { selection: Selection; ignored: string[] } {
  const parameters = new URLSearchParams(query);
  const words = (group: Group): string[] => parameters.getAll(group).join().split(',').filter(Boolean);
  const known = select(curves, words);
  const isUsable = (group: Group): boolean =>
    parameters.has(group) && (known[group].length > 0 || words(group).length === 0);
  return {
    selection: select(curves, (group) => (isUsable(group) ? known : DEFAULTS)[group]),
    ignored: GROUPS.flatMap((group) => words(group).filter((word) => !has(known, group, word))),
  };
}

/** Defaults are left out. No known word needs escaping. */
export const toQuery = (selection: Selection): string =>
  GROUPS.filter((group) => selection[group].join() !== DEFAULTS[group].join())
    .map((group) => `${group}=${selection[group].join()}`)
    .join('&');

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
