/** The lines of .pub, authorized_keys, known_hosts and allowed_signers files, as OpenSSH's manuals give them. */

import type { CurveError } from '../../core.ts';
import { fromFirstMark, matches } from '../encoding/characters.ts';
import { type Entry, entriesAt, type Reading } from '../entries.ts';
import { isKnownType, readPublicKey } from '../formats/openssh.ts';
import { badFile, located, malformed, truncated } from '../refusals.ts';
import { Lines } from './lines.ts';

const [SPACE, NO_BREAK_SPACE, QUOTE, BACKSLASH] = Array.from(' \xa0"\\', (character) => character.charCodeAt(0));

/** A key's first field is a length below 2^8, so its base64 begins thus. */
const KEY_START = 'AAAA';
const REVOKED = '@revoked';

/** The base64 of a type's length and of its first letters: ssh-, ecdsa, sk- or rsa-. */
const KEY_BYTES = /AAAA..(?:NzaC|VjZH|NrL|JzYS)/;
const TYPE_AND_MORE = /(?:ssh-(?:ed25519|ed448|rsa|dss)|ecdsa-sha2-|rsa-sha2-)\S{0,60}\s+(?:A|\S{20})/;

/** Tells whether the text holds an SSH key, even one whose type or whose bytes are damaged. */
export const holdsSshKey = (text: string): boolean => matches(KEY_BYTES, text) || matches(TYPE_AND_MORE, text);

interface SshLine {
  /** Such as `@revoked`, or empty. */
  readonly marker: string;
  /** The options, hosts or principals. */
  readonly restrictions: string;
  readonly type: string;
  readonly base64: string;
  readonly comment: string;
}

const isSpace = (code: number): boolean => code <= SPACE || code === NO_BREAK_SPACE;

/** Gives the first field, in which quotes may hold spaces, and the rest. */
function splitField(text: string): [field: string, rest: string] {
  let end = 0;
  let inQuotes = false;
  for (; end < text.length && (inQuotes || !isSpace(text.charCodeAt(end))); end++) {
    const code = text.charCodeAt(end);
    if (code === BACKSLASH && text.charCodeAt(end + 1) === QUOTE) end++;
    else if (code === QUOTE) inQuotes = !inQuotes;
  }
  return [text.slice(0, end), fromFirstMark(text.slice(end))];
}

/** Gives nothing, unless a type of key begins the line, or stands before a key outside quotes. */
export function parseLine(line: string): SshLine | undefined {
  if (!line.includes('-')) return undefined;
  const [marker, unmarked] = line.startsWith('@') ? splitField(line) : ['', line];
  for (let rest = unmarked; rest !== '' && !rest.startsWith('#'); ) {
    const [type, after] = splitField(rest);
    if (after.startsWith(KEY_START) ? /^[a-z]\w*-[\w@.-]+$/.test(type) : rest === unmarked && isKnownType(type)) {
      const [base64, comment] = splitField(after);
      return { marker, restrictions: unmarked.slice(0, -rest.length).trimEnd(), type, base64, comment };
    }
    rest = after;
  }
  return undefined;
}

const outsideQuotes = (text: string): string => text.replaceAll('\\"', '').replace(/"[^"]*"/g, '');

/** Reads the line's own key. */
function readLine({ marker, restrictions, type, base64, comment }: SshLine, reading: Reading): Entry['key'] {
  const bare = outsideQuotes(restrictions);
  if (bare.includes('-----') || matches(KEY_BYTES, bare) || bare.split(/[^\w@.-]+/).some(isKnownType))
    throw malformed('the text before its SSH key holds the remains of another key');
  // An option that has lost a quote would give its text as the key, and the line's own key as the comment.
  if (restrictions && holdsSshKey(comment) && outsideQuotes(comment).includes('"'))
    throw malformed('a quote is missing from its options');
  if (!base64.startsWith(KEY_START))
    throw KEY_START.startsWith(base64) ? truncated('its SSH key') : malformed('its SSH key is damaged');
  if (!['', REVOKED, '@cert-authority'].includes(marker.toLowerCase()))
    throw malformed('its marker is neither @cert-authority nor @revoked');
  return readPublicKey(base64, reading, type);
}

/** Gives nothing for a revoked key, which `revokedKeys` finds. */
export function lineEntries(line: SshLine, reading: Reading): Entry[] {
  const { marker, restrictions, comment: name } = line;
  if (marker.toLowerCase() === REVOKED) return [];
  const key = readLine(line, reading);
  const isAuthority = marker || /(^|[\s,])cert-authority([\s,]|$)/i.test(outsideQuotes(restrictions));
  return [isAuthority ? { key, name, role: 'authority' } : { key, name, restrictions }];
}

/** Tells whether the line begins with an option that takes a text, in which anything may be quoted. */
export function beginsWithOptions(line: string): boolean {
  const end = line.indexOf('="');
  // ENVIRONMENT="production", in a .env file.
  const isPlainVariable = line.indexOf('"', end + 2) === line.length - 1 && !line.includes('-----');
  return (
    end > 0 &&
    !isPlainVariable &&
    /(^|,)(command|environment|from|principals|permit(open|listen)|tunnel|expiry-time)$/i.test(line.slice(0, end))
  );
}

export const noOwnKey = (): CurveError =>
  badFile(
    'is not a line of SSH with a key of its own, and may be truncated',
    `give each key a line with no quotes around it, and begin other lines with #; for KEY="…", pass the variable's value`,
  );

/** `cat` or quoting can move the marker from the start of its line, and it is then unclear which key it means. */
function hasStrayRevocation(text: string, line: SshLine | undefined): boolean {
  const rest = line ? `${outsideQuotes(line.restrictions)} ${line.base64} ${line.comment}` : text;
  // A comment may switch a revocation off, but may not run into one.
  const start = rest.search(text.startsWith('#') ? /[^ \t#]@revoked\s/i : /@revoked(?![\w.-])/i);
  return start >= 0 && ((start === 0 && !line) || holdsSshKey(rest.slice(start)));
}

/** Looks at every line by itself, so that no unfinished entry before a revocation can swallow it. */
export function revokedKeys(file: string, reading: Reading): Entry[] {
  const entries: Entry[] = [];
  const lines = new Lines(file.includes('@') ? file : '');
  for (let text = lines.next(); text !== undefined; text = lines.next()) {
    if (!matches(/@revoked/i, text)) continue;
    const [line, place] = [parseLine(text), `line ${lines.number}`];
    if (hasStrayRevocation(text, line))
      throw located(badFile('has @revoked amid other text', 'give the marker, its hosts and its key one line'), place);
    if (line?.marker.toLowerCase() === REVOKED)
      entries.push(...entriesAt(place, () => [{ key: readLine(line, reading), role: 'revoked' }]));
  }
  return entries;
}
