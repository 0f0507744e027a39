/** What a long message costs on the addon, against node:crypto. Nearly all of it is hashing. */
import { createVerify, generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Streams } from '../ts/stream/types.ts';
import type { WeierstrassCurve } from '../ts/types.ts';
import { compare as compareAwaited } from './async.ts';
import { compare } from './batches.ts';
import type { Entry, Reading } from './figure.ts';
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

/** Both sides verify a P-256 signature, and read the same asynchronous source. The times are for one chunk. */
function streamCost(chunkBytes: number, backend: string, rounds: number): Promise<Reading> {
  const [curve, message] = [loadCurve('p256', backend), randomBytes(longMessages.bytes)];
  const { verifyStream }: Streams = createRequire(import.meta.url)('curvelanes/stream');
  const pair = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const publicKey = curve.getPublicKey(Buffer.from(pair.privateKey.export({ format: 'jwk' }).d as string, 'base64url'));
  const dsaEncoding = 'ieee-p1363';
  const signature = sign('sha256', message, { key: pair.privateKey, dsaEncoding });
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let at = 0; at < message.length; at += chunkBytes) yield message.subarray(at, at + chunkBytes);
  }
  const ours = async () => [await verifyStream(curve as unknown as WeierstrassCurve, signature, chunks(), publicKey)];
  const theirs = async () => {
    const verifier = createVerify('sha256');
    for await (const chunk of chunks()) verifier.update(chunk);
    return [verifier.verify({ key: pair.publicKey, dsaEncoding }, signature)];
  };
  return compareAwaited(rounds, message.length / chunkBytes, ours, theirs);
}

export const longMessageFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends
    .filter((backend) => backend !== 'wasm')
    .flatMap((backend) => [
      ...longMessages.rows.map(
        ([id, operation, limit]): Entry => [
          `long message: ${id} ${operation} of 16 MiB, time against node:crypto, ${backend}`,
          () => ({ ...cost(id, operation, backend, rounds), limit }),
        ],
      ),
      ...longMessages.streams.chunkBytes.map(
        (bytes): Entry => [
          `long stream: p256 verify in chunks of ${bytes / 1000} kB, time against node:crypto, ${backend}`,
          async () => ({ ...(await streamCost(bytes, backend, rounds)), limit: longMessages.streams.limit }),
        ],
      ),
    ]);
