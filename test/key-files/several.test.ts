/** Files of several entries: what `importKeys` lists, and what neither reader may ever give. */
import { generateKeyPairSync } from 'node:crypto';
import { ed25519, p256 } from 'curvelanes';
import { importKey, importKeys } from 'curvelanes/keys';
import { describe, expect, test, vi } from 'vitest';
import { range } from '../support/bytes.ts';
import { base64, certificateOf, newerForms } from './samples.ts';
import {
  der,
  ENCODINGS,
  keyOn,
  list,
  listRestricted,
  notListed,
  pem,
  read,
  refused,
  sequence,
  sshLineOf,
  strings,
} from './support.ts';

const [a, b, c] = range(3).map((i) => keyOn('ed25519', i));
const [A, B, C] = [a, b, c].map(({ publicKey }) => sshLineOf(publicKey));
const [leaf, issuer] = [keyOn('p256'), keyOn('p384')];
const rsa = generateKeyPairSync('rsa', { modulusLength: 512 });
const RSA_LINE = `ssh-rsa ${base64(strings('ssh-rsa', 'e', 'modulus'))}`;
const [LEAF, ISSUER, RSA] = [leaf.spkiDer, issuer.spkiDer, rsa.publicKey.export({ type: 'spki', format: 'der' })].map(
  (spki) => pem('CERTIFICATE', certificateOf(spki)),
);

describe('a JWK set', () => {
  const keys = [
    rsa.publicKey.export({ format: 'jwk' }),
    { ...leaf.publicJwk, kid: 'zoë' },
    { ...leaf.publicJwk, crv: 'BLS12381G1' },
    issuer.publicJwk,
    a.publicJwk,
    { ...leaf.publicJwk, kid: 'again' },
  ];

  test('is listed in order, without other kinds and curves', () => {
    for (const input of [{ keys }, JSON.stringify({ keys }), Buffer.from(JSON.stringify(keys))]) {
      expect(list(input, [p256, ed25519])).toEqual([
        { ...leaf.half, name: 'zoë' },
        a.half,
        { ...leaf.half, name: 'again' },
      ]);
      refused(input, 'importKeys');
    }
    for (const input of [{ keys: [] }, { keys: keys.slice(0, 1) }]) expect(list(input)).toEqual([]);
  });

  test('names a damaged member', () => {
    for (const damaged of [
      { ...leaf.publicJwk, y: leaf.jwk.x },
      { ...leaf.publicJwk, x: '*' },
    ])
      notListed({ keys: [...keys, damaged] }, 'keys[6]');
  });
});

