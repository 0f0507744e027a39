/** Which of a file's keys `importKey` and `importKeys` give. */
import { CurveError } from '../core.ts';
import { at, type Entry, type Reading } from './entries.ts';
import type { Key } from './halves.ts';
import { readInput } from './input.ts';
import { readText } from './read.ts';
import { type Foreign, isForeign, noKey, revoked, several, severalAndDamaged } from './refusals.ts';
import { search } from './search.ts';
import { revokedKeys } from './ssh-lines.ts';
import { isJwkFile } from './text-file.ts';
import type { ImportedKey } from './types.ts';

interface Checked {
  readonly entry: Entry;
  readonly key: Key | Foreign;
}

const checkAll = (entries: readonly Entry[], { checker }: Reading): Checked[] =>
  entries.map((entry) => {
    const { key, place } = entry;
    return { entry, key: isForeign(key) ? key : at(place, () => checker.check(key)) };
  });

/** Equal for the copies of one key. Nothing is known of a foreign key, so it equals only its own entry. */
const identityOf = ({ entry, key }: Checked): object => (isForeign(key) ? entry : key.publicKey);

const revokedIn = (all: readonly Checked[]): Set<object> =>
  new Set(all.filter(({ entry }) => entry.role === 'revoked').map(identityOf));

/** Fresh arrays. A secret has its own buffer, which the garbage collector never moves. */
function imported({ curve, publicKey, secretKey }: Key): ImportedKey {
  const key: ImportedKey = { curve, publicKey: publicKey.slice() };
  if (secretKey) {
    key.secretKey = new Uint8Array(new ArrayBuffer(secretKey.length));
    key.secretKey.set(secretKey);
  }
  return key;
}

function unlessRevoked(key: Key, all: readonly Checked[]): ImportedKey {
  if (revokedIn(all).has(key.publicKey)) throw revoked();
  return imported(key);
}

/** A file's only secret key, or else its only key. */
function chooseOne(all: readonly Checked[]): ImportedKey {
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
  if (isForeign(key) || candidates.some((each) => identityOf(each) !== identity)) throw several();
  return unlessRevoked(key, all);
}

export function oneKey(input: unknown, reading: Reading): ImportedKey {
  const file = readInput(input, reading);
  if (Array.isArray(file)) return chooseOne(checkAll(file, reading));
  const { text } = file;
  const found = isJwkFile(text) ? undefined : search(text, reading);
  if (found && !isForeign(found)) return unlessRevoked(found, checkAll(revokedKeys(text, reading), reading));
  let all: Checked[];
  try {
    all = checkAll(readText(file, reading), reading);
  } catch (error) {
    if (!found || !(error instanceof CurveError)) throw error;
    // What the search met comes first: a line in quotes is better told that its curve is not allowed.
    throw found.refusal === several ? severalAndDamaged(error) : found.refusal();
  }
  return chooseOne(all);
}

export function allKeys(input: unknown, reading: Reading): (ImportedKey & { name?: string })[] {
  const file = readInput(input, reading);
  const all = checkAll(Array.isArray(file) ? file : readText(file, { ...reading, isListing: true }), reading);
  const barred = revokedIn(all);
  const leaf = all.find(({ entry }) => entry.role === 'certificate')?.key;
  if (leaf && isForeign(leaf)) throw leaf.refusal();
  if (leaf && barred.has(leaf.publicKey)) throw revoked();
  const listed: ReturnType<typeof allKeys> = [];
  for (const { entry, key } of all) {
    if (isForeign(key) || entry.role === 'authority' || barred.has(key.publicKey)) continue;
    listed.push(entry.name ? Object.assign(imported(key), { name: entry.name }) : imported(key));
  }
  return listed;
}
