/** The usual mistakes. Each is a function that gives the attempts that would undo it, and two tables list them. */
import { PAIRS } from 'generated/tables';
import { isBytes, plainView } from '../core.ts';
import { type Attempt, changed, DIGEST_LENGTHS, keyInFile, outcomeOf, sizeOf, takesOption } from './attempt.ts';

export type Mistake = (attempt: Attempt) => Attempt[];

const ARGUMENTS = ['signature', 'message', 'publicKey'] as const;
const OTHER_ORDERS = [
  [1, 0, 2],
  [0, 2, 1],
  [2, 1, 0],
  [1, 2, 0],
  [2, 0, 1],
];

const swapped: Mistake = (attempt) =>
  OTHER_ORDERS.map((order) => {
    const passed = order.map((i) => ARGUMENTS[i]);
    const parts = Object.fromEntries(passed.map((name, place) => [name, attempt[ARGUMENTS[place]]]));
    return changed(attempt, parts, `pass (${ARGUMENTS.join(', ')}) in that order, not (${passed.join(', ')})`);
  });

const MOST_TEXT_BYTES = 2 ** 20;

/** Each gives nothing for a text that is not in its encoding. */
const DECODERS: Record<string, (text: string) => Uint8Array | undefined> = {
  hex(text) {
    const digits = text.replace(/^0x/i, '');
    if (digits.length % 2 > 0 || /[^\da-f]/i.test(digits)) return undefined;
    return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  },
  base64(text) {
    const digits = text.replace(/==?$/, '').replaceAll('-', '+').replaceAll('_', '/');
    if (digits.length % 4 === 1 || /[^\da-z+/]/i.test(digits)) return undefined;
    return Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
  },
};

const stillText =
  (name: (typeof ARGUMENTS)[number]): Mistake =>
  (attempt) => {
    const value = attempt[name];
    const text = isBytes(value) && sizeOf(value) <= MOST_TEXT_BYTES ? new TextDecoder().decode(value) : value;
    if (typeof text !== 'string' || text.length > MOST_TEXT_BYTES) return [];
    return Object.entries(DECODERS).flatMap(([encoding, decode]) => {
      const bytes = decode(text.replace(/\s/g, ''));
      return bytes?.length ? [changed(attempt, { [name]: bytes }, `decode ${name} from ${encoding} text`)] : [];
    });
  };

const stringMessage: Mistake = (attempt) =>
  typeof attempt.message === 'string'
    ? [changed(attempt, { message: new TextEncoder().encode(attempt.message) }, 'encode message with TextEncoder')]
    : [];

const otherScheme: Mistake = (attempt) => {
  const pair = PAIRS.find(({ curve, scheme }) => attempt.verifier === curve || attempt.verifier === scheme);
  if (!pair) return [];
  const { format } = attempt.options;
  const options = format !== undefined && takesOption(pair.scheme, 'format') ? { format } : {};
  const dropped = Object.keys(attempt.options).filter((key) => !(key in options));
  const without = dropped.length > 0 ? ` without ${dropped.join(' or ')}` : '';
  const [verifier, title] = attempt.verifier === pair.scheme ? [pair.curve, 'ECDSA'] : [pair.scheme, pair.title];
  return [changed(attempt, { verifier, options }, `call ${verifier.id}.verify${without} (it is signed by ${title})`)];
};

const secretAsKey: Mistake = (attempt) => {
  const { verifier, publicKey: given } = attempt;
  const publicKey = isBytes(given) && outcomeOf(() => verifier.getPublicKey(given));
  return isBytes(publicKey) ? [changed(attempt, { publicKey }, 'pass the public key, not the secret key')] : [];
};

const keyFile: Mistake = (attempt) => {
  if (sizeOf(attempt.publicKey) <= attempt.verifier.lengths.publicKey + 1) return [];
  const publicKey = keyInFile(attempt);
  return isBytes(publicKey) ? [changed(attempt, { publicKey }, 'read publicKey with importKey')] : [];
};

