/** The lines of .pub, authorized_keys and known_hosts files, as the sshd manual gives them. */
import { addAt, type Entry, type Reading } from './entries.ts';
import { isKnownType, readPublicKey } from './openssh.ts';
import { badFile, malformed, truncated } from './refusals.ts';
import { fromFirstMark, isComment, Lines } from './text.ts';

const [SPACE, NO_BREAK_SPACE, QUOTE, BACKSLASH] = Array.from(' \xa0"\\', (character) => character.charCodeAt(0));

/** A key's first field is a length below 2^8, so its base64 begins thus. */
const KEY_START = 'AAAA';
const REVOKED = '@revoked';
export const SHORTEST_TYPE = 'ssh-rsa';

export interface SshLine {
  /** Such as `@revoked`, or empty. */
  readonly marker: string;
  /** The options, or the hosts. */
  readonly options: string;
  readonly type: string;
  readonly base64: string;
  readonly comment: string;
}

const isSpace = (code: number): boolean => code <= SPACE || code === NO_BREAK_SPACE;

/** The first field, in which quotes may hold spaces, and the rest. */
function splitField(text: string): [field: string, rest: string] {
  let end = 0;
  let inQuotes = false;
  for (; end < text.length && (inQuotes || !isSpace(text.charCodeAt(end))); end++) {
    const code = text.charCodeAt(end);
    if (code === BACKSLASH && text.charCodeAt(end + 1) === QUOTE) end++;
    else if (code === QUOTE) inQuotes = !inQuotes;
  }
  return [text.slice(0, end), text.slice(end).trimStart()];
}

const beginsKey = (type: string, rest: string): boolean =>
  isKnownType(type) || (rest.startsWith(KEY_START) && /^[a-z]\w*-[\w@.-]+$/.test(type));

/** Nothing, unless a type of key stands where a line has it: first, or after the marker and the options. */
export function parseLine(line: string): SshLine | undefined {
  const hasFields = line.includes(' ') || line.includes('\t') || line.includes('\xa0');
  if (!hasFields || !line.includes('-')) return undefined;
  const [marker, unmarked] = line.startsWith('@') ? splitField(line) : ['', line];
  const first = splitField(unmarked);
  const hasOptions = !beginsKey(...first);
  const [type, rest] = hasOptions ? splitField(first[1]) : first;
  if (hasOptions && !beginsKey(type, rest)) return undefined;
  const [base64, comment] = splitField(rest);
  return { marker, options: hasOptions ? first[0] : '', type, base64, comment };
}

const namesAuthority = (options: string): boolean =>
  options !== '' && /(^|,)cert-authority(,|$)/i.test(options.replaceAll('\\"', '').replace(/"[^"]*"/g, ''));

/** The line's own key. `revokedKeys` finds those that are revoked. */
export function lineEntries({ marker, options, type, base64, comment }: SshLine, reading: Reading): Entry[] {
  if (!base64.startsWith(KEY_START))
    throw KEY_START.startsWith(base64) ? truncated('its SSH key') : malformed('its SSH key is damaged');
  const known = marker.toLowerCase();
  if (known === REVOKED) return [];
  if (known && known !== '@cert-authority') throw malformed('its marker is neither @cert-authority nor @revoked');
  const role = known || namesAuthority(options) ? 'authority' : undefined;
  return [{ key: readPublicKey(base64, reading, type), role, name: comment }];
}

/** Whether it begins with an option that takes a text, in which anything may be quoted. */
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

export const noOwnKey = (): Error =>
  badFile(
    'is not a line of SSH with a key of its own, and may be truncated',
    'give each key a line, with no quotes around it, and begin any other line with #',
  );

/** A quick test, which spares most lines a pattern. */
export const mayHoldKey = (text: string): boolean =>
  text.length > SHORTEST_TYPE.length + KEY_START.length && text.includes(KEY_START);

/** It looks back from the key for the type, since a search for types would try each one sixty ways. */
const TYPE_AND_KEY = /AAAA(?<=((?:ssh|ecdsa|sk)-[\w@.-]{1,60})[ \t\xc2\xa0]+AAAA)[\w+/=]*/g;
const FIRST_KEY = new RegExp(TYPE_AND_KEY.source);

export const hasKeyAmid = (text: string): boolean => mayHoldKey(text) && text.search(TYPE_AND_KEY) >= 0;

/** Each key in some text, wherever it stands, and then its type. */
export const keysAmid = (text: string): Iterable<RegExpMatchArray> => text.matchAll(TYPE_AND_KEY);

/** The text after each `@revoked` in a line, but for one in the options or the hosts of a line that is sound. */
function afterRevocations(line: string): string[] {
  const isSimple = line.startsWith(REVOKED) && !line.includes('@', 1);
  if (isSimple) return [line.slice(REVOKED.length)];
  const parsed = parseLine(line);
  const isSound = parsed && ['', '@cert-authority'].includes(parsed.marker) && !/\W@revoked$/i.test(parsed.options);
  return (isSound ? `${parsed.base64} ${parsed.comment}` : line).split(/^@revoked|@revoked(?![\w.-])/i).slice(1);
}

/**
 * Every key that follows `@revoked`, outside the lines that are comments. The marker counts wherever it stands, since
 * `cat`, quoting or a byte-order mark can move it from the start of its line.
 */
export function revokedKeys(text: string, reading: Reading): Entry[] {
  const entries: Entry[] = [];
  if (!text.includes('@r') && !text.includes('@R')) return entries;
  const lines = new Lines(text);
  let previous = '';
  for (let given = lines.next(); given !== undefined; given = lines.next()) {
    // A line may have been broken before its key.
    const goesOn = given.startsWith(KEY_START) && previous.startsWith(REVOKED) && !mayHoldKey(previous);
    const line = goesOn ? `${previous} ${given}` : given;
    previous = given;
    if (!mayHoldKey(line) || !/@revoked/i.test(line) || isComment(line)) continue;
    for (const rest of afterRevocations(fromFirstMark(line))) {
      // A host's name may begin as a key does, so one that follows its type comes first.
      const base64 = rest.match(FIRST_KEY)?.[0] ?? /[^!-~](AAAA[\w+/=]*)/.exec(rest)?.[1];
      if (base64)
        addAt(entries, `line ${lines.number}`, () => [{ key: readPublicKey(base64, reading), role: 'revoked' }]);
    }
  }
  return entries;
}
