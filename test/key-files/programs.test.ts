/** Files that openssl, ssh-keygen and puttygen make now, and those programs reading what the library writes. */

import { X509Certificate } from 'node:crypto';
import { ed25519, p256, p384 } from 'curvelanes';
import { getCurve } from 'curvelanes/all';
import { weierstrass } from 'curvelanes/custom';
import { exportPublicKey, exportSecretKey, importKey } from 'curvelanes/keys';
import { describe, expect, test } from 'vitest';
import { concat, flipBit, fromHex, hex, range } from '../support/bytes.ts';
import { given } from '../support/suites.ts';
import { table } from '../support/table.ts';
import { SSH_TOKEN } from './samples.ts';
import {
  has,
  keyOn,
  list,
  listRestricted,
  notListed,
  pem,
  read,
  refused,
  scratchFolder,
  strings,
  word,
} from './support.ts';

const { run, file, save } = scratchFolder();

given(has('openssl'), 'There is no openssl').describe('openssl', () => {
  /** The halves, from OpenSSL's own printing of a key. */
  function halvesIn(id: string, key: Buffer | string) {
    const { reference, size } = table.find((each) => each.id === id);
    const digits = /priv:([\s\S]*?)pub:/.exec(String(run('openssl pkey -text -noout', key)))[1].replace(/[\s:]/g, '');
    const secretKey = digits.padStart(2 * size, '0').slice(-2 * size);
    const half = { id, publicKey: hex(reference.getPublicKey(fromHex(secretKey))) };
    return { half, whole: { ...half, secretKey } };
  }

  const listed = has('openssl') ? String(run('openssl ecparam -list_curves')) : '';
  const named = table.flatMap(({ id, row }) => {
    const name = [id, ...row.aliases].find((each) => new RegExp(`^ *${each} *:`, 'm').test(listed));
    return name ? [{ id, name }] : [];
  });

  test('knows the usual curves', () => {
    expect(named.map(({ id }) => id)).toEqual(expect.arrayContaining(['p256', 'p384', 'p521', 'secp256k1']));
  });

  test.each(named)('$id: reads each form that it writes, and writes what it does', ({ id, name }) => {
    const made = run(`openssl ecparam -genkey -name ${name}`);
    expect(String(made)).toContain('PARAMETERS');
    const { half, whole } = halvesIn(id, made);
    const pkcs8 = run('openssl pkey', made);
    const secretForms = ['-outform DER', '-conv_form compressed', '-no_public', '-param_enc explicit'];
    for (const input of [made, pkcs8, ...secretForms.map((form) => run(`openssl ec ${form}`, made))])
      expect(read(input)).toEqual(whole);
    const spki = run('openssl pkey -pubout', made);
    for (const input of [spki, run('openssl ec -pubout -param_enc explicit -conv_form compressed -outform DER', made)])
      expect(read(input)).toEqual(half);

    const written = exportSecretKey(getCurve(id), fromHex(whole.secretKey), 'pem');
    expect(String(run('openssl pkey -check -noout', written))).toContain('Key is valid');
    expect(halvesIn(id, written).whole).toEqual(whole);
    const writtenPublic = exportPublicKey(getCurve(id), fromHex(half.publicKey), 'pem');
    expect(String(run('openssl pkey -pubin -pubout', writtenPublic))).toBe(
      String(run('openssl pkey -pubout', written)),
    );
  });

  test.each(['ed25519', 'ed448', 'x25519', 'x448'])('%s, both ways', (id) => {
    const made = run(`openssl genpkey -algorithm ${id}`);
    const { half, whole } = halvesIn(id, made);
    expect(read(run('openssl pkey -text', made))).toEqual(whole);
    expect(read(run('openssl pkey -pubout -outform DER', made))).toEqual(half);
    expect(exportSecretKey(getCurve(id), fromHex(whole.secretKey), 'pem')).toBe(String(made));
    expect(exportPublicKey(getCurve(id), fromHex(half.publicKey), 'pem')).toBe(
      String(run('openssl pkey -pubout', made)),
    );
  });

  describe.each(['p256', 'ed25519'])('a certificate for %s', (id) => {
    const key = keyOn(id);
    const certify = (): Buffer => {
      save('key.pem', key.pkcs8);
      return run('openssl req -x509 -key key.pem -subj /CN=example.org -days 1');
    };

    test('gives its key, alone or beside the secret', () => {
      const certificate = certify();
      for (const form of ['-text', '-outform DER', '-addtrust serverAuth'])
        expect(read(run(`openssl x509 ${form}`, certificate))).toEqual(key.half);
      expect(read(new X509Certificate(certificate))).toEqual(key.half);
      expect(read(certificate + key.pkcs8)).toEqual(key.whole);
      expect(read(certificate + keyOn(id, 1).pkcs8)).toEqual(keyOn(id, 1).whole);
    });

    test("gives the subject's key, whoever signed it and whatever its version", () => {
      save('key.pem', key.pkcs8);
      save('issuer.pem', keyOn('p384').pkcs8);
      save('issuer.crt', run('openssl req -x509 -key issuer.pem -subj /CN=issuer -days 1'));
      const request = run('openssl req -new -key key.pem -subj /CN=example.org');
      expect(read(run('openssl x509 -req -CA issuer.crt -CAkey issuer.pem -set_serial 1', request))).toEqual(key.half);
    });

    test('is requested by a file that gives its key', () => {
      save('key.pem', key.pkcs8);
      for (const form of ['', ' -text', ' -newhdr', ' -outform DER', ' -addext subjectAltName=DNS:example.org'])
        expect(read(run(`openssl req -new -key key.pem -subj /CN=example.org${form}`))).toEqual(key.half);
    });

    test('is listed before its issuer', () => {
      save('key.pem', key.pkcs8);
      save('issuer.pem', keyOn('p384').pkcs8);
      save('issuer.crt', run('openssl req -x509 -key issuer.pem -subj /CN=issuer -days 1'));
      const chain = `${run('openssl req -key key.pem -subj /CN=leaf -CA issuer.crt -CAkey issuer.pem -text')}${file('issuer.crt')}`;
      expect(list(chain)).toEqual([key.half, keyOn('p384').half]);
      expect(read(key.pkcs8 + chain)).toEqual(key.whole);
      save('chain.pem', chain);
      const bundle = run('openssl crl2pkcs7 -nocrl -certfile chain.pem');
      const [command] = /openssl .*/.exec(refused(bundle, 'PKCS7').message);
      expect(list(run(command, bundle))).toEqual([key.half, keyOn('p384').half]);
      notListed(chain, id, 'UNSUPPORTED_CURVE', [p384]);
    });

    test('in PKCS #12 is refused, and read once it is taken out', () => {
      save('key.crt', certify());
      const archive = run('openssl pkcs12 -export -inkey key.pem -in key.crt -passout pass:x');
      refused(archive, 'openssl pkcs12');
      expect(read(run('openssl pkcs12 -nodes -passin pass:x', archive))).toEqual(key.whole);
    });
  });

  describe('explicit parameters', () => {
    const key = keyOn('p256');
    const explicit = () => run('openssl ec -pubout -param_enc explicit -outform DER', key.sec1);

    test('name their curve when it is not allowed', () => {
      refused(explicit(), 'p256', 'UNSUPPORTED_CURVE', [p384, ed25519]);
    });

    test('match a custom curve', () => {
      const { x: Gx, y: Gy } = p256.Point.BASE.toAffine();
      const custom = weierstrass({ ...p256.params, Gx, Gy });
      expect(importKey(explicit(), { curves: [p384, custom] }).curve).toBe(custom);
    });

    test('must all be equal, the generator too', () => {
      const [bytes, { row }] = [explicit(), table.find(({ id }) => id === 'p256')];
      for (const number of [row.p, row.a, row.b, row.r, row.generator.x, row.generator.y]) {
        const place = bytes.indexOf(Buffer.from(number.toString(16).padStart(64, '0'), 'hex'));
        refused(flipBit(bytes, 8 * (place + 31) + 1), 'explicit parameters', 'UNSUPPORTED_CURVE');
      }
      const cofactor = bytes.lastIndexOf(Buffer.from('0201010342', 'hex')) + 2;
      refused(flipBit(bytes, 8 * cofactor + 1), 'explicit parameters', 'UNSUPPORTED_CURVE');
    });
  });
});

