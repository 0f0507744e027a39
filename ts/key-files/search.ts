/**
 * `importKey`'s first try: a search for PEM, a JWK or a plain SSH key anywhere in a text, as in a .env file or a letter.
 * It trusts no position, so it gives a key only if everything that it finds is that key.
 */
import { CurveError } from '../core.ts';
import type { Entry, Reading } from './entries.ts';
import type { Key } from './halves.ts';
import { jwkAmid } from './jwk.ts';
import { SSH_NAMES } from './names.ts';
import { readPublicKey } from './openssh.ts';
import { blockReader, holdsKey, holdsRequest, splitBlocks } from './pem.ts';
import { type Foreign, isForeign, several } from './refusals.ts';
import { hasKeyAmid, keysAmid, mayHoldKey } from './ssh-lines.ts';
import { fromFirstMark, isComment, Lines } from './text.ts';

const PLAIN_TYPES = [...SSH_NAMES.values()];

/** Gives `undefined` at anything that only the reading of a whole file can judge. */
function* keysAnywhere(text: string, reading: Reading): Generator<Entry['key'] | undefined> {
  const { before, blocks } = splitBlocks(fromFirstMark(text));
  if (blocks.length > 0 && !blocks.some(({ label }) => holdsKey(label))) yield undefined;
  const readBlock = blockReader(reading);
  for (const block of blocks) if (!holdsRequest(block.label)) for (const { key } of readBlock(block)) yield key;

  const [jwks, rest] = jwkAmid([before].concat(blocks.map(({ after }) => after)).join('\n'), reading);
  for (const { key } of jwks) yield key;
  if (rest.includes('BEGIN SSH2 PUBLIC KEY')) yield undefined;
  const lines = new Lines(hasKeyAmid(rest) ? rest : '');
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    if (!mayHoldKey(line) || isComment(line)) continue;
    for (const [base64, type] of keysAmid(line)) {
      const key = readPublicKey(base64, reading, type);
      yield isForeign(key) || PLAIN_TYPES.includes(type) ? key : undefined;
    }
  }
}

function onlyKey(found: Iterable<Entry['key'] | undefined>, { checker }: Reading): Key | Foreign | undefined {
  let kept: Key | undefined;
  for (const halves of found) {
    if (!halves || isForeign(halves)) return halves;
    const key = checker.check(halves);
    if (kept && kept.publicKey !== key.publicKey) return { refusal: several };
    if (!kept?.secretKey) kept = key;
  }
  return kept;
}

/** The key, which may be revoked; or why there is none; or nothing, if the text has no key or a damaged one. */
export function search(text: string, reading: Reading): Key | Foreign | undefined {
  try {
    return onlyKey(keysAnywhere(text, reading), reading);
  } catch (error) {
    if (error instanceof CurveError) return undefined;
    throw error;
  }
}
