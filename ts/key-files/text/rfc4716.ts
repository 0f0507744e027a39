/** SSH's public key files (RFC 4716), as `ssh-keygen -e` and PuTTYgen write them. */

import type { Entry, Reading } from '../entries.ts';
import { readPublicKey } from '../formats/openssh.ts';
import type { Lines } from './lines.ts';

export const RFC_4716_BEGIN = '---- BEGIN SSH2 PUBLIC KEY ----';
export const RFC_4716_END = '---- END SSH2 PUBLIC KEY ----';
const COMMENT = 'comment:';

function unquoted(value: string): string {
  const isQuoted = value.length > 1 && value.startsWith('"') && value.endsWith('"');
  // PuTTYgen puts a backslash before these two.
  return isQuoted ? value.slice(1, -1).replace(/\\(["\\])/g, '$1') : value;
}

/** Reads the lines after the BEGIN line. */
export function readRfc4716(lines: Lines, reading: Reading): Entry {
  const next = (): string => lines.nextOf('an SSH2 public key, which has no END line,');
  let [name, base64] = ['', ''];
  for (let line = next(); line !== RFC_4716_END; line = next()) {
    if (!line.includes(':')) {
      base64 += line;
      continue;
    }
    let header = '';
    for (; line.endsWith('\\'); line = next()) header += line.slice(0, -1);
    header += line;
    if (header.slice(0, COMMENT.length).toLowerCase() === COMMENT) name = unquoted(header.slice(COMMENT.length).trim());
  }
  return { key: readPublicKey(base64, reading), name };
}