given(has('ssh-keygen'), 'There is no ssh-keygen').describe('ssh-keygen', () => {
  const KINDS = [
    ['ed25519', '-t ed25519'],
    ['p256', '-t ecdsa -b 256'],
    ['p384', '-t ecdsa -b 384'],
    ['p521', '-t ecdsa -b 521'],
  ];

  test.each(KINDS)('%s: reads both files, and it reads the line that is written', (id, kind) => {
    run(`ssh-keygen -q ${kind} -N '' -C someone@example.org -f ${id}`);
    const [whole, half] = [read(file(id)), read(file(`${id}.pub`))];
    const { reference } = table.find((each) => each.id === id);
    expect(half).toEqual({ id, publicKey: hex(reference.getPublicKey(fromHex(whole.secretKey))) });
    expect(whole).toMatchObject(half);
    expect(read(String(file(id)).replaceAll('\n', '\\n'))).toEqual(whole);

    const line = exportPublicKey(getCurve(id), fromHex(half.publicKey), 'openssh');
    expect(`${line} someone@example.org\n`).toBe(String(file(`${id}.pub`)));
    save('written.pub', line);
    const fingerprint = (name: string) => String(run(`ssh-keygen -l -f ${name}`)).split(' ')[1];
    expect(fingerprint('written.pub')).toBe(fingerprint(`${id}.pub`));
  });

  test.each(KINDS.slice(1))('%s: it reads the secret that is written, and converts it to its own format', (id) => {
    const { secretKey, whole } = keyOn(id);
    save('converted', exportSecretKey(getCurve(id), secretKey, 'pem'));
    run("ssh-keygen -q -p -N '' -f converted");
    expect(String(file('converted'))).toContain('OPENSSH PRIVATE KEY');
    expect(read(file('converted'))).toEqual(whole);
  });

  test.each(KINDS)("%s: its RFC 4716 file and its certificate give the key, and not the CA's", (id, kind) => {
    run(`ssh-keygen -q ${kind} -N '' -C someone -f ${id}-user`);
    run(`ssh-keygen -q -t ed25519 -N '' -f ${id}-ca`);
    run(`ssh-keygen -q -s ${id}-ca -I someone -n root -O force-command=ls ${id}-user.pub`);
    const half = read(file(`${id}-user.pub`));
    for (const input of [run(`ssh-keygen -e -f ${id}-user.pub`), file(`${id}-user-cert.pub`)]) {
      expect(read(input)).toEqual(half);
      expect(list(input)).toEqual([{ ...half, name: expect.stringMatching(/^someone$|from OpenSSH$/) }]);
    }
    expect(list(file(`${id}-user`))).toMatchObject([{ ...half, name: 'someone' }]);
  });

  test("a security key's files, which it reads and certifies, give the public key alone", () => {
    const { half } = keyOn('p256');
    const fields = concat(word(7), word(7), SSH_TOKEN, Uint8Array.of(1), strings('handle', '', 'token'));
    const secrets = concat(fields, Uint8Array.from(range(-fields.length & 7, 1)));
    const header = concat(Buffer.from('openssh-key-v1\0'), strings('none', 'none', ''), word(1));
    save('token', pem('OPENSSH PRIVATE KEY', concat(header, strings(SSH_TOKEN, secrets))));
    save('token.pub', run('ssh-keygen -y -f token'));
    run("ssh-keygen -q -t ed25519 -N '' -f token-ca");
    run('ssh-keygen -q -s token-ca -I someone token.pub');
    for (const name of ['token', 'token.pub', 'token-cert.pub'])
      expect(list(file(name))).toEqual([{ ...half, name: 'token' }]);
  });

  test('known_hosts, once it is hashed', () => {
    const [first, second] = [keyOn('ed25519'), keyOn('p256')];
    const lines = [first, second].map(
      ({ half, publicKey }) => `example.org ${exportPublicKey(getCurve(half.id), publicKey, 'openssh')}\n`,
    );
    save('known_hosts', lines.join(''));
    run('ssh-keygen -H -f known_hosts');
    const restrictions = expect.stringMatching(/^\|1\|\S+$/);
    expect(listRestricted(file('known_hosts'))).toEqual([first, second].map(({ half }) => ({ ...half, restrictions })));
  });

  test('what is refused', () => {
    run('ssh-keygen -q -t ed25519 -a 1 -N passphrase -f locked');
    refused(file('locked'), 'encrypted key; decrypt it first: ssh-keygen -p');
    run("ssh-keygen -q -t rsa -b 1024 -N '' -f rsa");
    for (const name of ['rsa', 'rsa.pub']) refused(file(name), 'an RSA key');
    run("ssh-keygen -q -t ed25519 -N '' -C '' -f plain");
    refused(file('plain.pub'), 'ed25519', 'UNSUPPORTED_CURVE', [p256]);
    refused(`${file('plain.pub')}${file('locked.pub')}`, 'several different keys');
    refused(String(file('plain.pub')).slice(0, 60), 'truncated');
    refused(String(file('plain.pub')).replace('ssh-ed25519', 'ssh-rsa'), 'its line says');

    const bytes = Buffer.from(String(file('plain')).split('-----')[2], 'base64');
    const armoured = (changed: Uint8Array) => pem('OPENSSH PRIVATE KEY', changed);
    for (const length of range(bytes.length)) refused(armoured(bytes.subarray(0, length)), 'truncated');
    const seed = bytes.indexOf(fromHex(read(file('plain')).secretKey));
    refused(armoured(flipBit(bytes, 8 * seed)), 'halves that do not match');
  });
});

