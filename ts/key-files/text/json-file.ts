/** The entries of a file in JSON: JWKs, a forge's list, Solana's numbers, or one string that holds a file. */

import { fromFirstMark } from '../encoding/characters.ts';
import { parseJson } from '../encoding/json.ts';
import { type Entry, entriesAt, type Reading } from '../entries.ts';
import { holdsJwk, jwkEntries } from '../formats/jwk.ts';
import { solanaKey } from '../formats/raw.ts';
import { badFile, checkLength, noKey } from '../refusals.ts';
import { hasDamagedBegin } from './pem.ts';
import { holdsSshKey } from './ssh-lines.ts';
import { buriedJwk, textEntries } from './text-file.ts';

export const isListOfObjects = (value: unknown): value is object[] =>
  Array.isArray(value) && value.every((each) => typeof each === 'object');

function embeddedEntries(text: unknown, reading: Reading): Entry[] {
  if (typeof text !== 'string') throw badFile('has no string as its key member', 'pass the member that holds the key');
  checkLength(text.length);
  const entries = textEntries(text, reading);
  if (entries.length === 0) throw noKey();
  return entries;
}

/** Reads an array of JWKs, or else each object's `key`, as a forge lists them. */
export function listEntries(list: object[], reading: Reading): Entry[] {
  if (holdsJwk(list)) return jwkEntries(list, reading);
  return list.flatMap((item, i) => entriesAt(`[${i}].key`, () => embeddedEntries(Object(item).key, reading)));
}

/** A damaged key counts too, so that no other takes its place. */
const holdsFile = (text: string): boolean =>
  ['--BEGIN', '--END', '-- BEGIN'].some((sign) => text.includes(sign)) || hasDamagedBegin(text) || holdsSshKey(text);

/** A line of known_hosts or of an INI file may begin with a bracket too. */
function beginsAsJson(text: string): boolean {
  if (!text.startsWith('[')) return text.startsWith('{');
  const firstItem = text.slice(1).split(',', 1)[0].trim();
  return '{["]'.includes(firstItem[0]) || Number.isFinite(Number(firstItem));
}

/** Gives nothing if the text is not JSON, or is only some other encoding in quotes. */
export function jsonEntries(given: string, reading: Reading): Entry[] | undefined {
  const text = fromFirstMark(given).split('\0', 1)[0].trimEnd();
  const json = beginsAsJson(text) || text.startsWith('"') ? parseJson(text) : undefined;
  if (!json && !beginsAsJson(text)) return undefined;
  if (!json) throw badFile('is bad JSON: it may be truncated, or have a trailing comma', 'copy the whole file again');
  const { value, strings } = json;
  if (holdsJwk(value)) return jwkEntries(value as object, reading);
  if (isListOfObjects(value)) return listEntries(value, reading);
  const files = strings.filter(holdsFile);
  if (files.length > 1)
    throw badFile(
      'is JSON with several different keys or copies of one',
      'pass the member that holds the one you mean',
    );
  if (files.length === 1 && (strings.includes('kty') || strings.includes('crv'))) throw buriedJwk();
  if (files.length === 1) return embeddedEntries(files[0], reading);
  if (typeof value === 'string') return undefined;
  return Array.isArray(value) ? [solanaKey(value, reading)] : jwkEntries(value as object, reading);
}
