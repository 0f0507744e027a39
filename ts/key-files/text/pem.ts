/** PEM (RFC 7468), however its lines were broken, joined or indented. No pattern is matched against a block's body. */

import type { Curve } from '../../types.ts';
import { fromBase64, toBase64 } from '../encoding/base64.ts';
import { matches, withoutStandIns } from '../encoding/characters.ts';
import { readElement } from '../encoding/der.ts';
import type { Entry, Reading } from '../entries.ts';
import { privateKeys } from '../formats/openssh.ts';
import { curveOfParameters, readStructure } from '../formats/pkix.ts';
import {
  badFile,
  encrypted,
  type Foreign,
  malformed,
  notBase64,
  OPENSSL_DECRYPTS,
  quoted,
  truncated,
} from '../refusals.ts';

const DASHES = '-----';
export const BEGIN = `${DASHES}BEGIN `;
const END = `${DASHES}END `;
const LINE_LENGTH = 64;

interface Block {
  readonly label: string;
  readonly entries: readonly Entry[];
  /** This is the text between its END line and the next block. */
  readonly after: string;
}

const holdsKey = (label: string): boolean =>
  ['KEY', 'CERTIFICATE', 'CERTIFICATE REQUEST'].some((ending) => label.endsWith(ending));
const holdsCurve = (label: string): boolean => label === 'EC PARAMETERS' || label === 'SM2 PARAMETERS';

/** These blocks hold keys that are not read here. They count, so that no other key takes their place. */
function unreadEntries(label: string): Entry[] {
  const unread = (fix: string): Foreign => ({ refusal: () => badFile(`is the PEM block ${quoted(label)}`, fix) });
  if (label === 'PKCS7')
    return [{ key: unread('take its certificates out: openssl pkcs7 -print_certs'), role: 'certificate' }];
  const role = label.includes('PRIV') ? 'secret' : undefined;
  return label.endsWith('KEY BLOCK') ? [{ key: unread('export it for SSH: gpg --export-ssh-key'), role }] : [];
}

export const hasDamagedBegin = (text: string): boolean =>
  text.includes('BEGIN') && matches(/BEGIN.{1,24}(?:CERTIFICATE|KEY).{1,40}[\w+/%]{40}/s, text);

/** The base64 of a DER sequence begins with M. */
const BARE_BODY = /^M[A-I][\w+/]{57}[\w+/=]*$/m;

/** Checks text that is in no block. A damaged block must not pass for it, or a CA could take a leaf's place. */
export function checkNoRemains(text: string, isBesideBlock: boolean): void {
  if (text.includes(END))
    throw malformed('a PEM block has its END line, but its BEGIN line is damaged, missing or in a comment');
  if (hasDamagedBegin(text) || (isBesideBlock && matches(BARE_BODY, text)))
    throw badFile(
      'has a PEM block whose BEGIN and END lines are damaged',
      'copy it again; or, if a web form has put + for its spaces, decode it with URLSearchParams',
    );
}

/** Reads one file's blocks in turn, each from after its `BEGIN`. A block of parameters gives the curve of those after it. */
export function blockReader({ allowed, scratch }: Reading): (text: string) => Block {
  let around: (() => Curve | Foreign) | undefined;

  function decode(body: string): Uint8Array {
    const bytes = fromBase64(withoutStandIns(body), scratch);
    if (!bytes) throw body.includes('Proc-Type:') ? encrypted(OPENSSL_DECRYPTS) : notBase64('a PEM block');
    return bytes;
  }

  function readKeys(label: string, bytes: Uint8Array): Entry[] {
    if (label === 'OPENSSH PRIVATE KEY') return privateKeys(bytes, allowed);
    const root = readElement(bytes);
    // OpenSSL puts its trust settings after such a certificate.
    if (root.end < bytes.length && label !== 'TRUSTED CERTIFICATE') throw malformed('bytes follow its DER');
    return [readStructure(root, allowed, around)];
  }

  return (text) => {
    const [labelEnd, bodyEnd] = [text.indexOf(DASHES), text.indexOf(END)];
    if (bodyEnd <= labelEnd) throw truncated('a PEM block, which has no END line,');
    const [label, body] = [text.slice(0, labelEnd).trim(), text.slice(labelEnd + DASHES.length, bodyEnd)];
    if (holdsCurve(label)) {
      let curve: Curve | Foreign | undefined;
      around = () => {
        curve ??= curveOfParameters(readElement(decode(body)), allowed);
        return curve;
      };
    }
    const entries = holdsKey(label) ? readKeys(label, decode(body)) : unreadEntries(label);
    const end = text.indexOf(DASHES, bodyEnd + END.length);
    if (end < 0) throw truncated('its END line');
    if (!holdsKey(label) && label !== text.slice(bodyEnd + END.length, end).trim())
      throw malformed('its two labels differ');
    return { label, entries, after: text.slice(end + DASHES.length) };
  };
}

export function pemOf(label: string, der: Uint8Array): string {
  const body = toBase64(der);
  const lines = Array.from({ length: Math.ceil(body.length / LINE_LENGTH) }, (_, i) =>
    body.slice(LINE_LENGTH * i, LINE_LENGTH * (i + 1)),
  );
  return [BEGIN + label + DASHES, ...lines, END + label + DASHES, ''].join('\n');
}
