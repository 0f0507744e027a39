/** Damage at any byte of a file never gives the key of another entry, of a comment or of an option. */
import { CurveError, ed25519, p256 } from 'curvelanes';
import { importKey, importKeys } from 'curvelanes/keys';
import { expect, test } from 'vitest';
import { concat, hex, seeded } from '../support/bytes.ts';
import { base64, COSE_PUBLIC, certificateOf, newerForms, puttyFile, REQUEST } from './samples.ts';
import { keyOn, pem, sshLineOf } from './support.ts';

const curves = [p256, ed25519];
const [own, leaf, decoy] = [keyOn('ed25519'), keyOn('p256'), keyOn('ed25519', 1)];
const [OWN, DECOY] = [own, decoy].map(({ publicKey }) => sshLineOf(publicKey));
const [LEAF, CA] = [leaf, decoy].map(({ spkiDer }) => pem('CERTIFICATE', certificateOf(spkiDer)));
const DECOY_PEM = decoy.pkcs8.replaceAll('\n', '\\n');
const json = JSON.stringify;

const SYNTAX = Buffer.from('"\\#- :,=@{[\0');

/** Each byte is lost, has a bit flipped, becomes a quote or a space, and gives way to or follows a seeded character. */
function* damaged(name: string, file: Uint8Array): Generator<[string, Uint8Array]> {
  const random = seeded(name, file.length);
  for (const [i, byte] of file.entries()) {
    const other = SYNTAX[random[i] % SYNTAX.length];
    for (const bytes of [[], [byte ^ (1 << (random[i] & 7))], [0x22], [0x20], [other], [other, byte]]) {
      // A line break or a # can make another sound file: a comment becomes a line, or a line becomes a comment.
      if (bytes[0] === 0x0a || bytes[0] === 0x0d || (bytes[0] === 0x23 && (i === 0 || file[i - 1] === 0x0a))) continue;
      yield [`byte ${i} as [${bytes}]`, concat(file.subarray(0, i), Uint8Array.from(bytes), file.subarray(i + 1))];
    }
  }
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof CurveError) return undefined;
    throw error;
  }
}

const isDecoy = (key): boolean => key !== undefined && hex(key.publicKey) === decoy.half.publicKey;

/** With `isEntry`, the decoy is a later entry, which `importKeys` lists. Otherwise no call may ever give it. */
const FILES: [name: string, file: string | Uint8Array, isEntry?: boolean][] = [
  ['a chain', LEAF + CA, true],
  ['a request and a CA', pem('CERTIFICATE REQUEST', REQUEST) + CA, true],
  ['a secret key and a CA', leaf.sec1 + CA, true],
  ['two secret keys', own.pkcs8 + decoy.pkcs8, true],
  ['two SSH lines', `${OWN}\n${DECOY}\n`, true],
  ['an SSH line and a block', `${OWN}\n${decoy.spki}`, true],
  ['a JWK set', json({ keys: [leaf.publicJwk, decoy.publicJwk] }), true],
  ["a forge's list", json([{ key: OWN }, { key: DECOY }]), true],
  ['a key in a comment', `${OWN} was ${DECOY}\n`],
  ['a block in a comment', `${OWN} ${DECOY_PEM}\n`],
  ['a key in an option', `command="echo ${DECOY} now" ${OWN}\n`],
  ['a block in an option', `command="echo ${DECOY_PEM}" ${OWN}\n`],
  ['a host and a comment', `example.org ${OWN} ${DECOY}\n`],
  ["PuTTY's comment", puttyFile(own.publicKey, own.secretKey).replace('zoë', DECOY)],
  ["a JWK's kid", json({ ...leaf.publicJwk, kid: DECOY })],
  ["a forge's title", json([{ title: DECOY, key: OWN }])],
  ['two strings in JSON', json({ ssh: OWN, pem: decoy.spki })],
  ['PKCS #8', leaf.pkcs8Der],
  ['a certificate', certificateOf(leaf.spkiDer)],
  ['COSE', COSE_PUBLIC],
  [
    'a passkey',
    concat(
      seeded('hash', 32),
      Uint8Array.of(0x45),
      new Uint8Array(21),
      Uint8Array.of(32),
      decoy.publicKey,
      COSE_PUBLIC,
    ),
  ],
  ["Apple's", concat(leaf.uncompressed, leaf.secretKey)],
  ["Windows's", concat(Buffer.from('ECK2 \0\0\0'), leaf.uncompressed.subarray(1), leaf.secretKey)],
  ['an SSH line in base64', base64(`${OWN} ${DECOY}`)],
  ...newerForms().map(([name, text]): [string, string] => [name, text]),
];

test.each(FILES)('%s', (name, file, isEntry) => {
  const wrong: string[] = [];
  for (const [change, input] of damaged(name, Buffer.from(file))) {
    const one = attempt(() => importKey(input, { curves }));
    const all = attempt(() => importKeys(input, { curves, restricted: true })) ?? [];
    // A list may leave out an entry whose curve is now unknown, but never a chain's leaf.
    const barred = !isEntry ? all : file === LEAF + CA ? all.slice(0, 1) : [];
    if ([one, ...barred].some(isDecoy)) wrong.push(change);
  }
  expect(wrong).toEqual([]);
});

test('control: the same damage to a file of the decoy alone does give it', () => {
  const keys = [...damaged('control', Buffer.from(`${DECOY} a`))].map(([, input]) =>
    attempt(() => importKey(input, { curves })),
  );
  expect(keys.some(isDecoy)).toBe(true);
});
