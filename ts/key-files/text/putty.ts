/** PuTTY's key files, versions 2 and 3. Their MAC has no key unless they are encrypted, so the halves are checked instead. */

import { fromBase64 } from '../encoding/base64.ts';
import type { Entry, Reading } from '../entries.ts';
import { readPublicKey, SshReader } from '../formats/openssh.ts';
import { isWeierstrass } from '../names.ts';
import { badFile, encrypted, isForeign, malformed, notBase64, truncated } from '../refusals.ts';
import type { Lines } from './lines.ts';

export const PUTTY_BEGIN = 'PuTTY-User-Key-File-';

/** This gives the length of the MAC in hex, by the file's version. */
const MAC_DIGITS: ReadonlyMap<string, number> = new Map([
  ['2', 40],
  ['3', 64],
]);

/** Gives the value of each header up to the MAC. One that counts lines has those lines as its value. */
function readHeaders(lines: Lines): Map<string, string> {
  const next = (): string => lines.nextOf('its PuTTY key');
  const headers = new Map<string, string>();
  while (!headers.has('Private-MAC')) {
    const line = next();
    const colon = line.indexOf(':');
    const [name, value] = [line.slice(0, colon), line.slice(colon + 1).trimStart()];
    if (colon < 0 || headers.has(name)) throw malformed('a header of its PuTTY key is missing, or is truncated');
    let body = '';
    for (let left = name.endsWith('-Lines') ? Number(value) : 0; left > 0; left--) body += next();
    headers.set(name, body || value);
  }
  return headers;
}

/** Reads the lines after `first`. */
export function readPutty(first: string, lines: Lines, reading: Reading): Entry {
  const [version, type = ''] = first.slice(PUTTY_BEGIN.length).split(':', 2);
  const [headers, macDigits] = [readHeaders(lines), MAC_DIGITS.get(version)];
  if (!macDigits) throw badFile('is a PuTTY key of an unknown version', 'save it again with PuTTYgen, as version 3');
  const header = (name: string): string => headers.get(name) ?? '';
  if (header('Private-MAC').length < macDigits) throw truncated('its PuTTY key');

  const key = readPublicKey(header('Public-Lines'), reading, type.trim());
  if (isForeign(key)) return { key, role: 'secret' };
  if (header('Encryption') !== 'none')
    throw encrypted('puttygen key.ppk -P -o plain.ppk, with an empty new passphrase');
  const bytes = fromBase64(header('Private-Lines'), reading.scratch);
  if (!bytes) throw notBase64('its PuTTY key');
  let secretKey = new SshReader(bytes).string();
  if (!isWeierstrass(key.curve) && secretKey.length < key.curve.lengths.secretKey) {
    // PuTTY takes a seed for a little-endian number, and may leave out its last zeros.
    const short = secretKey;
    secretKey = reading.scratch.allocate(key.curve.lengths.secretKey);
    secretKey.set(short);
  }
  return { key: { ...key, secretKey }, role: 'secret', name: header('Comment') };
}
