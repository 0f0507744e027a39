/** Files put together by hand from their specifications, around keys from node:crypto. */
import { concat, fromHex, hex } from '../support/bytes.ts';
import { der, keyOn, pem, sequence, sshLineOf, strings } from './support.ts';

const [p256, ed25519, authority] = [keyOn('p256'), keyOn('ed25519'), keyOn('ed25519', 1)];

export const base64 = (bytes: Uint8Array | string): string => Buffer.from(bytes).toString('base64');

export const certificateOf = (spki: Uint8Array): Uint8Array =>
  sequence(sequence(der(0xa0, '020102'), '020101', '3000300030003000', spki), '3000', '030100');

export const REQUEST = sequence(sequence('020100', '3000', p256.spkiDer, 'a000'), '3000', '030100');

const [x, y] = [p256.uncompressed.subarray(1, 33), p256.uncompressed.subarray(33)].map(hex);
export const COSE_PUBLIC = fromHex(`a5010203262001215820${x}225820${y}`);
export const COSE_SECRET = fromHex(`a501022001215820${x}225820${y}235820${hex(p256.secretKey)}`);

export const SSH_TOKEN = strings('sk-ecdsa-sha2-nistp256@openssh.com', 'nistp256', p256.uncompressed, 'ssh:');

export const SSH_CERTIFICATE = concat(
  strings('sk-ssh-ed25519-cert-v01@openssh.com', 'nonce', ed25519.publicKey, 'ssh:'),
  new Uint8Array(8 + 4),
  strings('id', ''),
  new Uint8Array(8 + 8),
  strings('', '', '', strings('ssh-ed25519', authority.publicKey), 'signature'),
);

const blob = base64(strings('ssh-ed25519', ed25519.publicKey));

export const puttyFile = (publicKey: Uint8Array, seed: Uint8Array): string => `PuTTY-User-Key-File-3: ssh-ed25519
Encryption: none
Comment: zoë
Public-Lines: 2
${base64(strings('ssh-ed25519', publicKey)).replace(/.{64}/, '$&\n')}
Private-Lines: 1
${base64(strings(seed))}
Private-MAC: ${'0'.repeat(64)}
`;

/** One text of each form, other than plain PEM, a JWK and a plain SSH line; and its key. */
export const newerForms = (): [name: string, text: string, key: object][] => [
  ['base64', `${base64(p256.pkcs8Der).replace(/.{76}/g, '$&\n')}\n`, p256.whole],
  ['base64 of 64 characters', `${base64(ed25519.pkcs8Der)}\n`, ed25519.whole],
  ['base64 of 60 characters', `${base64(ed25519.spkiDer)}\n`, ed25519.half],
  ['hex', `${hex(p256.spkiDer).replace(/.{60}/g, '$&\n')}\n`, p256.half],
  ['percent-encoding', `${encodeURIComponent(p256.spki)}\n`, p256.half],
  ['a JWK in base64', `${base64(JSON.stringify(p256.jwk))}\n`, p256.whole],
  ['a request in PEM', pem('CERTIFICATE REQUEST', REQUEST), p256.half],
  ["Solana's file", `${JSON.stringify([...ed25519.secretKey, ...ed25519.publicKey], null, 1)}\n`, ed25519.whole],
  ['a security key', `sk-ecdsa-sha2-nistp256@openssh.com ${base64(SSH_TOKEN)} zoë\n`, p256.half],
  ['an SSH certificate', `sk-ssh-ed25519-cert-v01@openssh.com ${base64(SSH_CERTIFICATE)}\n`, ed25519.half],
  [
    'RFC 4716',
    `---- BEGIN SSH2 PUBLIC KEY ----\nComment: "was \\\n${sshLineOf(authority.publicKey)}"\n${blob.replace(/.{40}/, '$&\n')}\n---- END SSH2 PUBLIC KEY ----\n`,
    ed25519.half,
  ],
  ["PuTTY's file", puttyFile(ed25519.publicKey, ed25519.secretKey), ed25519.whole],
];
