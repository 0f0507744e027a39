/** What a long message costs on the addon, against node:crypto. Nearly all of it is hashing. */
import { generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { compare } from './batches.ts';
import type { Entry } from './figure.ts';
import { loadCurve } from './ours.ts';
import { longMessages } from './targets.ts';

function cost(id: string, operation: 'sign' | 'verify', backend: string, rounds: number) {
  const [curve, message] = [loadCurve(id, backend), randomBytes(longMessages.bytes)];
  const isEcdsa = id === 'p256';
  const pair = isEcdsa ? generateKeyPairSync('ec', { namedCurve: 'P-256' }) : generateKeyPairSync('ed25519');
  const secretKey = Buffer.from(pair.privateKey.export({ format: 'jwk' }).d as string, 'base64url');
  const [prepared, publicKey] = [curve.prepareSecretKey(secretKey), curve.getPublicKey(secretKey)];
  const [hash, dsaEncoding] = [isEcdsa ? 'sha256' : null, 'ieee-p1363'] as const;
  const signature = curve.sign(message, prepared);
  const [ours, theirs] = {
    sign: [() => curve.sign(message, prepared), () => sign(hash, message, { key: pair.privateKey, dsaEncoding })],
    verify: [
      () => curve.verify(signature, message, publicKey),
      () => verify(hash, message, { key: pair.publicKey, dsaEncoding }, signature),
    ],
  }[operation];
  if (!verify(hash, message, { key: pair.publicKey, dsaEncoding }, signature) || !ours())
    throw new Error(`node:crypto disagrees on a long message on ${id}`);
  return compare({ name: 'ours', items: 1, run: ours }, { name: 'node:crypto', items: 1, run: theirs }, rounds);
}

export const longMessageFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends
    .filter((backend) => backend !== 'wasm')
    .flatMap((backend) =>
      longMessages.rows.map(
        ([id, operation, limit]): Entry => [
          `long message: ${id} ${operation} of 16 MiB, time against node:crypto, ${backend}`,
          () => ({ ...cost(id, operation, backend, rounds), limit }),
        ],
      ),
    );