describe('SSH lines', () => {
  const file = `# keys\n${A} zoë@上海 laptop\n\n${RSA_LINE} old\nno-pty,command="echo \\"${C}\\", cert-authority" ${B}\n[example.org]:22,ssh-gate ${A}\n`;

  test.each(Object.entries(ENCODINGS))('are listed with their comments, as %s', (_, encode) => {
    expect(listRestricted(encode(file))).toEqual([
      { ...a.half, name: 'zoë@上海 laptop' },
      { ...b.half, restrictions: `no-pty,command="echo \\"${C}\\", cert-authority"` },
      { ...a.half, restrictions: '[example.org]:22,ssh-gate' },
    ]);
    refused(encode(file), 'importKeys');
  });

  test.each([B, leaf.pkcs8.replaceAll('\n', ' '), JSON.stringify(leaf.jwk)])(
    'give no key from an option or a comment: %#',
    (other) => {
      for (const line of [`command="echo ${other.replaceAll('"', '\\"')}" ${A}`, `${A} ${other}`, `# ${other}\n${A}`]) {
        expect(listRestricted(line)).toMatchObject([a.half]);
        expect(read(line)).toEqual(a.half);
      }
      expect(list(`${RSA_LINE} ${other}`)).toEqual([]);
      refused(`${RSA_LINE} ${other}`, 'an RSA key');
      notListed(`command="echo ${other}"`, 'line 1 is not a line of SSH with a key of its own');
    },
  );

  test.each([leaf.spki.replaceAll('\n', ' '), leaf.pkcs8.replaceAll('\n', ' ')])(
    'list no key from a line that cannot be parsed: %#',
    (other) => {
      for (const start of ['1024 35 1234567 ', 'sshed25519 AAAA ', 'no-pty, command="echo ', 'ssh-ed255\n'])
        notListed(`${A}\n${start}${other}\n`, 'input at line 2 ');
      expect(list(`${A}\n${other}\n`)).toHaveLength(2);
    },
  );

  test('list no key that a comment holds after a carriage return', () => {
    notListed(`${A} alice\r${B}\n${C}\n`, 'carriage return');
    expect(list(`${A}\r\r\n${C}\r\r\n`)).toEqual([a.half, c.half]);
  });

  test('list no key that the bytes of a comment in UTF-16 spell', () => {
    const spelt = Buffer.from(`\n${B}\n##`).toString('utf16le');
    const text = `\ufeff${A} ${spelt}\n`;
    expect(list(text)).toMatchObject([a.half]);
    notListed(Buffer.from(text, 'utf16le'), 'joined to another encoding');
  });

  test('in the form of RFC 4716 are not dropped when their first line is damaged', () => {
    const [first, second] = [A, B].map(
      (line) => `---- BEGIN SSH2 PUBLIC KEY ----\n${line.split(' ')[1]}\n---- END SSH2 PUBLIC KEY ----\n`,
    );
    for (const damaged of [first.slice(5), first.replace('BEGIN', 'BEGIM')])
      for (const fails of [notListed, refused]) fails(damaged + second, 'not its BEGIN line');
  });

  test('that name a CA are left out, though importKey reads one that is alone', () => {
    for (const start of [
      '@cert-authority *.org',
      'cert-authority',
      'no-pty,Cert-Authority,principals="a b"',
      '\ufeffcert-authority',
    ]) {
      expect(list(`${A}\n${start} ${B}\n`)).toEqual([a.half]);
      expect(read(`${start} ${B}`)).toEqual(b.half);
      refused(`${A}\n${start} ${B}\n`, 'importKeys');
    }
  });

  test.each([
    B.slice(0, -4),
    B.replace('AAAA', 'BAAA'),
    'ssh-ed25519',
    'no-pty,perm',
    RSA_LINE.slice(0, -4),
    B.replace('ssh-ed25519', 'ssh-rsa'),
    sshLineOf(new Uint8Array(32)),
    `@trusted * ${B}`,
    `@revoked * ${B.slice(0, 14)}`,
    `@revoked * ${B.slice(0, 40)}`,
    `${A.slice(1)} ${B}`.replace('sh-', 'sh'),
    `ssh-rsa,no-pty ${B}`,
    `command="open ${B}`,
  ])('name one that is damaged: %s', (line) => {
    for (const end of ['\n', '\r\n', '\r']) notListed([A, '', line, C].join(end), 'input at line 3 ');
  });
});

describe('a revoked key', () => {
  test('after a byte-order mark in the middle of a file', () => {
    const text =
      '# hosts\n\ufeff@revoked * ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOpKbGPinFIKvvVQexMuxfmVR3auvr57kkIe6mkURtIs\n';
    for (const encode of Object.values(ENCODINGS)) {
      for (const curves of [[ed25519], [p256]]) refused(encode(text), 'revoked', 'INVALID_KEY_FILE', curves);
      expect(list(encode(text))).toEqual([]);
    }
  });

  test('is left out wherever a copy stands, and in whatever form', () => {
    const copies = newerForms()
      .filter(([name]) => /certificate|4716|PuTTY/.test(name))
      .map(([, text]) => text);
    for (const copy of [`${A}\n`, a.spki, a.pkcs8, ...copies]) {
      for (const text of [`${copy}@revoked * ${A}\n`, `@revoked * ${A}\n${copy}`]) {
        expect(list(`${text}${C}\n`)).toEqual([c.half]);
        refused(text, 'revoked');
      }
    }
  });

  test.each([
    `KEY="@revoked * ${A}"`,
    `KEY=@revoked ${A}`,
    `@revoked AAAAAA.example.com ${A}`,
    `@revoked AAAA.example.com ${A}`,
    `${A}\n@revoked * ${A.replace(' ', ' \\\n')}`,
    `${A} joined@revoked * ${A}`,
    `@Revoked * ${A}`,
  ])('is refused wherever the marker and the key stand: %#', (text) => void refused(text, 'revoked'));

  test('is not swallowed by a block around it', () => {
    refused(`${a.spki}-----BEGIN X-----\n@revoked * ${A}\n-----END X-----`, 'PEM block 2');
  });

  test('is not one that a comment or an option only mentions', () => {
    for (const text of [
      `# @revoked * ${A}\n${A}`,
      `command="echo @revoked " ${A}`,
      `${A} me@revoked`,
      `@revoked * ${B} now ${A}\n${A}`,
    ])
      expect(listRestricted(text)).toMatchObject([a.half]);
  });
});