given(has('puttygen'), 'There is no puttygen').describe('puttygen', () => {
  const NO_PASSPHRASE = '--new-passphrase empty';
  save('empty', '');

  test.each(['p256', 'p384', 'p521'])('%s: the files that it makes of a known key', (id) => {
    const { sec1, whole, half } = keyOn(id);
    save('known.pem', sec1);
    for (const version of [2, 3]) {
      run(`puttygen known.pem -C zoë:"a" --ppk-param version=${version} ${NO_PASSPHRASE} -o known.ppk`);
      expect(read(file('known.ppk'))).toEqual(whole);
      expect(list(file('known.ppk'))).toEqual([{ ...whole, name: 'zoë:"a"' }]);
    }
    expect(list(run('puttygen known.ppk -O public'))).toEqual([{ ...half, name: 'zoë:"a"' }]);
  });

  test.each(['ed25519', 'ed448'])('%s: a key that it makes', (id) => {
    run(`puttygen -t ${id} ${NO_PASSPHRASE} -o made.ppk`);
    const { secretKey, ...half } = read(file('made.ppk'));
    const publicKey = table.find((each) => each.id === id).reference.getPublicKey(fromHex(secretKey));
    const line = String(run('puttygen made.ppk -L'));
    expect(hex(Buffer.from(line.split(' ')[1], 'base64').subarray(-publicKey.length))).toBe(hex(publicKey));
    for (const key of [half, read(line)]) expect(key).toEqual({ id, publicKey: hex(publicKey) });
  });

  test('an encrypted key is refused with a command that decrypts it, and an RSA key is named', () => {
    save('passphrase', 'secret');
    save('known.pem', keyOn('p256').sec1);
    run('puttygen known.pem --ppk-param passes=1,memory=64 --new-passphrase passphrase -o key.ppk');
    const [command] = /puttygen [^,]*/.exec(refused(file('key.ppk'), 'an encrypted key').message);
    run(`${command} --old-passphrase passphrase ${NO_PASSPHRASE}`);
    expect(read(file('plain.ppk'))).toEqual(keyOn('p256').whole);
    run(`puttygen -q -t rsa -b 1024 ${NO_PASSPHRASE} -o rsa.ppk`);
    refused(file('rsa.ppk'), 'an RSA key');
  });
});