/** `kind` is a form of curve, or the id of a scheme that has none. */
const prefixedKey =
  (kind: string, prefixes: readonly number[], reason: string): Mistake =>
  (attempt) => {
    const { verifier, publicKey: key } = attempt;
    const { id, form = id, lengths } = verifier;
    if (form !== kind || !isBytes(key) || sizeOf(key) !== lengths.publicKey + 1) return [];
    const advice = `drop the first byte of publicKey (${reason})`;
    return prefixes.includes(key[0]) ? [changed(attempt, { publicKey: plainView(key).subarray(1) }, advice)] : [];
  };

interface Caveats {
  readonly reason?: string;
  /** Tells whether the value can let a forgery pass, where the attempt's own cannot. */
  isRisky?(value: unknown, attempt: Attempt): boolean;
}

/** Among `values`, `undefined` leaves the option out. A value that `verify` refuses on this curve is passed over. */
const otherOption =
  (name: string, values: readonly unknown[], { reason, isRisky }: Caveats = {}): Mistake =>
  (attempt) => {
    if (!takesOption(attempt.verifier, name)) return [];
    const { [name]: given, ...rest } = attempt.options;
    const why = reason ? ` (${reason})` : '';
    return values
      .filter((value) => value !== given)
      .map((value) => {
        if (value === undefined) return changed(attempt, { options: rest }, `leave out ${name}${why}`);
        const written = `${name}: ${typeof value === 'string' ? `'${value}'` : value}`;
        const [options, risk] = [{ ...rest, [name]: value }, isRisky?.(value, attempt) ? written : undefined];
        return changed(attempt, { options }, `pass ${written}${why}`, risk);
      });
  };

const bitsIn = (hash: unknown): number => Number(/\d+/.exec(String(hash))?.[0]);

/** Gives the length of the digest that ECDSA would make. A custom curve may have chosen any hash, so it counts as the longest. */
function digestLength({ verifier: { status, lengths }, options: { hash } }: Attempt): number {
  if (typeof hash === 'string') return bitsIn(hash) / 8;
  return status === 'custom' || lengths.secretKey > 48 ? 64 : lengths.secretKey > 32 ? 48 : 32;
}

/** elliptic and others take a digest as a number, so that it can lack its leading zeros. */
const shortDigest: Mistake = (attempt) => {
  const { verifier, message, options } = attempt;
  if (verifier.form !== 'weierstrass' || options.prehash !== false || !isBytes(message)) return [];
  const usual = digestLength(attempt);
  return DIGEST_LENGTHS.filter((length) => length > sizeOf(message))
    .sort((a, b) => Math.abs(a - usual) - Math.abs(b - usual))
    .map((length) => {
      const padded = new Uint8Array(length);
      padded.set(message, length - sizeOf(message));
      return changed(attempt, { message: padded }, `pad message with leading zeros to ${length} bytes`);
    });
};

/** These decide whether the key and the signature can be read. Each also applies to what those above it gave. */
export const MISTAKES_OF_FORM: readonly Mistake[] = [
  swapped,
  ...ARGUMENTS.map(stillText),
  stringMessage,
  otherScheme,
  secretAsKey,
  keyFile,
  prefixedKey('schnorr', [2, 3], 'BIP 340 takes x alone'),
  prefixedKey('montgomery', [5], 'Signal puts its type there'),
  otherOption('format', ['der', 'compact', 'recovered', 'rsv']),
];

/** These are tried only where both can be read, since each attempt then costs a whole verification. */
export const MISTAKES_OF_MEANING: readonly Mistake[] = [
  otherOption('ph', [true, undefined]),
  otherOption('prehash', [false, undefined], { isRisky: () => true }),
  shortDigest,
  otherOption('hash', ['sha256', 'sha384', 'sha512', 'sha224', 'sha1'], {
    isRisky: (hash, attempt) => hash === 'sha1' || bitsIn(hash) < 8 * digestLength(attempt),
  }),
  otherOption('lowS', [false], { reason: "its s is high, as half of OpenSSL's are" }),
  otherOption('zip215', [true], { isRisky: () => true }),
  otherOption('cofactored', [undefined], { reason: 'no honest signer needs that, and libsodium and Solana refuse it' }),
  otherOption('context', [undefined]),
  otherOption('id', [undefined]),
];
