/** Which of a file's keys `importKey` and `importKeys` give. */

import { CurveError } from '../core.ts';
import { join } from './encoding/der.ts';
import { at, type Entry, type Reading } from './entries.ts';
import { checker, type Key } from './halves.ts';
import { readInput } from './input.ts';
import { badFile, type Foreign, isForeign, located, noKey } from './refusals.ts';
import type { ImportedKey, ListedKey } from './types.ts';

interface Checked {
  readonly entry: Entry;
  readonly key: Key | Foreign;
}

function checkAll(input: unknown, reading: Reading): Checked[] {
  const entries = readInput(input, reading);
  const check = checker(reading.scratch, entries.length);
  return entries.map((entry) => {
    const { key, place } = entry;
    return { entry, key: isForeign(key) ? key : at(place, () => check(key)) };
  });
}

/** Gives one object for all the copies of a key. Nothing is known of a foreign key, so it equals only its own entry. */
const identityOf = ({ entry, key }: Checked): object => (isForeign(key) ? entry : key.publicKey);

const revokedIn = (all: readonly Checked[]): Set<object> =>
  new Set(all.filter(({ entry }) => entry.role === 'revoked').map(identityOf));

/** Gives fresh arrays. A secret has its own buffer, which the garbage collector never moves. */
function imported({ curve, publicKey, secretKey }: Key): ImportedKey {
  const key: ImportedKey = { curve, publicKey: publicKey.slice() };
  if (secretKey) key.secretKey = join([secretKey]);
  return key;
}

const revoked = (): CurveError =>
  badFile('is a key that is marked as revoked', 'do not trust it, and ask its owner for the present one');

/** Gives a file's only secret key, or else its only key. */
export function oneKey(input: unknown, reading: Reading): ImportedKey {
  const all = checkAll(input, reading);
  const secrets = all.filter(({ entry }) => entry.role === 'secret');
  const candidates = secrets.length > 0 ? secrets : all;
  if (candidates.length === 0) throw noKey();
  if (all.every(({ entry }) => entry.role === 'revoked')) throw revoked();
  const [{ key }, identity] = [candidates[0], identityOf(candidates[0])];
  if (isForeign(key) && all.length === 1) throw key.refusal();
  if (isForeign(key) && (secrets.length === 1 || all.every((each) => isForeign(each.key)))) {
    const { code, message } = key.refusal();
    throw new CurveError(code, `${message}; importKeys lists any other keys in it that are on options.curves`);
  }
  if (isForeign(key) || candidates.some((each) => identityOf(each) !== identity))
    throw badFile('holds several different keys', 'list them with importKeys, or pass only the one that you mean');
  if (revokedIn(all).has(key.publicKey)) throw revoked();
  return imported(key);
}

const restricted = (): CurveError =>
  badFile(
    'has options, hosts or principals before its key',
    "pass { restricted: true }, and apply each key's restrictions yourself",
  );

export function allKeys(input: unknown, reading: Reading, takesRestricted: boolean): ListedKey[] {
  const all = checkAll(input, reading);
  const barred = revokedIn(all);
  const leaf = all.find(({ entry }) => entry.role === 'certificate')?.key;
  if (leaf && isForeign(leaf)) throw leaf.refusal();
  if (leaf && barred.has(leaf.publicKey)) throw revoked();
  const listed: ListedKey[] = [];
  for (const { entry, key } of all) {
    if (entry.restrictions && !takesRestricted) throw located(restricted(), entry.place);
    if (isForeign(key) || entry.role === 'authority' || barred.has(key.publicKey)) continue;
    const { name, restrictions, use, alg } = entry;
    const details = Object.entries({ name, restrictions, use, alg }).filter(([, text]) => text);
    listed.push({ ...imported(key), ...Object.fromEntries(details) });
  }
  for (const { entry, key } of listed.length === 0 ? all : [])
    if (isForeign(key) && key.isIncomplete) throw located(key.refusal(), entry.place);
  return listed;
}
