/** The usual mistakes. Each is a function that gives the attempts that would undo it, and two tables list them. */
import { isBytes, plainView } from '../core.ts';
import {
  type Attempt,
  changed,
  DIGEST_LENGTHS,
  keyInFile,
  type Library,
  outcomeOf,
  type Scheme,
  schemeOf,
  sizeOf,
} from './attempt.ts';

export type Mistake = (attempt: Attempt, library: Library) => Attempt[];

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

const otherScheme: Mistake = (attempt, { pairs }) =>
  pairs.flatMap(([ecdsa, other, name]) => {
    const { format } = attempt.options;
    const options = format === undefined || other.id === 'schnorr' ? {} : { format };
    const dropped = Object.keys(attempt.options).filter((key) => !(key in options));
    const without = dropped.length > 0 ? ` without ${dropped.join(' or ')}` : '';
    const [verifier, scheme] = attempt.verifier === other ? [ecdsa, 'ECDSA'] : [other, name];
    if (attempt.verifier !== other && attempt.verifier !== ecdsa) return [];
    return [
      changed(attempt, { verifier, options }, `call ${verifier.id}.verify${without} (it is signed by ${scheme})`),
    ];
  });

const secretAsKey: Mistake = (attempt) => {
  const { verifier, publicKey: given } = attempt;
  const publicKey = isBytes(given) && outcomeOf(() => verifier.getPublicKey(given));
  return isBytes(publicKey) ? [changed(attempt, { publicKey }, 'pass the public key, not the secret key')] : [];
};

const keyFile: Mistake = (attempt, library) => {
  if (sizeOf(attempt.publicKey) <= attempt.verifier.lengths.publicKey + 1) return [];
  const publicKey = keyInFile(attempt, library);
  return isBytes(publicKey) ? [changed(attempt, { publicKey }, 'read publicKey with importKey')] : [];
};

const prefixedKey =
  (scheme: Scheme, prefixes: readonly number[], reason: string): Mistake =>
  (attempt) => {
    const { verifier, publicKey: key } = attempt;
    if (schemeOf(attempt) !== scheme || !isBytes(key) || sizeOf(key) !== verifier.lengths.publicKey + 1) return [];
    const advice = `drop the first byte of publicKey (${reason})`;
    return prefixes.includes(key[0]) ? [changed(attempt, { publicKey: plainView(key).subarray(1) }, advice)] : [];
  };

interface Option {
  readonly schemes: readonly Scheme[];
  readonly name: string;
  /** `undefined` leaves the option out. A value that `verify` refuses on this curve is passed over. */
  readonly values: readonly (string | boolean | undefined)[];
  readonly reason?: string;
  /** Whether the value can let a forgery pass, where the attempt's own cannot. */
  isRisky?(value: unknown, attempt: Attempt): boolean;
}

const otherOption =
  ({ schemes, name, values, reason, isRisky }: Option): Mistake =>
  (attempt) => {
    if (!schemes.includes(schemeOf(attempt))) return [];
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
  const { message, options } = attempt;
  if (schemeOf(attempt) !== 'ecdsa' || options.prehash !== false || !isBytes(message)) return [];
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
  prefixedKey('xeddsa', [5], 'Signal puts its type there'),
  otherOption({ schemes: ['ecdsa', 'sm2dsa'], name: 'format', values: ['der', 'compact', 'recovered', 'rsv'] }),
];

/** These are tried only where both can be read, since each attempt then costs a whole verification. */
export const MISTAKES_OF_MEANING: readonly Mistake[] = [
  otherOption({ schemes: ['eddsa'], name: 'ph', values: [true, undefined] }),
  otherOption({ schemes: ['ecdsa', 'eddsa'], name: 'prehash', values: [false, undefined], isRisky: () => true }),
  shortDigest,
  otherOption({
    schemes: ['ecdsa'],
    name: 'hash',
    values: ['sha256', 'sha384', 'sha512', 'sha224', 'sha1'],
    isRisky: (hash, attempt) => hash === 'sha1' || bitsIn(hash) < 8 * digestLength(attempt),
  }),
  otherOption({ schemes: ['ecdsa'], name: 'lowS', values: [false], reason: "its s is high, as half of OpenSSL's are" }),
  otherOption({ schemes: ['eddsa'], name: 'zip215', values: [true], isRisky: () => true }),
  otherOption({
    schemes: ['eddsa'],
    name: 'cofactored',
    values: [undefined],
    reason: 'no honest signer needs that, and libsodium and Solana refuse it',
  }),
  otherOption({ schemes: ['eddsa'], name: 'context', values: [undefined] }),
  otherOption({ schemes: ['sm2dsa'], name: 'id', values: [undefined] }),
];
