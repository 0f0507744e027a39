/** PEM (RFC 7468), however its lines were broken, joined or indented. No pattern is matched against a block's body. */
import { fromBase64, toBase64 } from './base64.ts';
import { type Element, readElement } from './der.ts';
import type { Halves } from './halves.ts';
import type { Allowed } from './names.ts';
import { privateKeys } from './openssh.ts';
import { readStructure } from './pkix.ts';
import { badFile, encrypted, malformed, OPENSSL_DECRYPTS, quoted, truncated } from './refusals.ts';

const DASHES = '-----';
export const BEGIN = `${DASHES}BEGIN `;
const END = `${DASHES}END `;
const LINE_LENGTH = 64;

interface Block {
  readonly label: string;
  readonly body: string;
}

function* blocksIn(text: string): Generator<Block> {
  for (const part of text.split(BEGIN).slice(1)) {
    const [labelEnd, bodyEnd] = [part.indexOf(DASHES), part.indexOf(END)];
    if (bodyEnd <= labelEnd) throw truncated('a PEM block, which has no END line,');
    yield { label: part.slice(0, labelEnd), body: part.slice(labelEnd + DASHES.length, bodyEnd) };
  }
}

const holdsKey = (label: string): boolean => !label.startsWith('PGP') && /(KEY|CERTIFICATE)$/.test(label);
const holdsCurve = (label: string): boolean => label === 'EC PARAMETERS' || label === 'SM2 PARAMETERS';

export function* pemKeys(text: string, allowed: Allowed): Generator<Halves> {
  const blocks = [...blocksIn(text)];
  if (!blocks.some(({ label }) => holdsKey(label)))
    throw badFile(`has no key, but the PEM block ${quoted(blocks[0].label)}`, 'pass a key or a certificate');

  let parameters: Element | undefined;
  for (const { label, body } of blocks) {
    if (!holdsKey(label) && !holdsCurve(label)) continue;
    const bytes = fromBase64(body);
    if (!bytes && body.includes('Proc-Type:')) throw encrypted(OPENSSL_DECRYPTS);
    if (!bytes) throw malformed('a PEM block has characters that are not base64');
    if (holdsCurve(label)) {
      [parameters] = readElement(bytes);
      continue;
    }
    try {
      if (label === 'OPENSSH PRIVATE KEY') {
        yield* privateKeys(bytes, allowed);
        continue;
      }
      const [root, length] = readElement(bytes);
      // OpenSSL puts its trust settings after such a certificate.
      if (length < bytes.length && label !== 'TRUSTED CERTIFICATE') throw malformed('bytes follow its DER');
      yield readStructure(root, allowed, parameters);
    } finally {
      bytes.fill(0);
    }
  }
}

/** What is not in a block. */
export function aroundBlocks(text: string): string {
  const [first, ...parts] = text.split(BEGIN);
  return [first, ...parts.map((part) => part.slice(part.indexOf(END)))].join('\n');
}

export function pemOf(label: string, der: Uint8Array): string {
  const body = toBase64(der);
  const lines = Array.from({ length: Math.ceil(body.length / LINE_LENGTH) }, (_, i) =>
    body.slice(LINE_LENGTH * i, LINE_LENGTH * (i + 1)),
  );
  return [BEGIN + label + DASHES, ...lines, END + label + DASHES, ''].join('\n');
}
