/** PEM (RFC 7468), however its lines were broken, joined or indented. No pattern is matched against a block's body. */
import type { Curve } from '../types.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { readElement } from './der.ts';
import type { Entry, Reading } from './entries.ts';
import { privateKeys } from './openssh.ts';
import { curveOfParameters, readStructure } from './pkix.ts';
import { encrypted, type Foreign, malformed, notBase64, OPENSSL_DECRYPTS, truncated } from './refusals.ts';
import { withoutStandIns } from './text.ts';

const DASHES = '-----';
export const BEGIN = `${DASHES}BEGIN `;
const END = `${DASHES}END `;
const LINE_LENGTH = 64;

export interface Block {
  readonly label: string;
  /** Nothing, if the block has no END line. */
  readonly body?: string;
  /** From its END line up to the next block. */
  readonly after: string;
}

function blockOf(part: string): Block {
  const [labelEnd, bodyEnd] = [part.indexOf(DASHES), part.indexOf(END)];
  if (bodyEnd <= labelEnd) return { label: '', after: '' };
  const body = part.slice(labelEnd + DASHES.length, bodyEnd);
  return { label: part.slice(0, labelEnd).trim(), body, after: part.slice(bodyEnd) };
}

export function splitBlocks(text: string): { before: string; blocks: Block[] } {
  const parts = text.split(BEGIN);
  return { before: parts[0], blocks: parts.slice(1).map(blockOf) };
}

export const holdsKey = (label: string): boolean =>
  !label.startsWith('PGP') && (label.endsWith('KEY') || label.endsWith('CERTIFICATE'));
export const holdsRequest = (label: string): boolean => label.endsWith('CERTIFICATE REQUEST');
const holdsCurve = (label: string): boolean => label === 'EC PARAMETERS' || label === 'SM2 PARAMETERS';

/** A block whose BEGIN line is damaged must not pass for other text, or a CA could take a leaf's place. */
export function checkNoEnd(text: string): void {
  if (text.includes(END)) throw malformed('it has an END line, but no BEGIN line');
}

/** Nor must a certificate whose two lines are both damaged. The base64 of a DER sequence begins with M. */
export function checkNoCertificate(text: string): void {
  if (text.includes('CERTIFICATE') && /BEGIN.{1,6}CERTIFICATE.{1,40}M[A-I][\w+/%]{20}/s.test(text))
    throw malformed("a certificate's BEGIN and END lines are damaged");
}

/** What follows a block's END line, which `checkEndLine` has passed. */
export const textAfter = ({ after }: Block): string => after.slice(after.indexOf(DASHES, END.length) + DASHES.length);

export function checkEndLine({ label, after }: Block): void {
  const labelEnd = after.indexOf(DASHES, END.length);
  if (labelEnd < 0) throw truncated('its END line');
  if (!holdsKey(label) && holdsKey(after.slice(END.length, labelEnd))) throw malformed('its two labels differ');
}

/** Reads one file's blocks in turn, since a block of parameters gives the curve of those after it. */
export function blockReader({ allowed, scratch, parts }: Reading): (block: Block) => readonly Entry[] {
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

  return ({ label, body }) => {
    if (body === undefined) throw truncated('a PEM block, which has no END line,');
    if (holdsCurve(label)) {
      let curve: Curve | Foreign | undefined;
      around = () => {
        curve ??= curveOfParameters(readElement(decode(body)), allowed);
        return curve;
      };
    }
    if (!holdsKey(label) && !holdsRequest(label)) return [];
    return parts.of(around, `${label}${DASHES}${body}`, () => readKeys(label, decode(body)));
  };
}

export function pemOf(label: string, der: Uint8Array): string {
  const body = toBase64(der);
  const lines = Array.from({ length: Math.ceil(body.length / LINE_LENGTH) }, (_, i) =>
    body.slice(LINE_LENGTH * i, LINE_LENGTH * (i + 1)),
  );
  return [BEGIN + label + DASHES, ...lines, END + label + DASHES, ''].join('\n');
}