describe('a chain', () => {
  test('is listed from its leaf', () => {
    expect(list(LEAF + RSA + ISSUER)).toEqual([leaf.half, issuer.half]);
    for (const text of [LEAF + ISSUER, LEAF + RSA]) refused(text, 'importKeys');
  });

  test("never has a CA in its leaf's place", () => {
    notListed(RSA + ISSUER, refused(RSA, 'an RSA key').message);
    notListed(a.spki + ISSUER + LEAF, 'p384', 'UNSUPPORTED_CURVE', [p256, ed25519]);
    notListed(`${pem('CERTIFICATE', certificateOf(a.spkiDer))}${ISSUER}@revoked * ${A}`, 'revoked');
    for (const damaged of [LEAF.slice(1), `#${LEAF}`, LEAF.replace('CERTIFICATE', 'CERTIFICAT'), LEAF.slice(0, 99)])
      notListed(damaged + ISSUER, 'input at ');
    for (const damaged of [
      LEAF.replaceAll(' ', '\xa0'),
      LEAF.replaceAll('-----', '—–'),
      `${encodeURIComponent(LEAF)}\n`,
    ])
      notListed(damaged + ISSUER, 'lines are damaged');
    expect(list(LEAF.replaceAll('CERTIFICATE', 'CERTIFICATE ') + ISSUER)).toEqual([leaf.half, issuer.half]);
    notListed(LEAF + ISSUER.replace('\nM', '\n*'), 'PEM block 2');
  });
});

test('a file with one secret key gives that key, and one with two is refused', () => {
  const rsaSecret = rsa.privateKey.export({ type: 'pkcs1', format: 'pem' });
  for (const input of [leaf.pkcs8 + LEAF + ISSUER, RSA + leaf.sec1 + leaf.pkcs8, { keys: [a.publicJwk, leaf.jwk] }])
    expect(read(input)).toEqual(leaf.whole);
  expect(read(`ENVIRONMENT="production"\nTLS="${leaf.pkcs8}${LEAF}${ISSUER}"`)).toEqual(leaf.whole);
  refused(`TLS="${leaf.pkcs8}"\nDEPLOY="${A}"`, "pass the variable's value");
  expect(list(LEAF + leaf.pkcs8)).toEqual([leaf.half, leaf.whole]);
  for (const input of [leaf.pkcs8 + a.pkcs8, leaf.pkcs8 + rsaSecret]) refused(input, 'several different keys');
  refused(rsaSecret + LEAF, 'an RSA key');
});

test.each([
  ['SSH lines', [`${A}\n`, `command="${C}" ${B}\n`, `${RSA_LINE}\n`, `@cert-authority * ${C}\n`]],
  ['a chain', [LEAF, ISSUER]],
  [
    "SSH's longer forms",
    newerForms()
      .filter(([name]) => /4716|PuTTY/.test(name))
      .map(([, text]) => text),
  ],
])('%s, cut within an entry, is an error', (_, parts) => {
  const whole = parts.join('');
  const accepted = range(whole.length).filter((length) => {
    try {
      return listRestricted(whole.slice(0, length));
    } catch ({ code }) {
      expect(code).toBe('INVALID_KEY_FILE');
      return false;
    }
  });
  // Only a cut at an entry's end leaves a sound file; base64 needs no padding.
  const ends = parts.map((_, i) => parts.slice(0, i + 1).join(''));
  expect(
    accepted.filter((length) => !ends.some((end) => length >= end.replace(/=*\n$/, '').length && length <= end.length)),
  ).toEqual([]);
});

test('the arithmetic on a key is done once, however often and however it is repeated', () => {
  const [getPublicKey, preparePublicKey] = [vi.fn(ed25519.getPublicKey), vi.fn(ed25519.preparePublicKey)];
  const options = { curves: [{ ...ed25519, getPublicKey, preparePublicKey }] };
  const counted = (reader, input): number => {
    for (const spy of [getPublicKey, preparePublicKey]) spy.mockClear();
    reader(input, options);
    return getPublicKey.mock.calls.length + preparePublicKey.mock.calls.length;
  };
  const varied = (key) =>
    range(50)
      .map((i) => `${sshLineOf(key.publicKey)} ${i}\n${key.pkcs8.replace('\n', ' '.repeat(i))}`)
      .join('');
  const halves = sequence(a.pkcs8Der.subarray(2), ...Array(50).fill(der(0x81, '00', a.publicKey)));
  for (const input of [varied(a), halves, { keys: Array(50).fill(a.jwk) }])
    for (const reader of [importKey, importKeys]) expect(counted(reader, input)).toBeLessThanOrEqual(2);
  expect(counted(importKeys, varied(a) + varied(b) + varied(a))).toBe(4);
});

test('each listed key has arrays of its own', () => {
  const arrays = importKeys(a.pkcs8 + a.pkcs8, { curves: [ed25519] }).flatMap((key) => [key.publicKey, key.secretKey]);
  expect(new Set(arrays.map(({ buffer }) => buffer)).size).toBe(4);
  expect(arrays.map(({ buffer }) => buffer.byteLength)).toEqual([32, 32, 32, 32]);
});
