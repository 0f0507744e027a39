/** Key files, beside node:crypto. To export, it has a KeyObject, and we have a prepared key. */
import { createPrivateKey, createPublicKey, type JsonWebKey, KeyObject } from 'node:crypto';
import type { ImportedKey, KeyFiles } from '../../ts/key-files/types.ts';
import type { Curve } from '../../ts/types.ts';
import { referee } from './libraries.ts';
import { type Library, remembered, type Side, type Subject, side } from './subject.ts';

const FORMATS = ['pem', 'der', 'jwk'] as const;

const inEachFormat = (sideOf: (format: (typeof FORMATS)[number]) => Side): Side =>
  Object.assign({}, ...FORMATS.map(sideOf));

function keyFileSubject(id: string): Subject {
  const files = <Name extends keyof KeyFiles>(name: Name): KeyFiles[Name] => referee('keys', name);
  const pairs = remembered(() => referee<Curve>(id, id).keygen());
  const filesIn = (format: (typeof FORMATS)[number], i: number) => ({
    secretFile: files('exportSecretKey')(referee(id, id), pairs(i).secretKey, format),
    publicFile: files('exportPublicKey')(referee(id, id), pairs(i).publicKey, format),
  });

  function ours({ importKey, exportPublicKey, exportSecretKey }: KeyFiles, library: Library): Side {
    const curve = library(id)[id] as Curve;
    const options = { curves: [curve] };
    const asJwk = (answer: unknown): object => {
      const { secretKey, publicKey } = answer as ImportedKey;
      return secretKey ? exportSecretKey(curve, secretKey, 'jwk') : exportPublicKey(curve, publicKey, 'jwk');
    };
    const prepared = (i: number) => ({
      secretKey: curve.prepareSecretKey(pairs(i).secretKey),
      publicKey: curve.preparePublicKey(pairs(i).publicKey),
    });
    return inEachFormat((format) => ({
      ...side(prepared, {
        [`exportSecretKey, ${format}`]: ({ secretKey }) => exportSecretKey(curve, secretKey, format),
        [`exportPublicKey, ${format}`]: ({ publicKey }) => exportPublicKey(curve, publicKey, format),
      }),
      ...side(
        (i) => filesIn(format, i),
        {
          [`importKey, secret ${format}`]: ({ secretFile }) => importKey(secretFile, options),
          [`importKey, public ${format}`]: ({ publicFile }) => importKey(publicFile, options),
        },
        asJwk,
      ),
    }));
  }

  const objects = remembered((i) => {
    const secretKey = createPrivateKey(filesIn('pem', i).secretFile as string);
    return { secretKey, publicKey: createPublicKey(secretKey) };
  });
  const node = inEachFormat((given) => {
    // Node's types have an overload for each format, and its code ignores `type` for a JWK.
    const format = given as 'der';
    const keyOf = (file: string | Uint8Array | JsonWebKey): Buffer =>
      (file instanceof Uint8Array ? Buffer.from(file) : file) as Buffer;
    return {
      ...side(objects, {
        [`exportSecretKey, ${format}`]: ({ secretKey }) => secretKey.export({ format, type: 'pkcs8' }),
        [`exportPublicKey, ${format}`]: ({ publicKey }) => publicKey.export({ format, type: 'spki' }),
      }),
      ...side(
        (i) => Object.values(filesIn(format, i)).map(keyOf),
        {
          [`importKey, secret ${format}`]: ([key]) => createPrivateKey({ key, format, type: 'pkcs8' }),
          [`importKey, public ${format}`]: ([, key]) => createPublicKey({ key, format, type: 'spki' }),
        },
        (key) => key instanceof KeyObject && key.export({ format: 'jwk' }),
      ),
    };
  });
  return { name: id, entry: 'keys', ours, peers: { 'node:crypto': node } };
}

export const keyFileSubjects: readonly Subject[] = ['p256', 'p521', 'ed25519', 'x25519', 'ed448'].map(keyFileSubject);
