/** Programs that print how many bytes one job adds to a process's peak memory. The benchmark and the suite `scale` run them. */

/** `job` is an expression, and must give true. */
const measuring = (job: string, setUp = ''): string => `
  import * as node from 'node:crypto';
  import { ed25519, p256 } from 'curvelanes';
  const { secretKey, publicKey } = ed25519.keygen();
  const item = { message: publicKey, publicKey, signature: ed25519.sign(publicKey, secretKey) };
  await ed25519.verifyEachAsync(Array(1000).fill(item));
  ${setUp};
  const before = process.memoryUsage.rss();
  if ((await ${job}) !== true) throw new Error('the answer is wrong');
  console.log(1024 * process.resourceUsage().maxRSS - before);`;

export const concurrentCalls = (
  count: number,
  call = 'ed25519.verifyAsync(item.signature, item.message, item.publicKey)',
): string =>
  measuring(`Promise.all(Array.from({ length: ${count} }, () => ${call})).then((all) => all.flat().every(Boolean))`);

export const sharedMessage = (count: number, bytes: number, call: string): string =>
  measuring(
    `Promise.resolve(ed25519.${call}(Array(${count}).fill({ ...item, message }))).then((all) => all.every(Boolean))`,
    `const message = new Uint8Array(new SharedArrayBuffer(${bytes})).fill(1);
     item.signature = node.sign(null, message, node.createPrivateKey({ format: 'jwk', key: {
       kty: 'OKP', crv: 'Ed25519', d: Buffer.from(secretKey).toString('base64url'), x: Buffer.from(publicKey).toString('base64url'),
     } }))`,
  );

/** node:crypto hashes the same chunks, and judges the signature. */
export const longStream = (bytes: number): string =>
  measuring(
    `signStream(p256, chunks(), key, { format: 'der' }).then((signature) => judge.verify(pair.publicKey, signature))`,
    `import { signStream } from 'curvelanes/stream';
     const [pair, judge] = [node.generateKeyPairSync('ec', { namedCurve: 'P-256' }), node.createVerify('sha256')];
     const key = Buffer.from(pair.privateKey.export({ format: 'jwk' }).d, 'base64url');
     p256.getPublicKey(key);
     const chunk = node.randomBytes(1e6);
     function* chunks() {
       for (let i = 0; i < ${bytes} / chunk.length; i++) {
         chunk.writeUInt32LE(i);
         judge.update(chunk);
         yield chunk;
       }
     }`,
  );
