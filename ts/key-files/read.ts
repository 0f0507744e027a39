/** Tells which format an input has. */
import { copyOf, isBytes, lengthOf, sameBytes, wrongType } from '../core.ts';
import { readElement, TAG } from './der.ts';
import { type Halves, oneKeyOf } from './halves.ts';
import { jwkKeys, parseJson } from './jwk.ts';
import type { Allowed } from './names.ts';
import { publicLines, seedAndKey } from './openssh.ts';
import { aroundBlocks, BEGIN, pemKeys } from './pem.ts';
import { readStructure } from './pkix.ts';
import { badFile, MOST_BYTES, malformed, tooLong } from './refusals.ts';
import type { ImportedKey } from './types.ts';

const LIBSODIUM_BYTES = 64;
const TAB = 9;
const SPACE = 32;

/** DER begins with the character 0, as text may; but then comes a length or a tag that no text has. */
const isDer = (bytes: Uint8Array): boolean =>
  bytes[0] === TAG.sequence && bytes.subarray(1, 6).some((byte) => byte >= 0x80 || (byte > 0 && byte < TAB));

/**
 * The formats are ASCII, so this only has to keep that intact: it reads UTF-16 after its mark, and otherwise a
 * character from each byte. TextDecoder would index tables by a secret, and Jest's jsdom lacks it.
 */
function textOf(bytes: Uint8Array): string {
  const mark = 256 * bytes[0] + bytes[1];
  const low = Number(mark === 0xfeff);
  const units =
    mark === 0xfeff || mark === 0xfffe
      ? Uint16Array.from({ length: bytes.length >> 1 }, (_, i) => bytes[2 * i + low] | (bytes[2 * i + 1 - low] << 8))
      : bytes;
  let text = '';
  for (let i = 0; i < units.length; i += 4096) text += String.fromCharCode(...units.subarray(i, i + 4096));
  if (units !== bytes) units.fill(0);
  return text;
}

/** What stands for white space: escapes that nothing has expanded, and a no-break space, in UTF-8's bytes or not. */
const SPACES = ['\\\\r', '\\\\n', '\\r', '\\n', '\xc2\xa0', '\xa0'];

function* textKeys(given: string, allowed: Allowed): Generator<Halves> {
  // UTF-16 that was read as UTF-8 has a NUL beside each character. A byte-order mark is outside ASCII in any reading.
  const text = given.replaceAll('\0', '').replace(/^[^!-~]+/, '');
  if (text.startsWith('{') && (text.includes('"kty"') || !text.includes(BEGIN))) {
    yield* jwkKeys(parseJson(text), allowed);
    return;
  }
  const spaced = SPACES.reduce((rest, space) => rest.replaceAll(space, space.endsWith('\xa0') ? ' ' : '\n'), text);
  if (spaced.includes(BEGIN)) yield* pemKeys(spaced, allowed);
  yield* publicLines(aroundBlocks(spaced), allowed);
}

/** PKCS #8 can have 64 bytes too, and a seed can begin as DER does. Halves that match settle it. */
function libsodiumKey(bytes: Uint8Array, allowed: Allowed): Halves | undefined {
  const curve = bytes.length === LIBSODIUM_BYTES && allowed.find('ed25519');
  if (!curve) return undefined;
  const halves = seedAndKey(curve, bytes);
  return sameBytes(curve.getPublicKey(halves.secretKey as Uint8Array), halves.publicKeys[0]) ? halves : undefined;
}

function* bytesKeys(bytes: Uint8Array, allowed: Allowed): Generator<Halves> {
  const libsodium = libsodiumKey(bytes, allowed);
  if (libsodium) {
    yield libsodium;
  } else if (isDer(bytes)) {
    const [root, length] = readElement(bytes);
    if (bytes.subarray(length).some((byte) => byte > SPACE))
      throw malformed('bytes follow its DER, which may be another key');
    yield readStructure(root, allowed);
  } else if (bytes.length === LIBSODIUM_BYTES && bytes.reduce((bits, byte) => bits | byte) >= 0x80) {
    allowed.byId('ed25519');
    throw badFile("has the 64 bytes of libsodium's secret key, but halves that do not match", 'export the key again');
  } else {
    yield* textKeys(textOf(bytes), allowed);
  }
}

function keyIn(input: unknown, allowed: Allowed): ImportedKey | undefined {
  if (typeof input === 'string') {
    if (input.length > MOST_BYTES) throw tooLong();
    return oneKeyOf(textKeys(input, allowed));
  }
  if (isBytes(input)) {
    if (lengthOf(input) > MOST_BYTES) throw tooLong();
    const bytes = copyOf('input', input);
    try {
      return oneKeyOf(bytesKeys(bytes, allowed));
    } finally {
      bytes.fill(0);
    }
  }
  if (Object.prototype.toString.call(input) === '[object Object]') return oneKeyOf(jwkKeys(input as object, allowed));
  const fix = 'wrap an ArrayBuffer in new Uint8Array(), or export a key object first';
  throw wrongType('input', "a file's text or bytes, or a JWK", input, fix);
}

export function readKey(input: unknown, allowed: Allowed): ImportedKey {
  const key = keyIn(input, allowed);
  if (key) return key;
  throw badFile(
    "holds no key in PEM, DER, JWK, OpenSSH's or libsodium's format, or is truncated",
    "pass a file's contents, not its path; decode bare base64 or hex first; a raw key needs no importing",
  );
}
