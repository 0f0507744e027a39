/** Sources that other code uses too: a verdict is on the whole message, or there is none. */
import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { signStream, verifyStream } from 'curvelanes/stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hex, seeded } from '../../support/bytes.ts';
import { inNode } from '../../support/child.ts';
import { expectRejection } from '../../support/errors.ts';
import { subjects } from '../../support/subjects.ts';

const { curve, reference, sample } = subjects.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey } = sample();
const [EXTRA, BODY] = [Buffer.from('EXTRA '), seeded('body', 200_000)];
const signature = reference.sign(BODY, secretKey);
const verify = (source: unknown, options?: object) => verifyStream(curve, signature, source, publicKey, options);
const sign = (source: unknown) => signStream(curve, source, secretKey, { ph: true });

/** Gives a function that posts chunks, with a pause after each, and gives the status that `handle` chose. */
async function serve(handle: (request: Readable) => Promise<number>) {
  const server = createServer(async (request, response) => response.writeHead(await handle(request)).end());
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => {
    agent.destroy();
    server.close();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return async (...chunks: Uint8Array[]): Promise<number> => {
    const posting = request({ host: '127.0.0.1', port: server.address().port, method: 'POST', agent });
    const send = async () => {
      for (const chunk of chunks) await sleep(10, posting.write(chunk));
      posting.end();
    };
    const [[response]] = await Promise.all([once(posting, 'response'), send()]);
    return response.resume().statusCode;
  };
}

describe("a server's request", () => {
  test('that is also piped is verified whole, and arrives whole', async () => {
    const saved = [];
    const post = await serve(async (request) => {
      saved.push(buffer(request.pipe(new PassThrough())));
      return (await verify(request)) ? 200 : 401;
    });
    expect([await post(EXTRA, BODY), await post(BODY)]).toEqual([401, 200]);
    expect((await Promise.all(saved)).map(hex)).toEqual([hex(EXTRA) + hex(BODY), hex(BODY)]);
  });

  async function* wrapped(source: Readable) {
    yield* source;
  }

  test.each([
    ['itself', (request) => request],
    ['a web stream', Readable.toWeb],
    ['a generator', wrapped],
  ])('read as %s can be answered after a signature or a key of the wrong length', async (_, adapt) => {
    for (const [given, key] of [
      [signature.subarray(1), publicKey],
      [signature, publicKey.subarray(1)],
    ]) {
      const post = await serve(async (request) =>
        (await verifyStream(curve, given, adapt(request), key)) ? 200 : 401,
      );
      expect(await post(EXTRA, BODY)).toBe(401);
    }
  });

  const tooLong = {
    onProgress() {
      throw new Error('too long');
    },
  };

  const statusOf = ({ message }) => (message === 'too long' ? 400 : 500);

  test('is cut off by a call that rejects, so that a limit on its length holds', async () => {
    const post = await serve((request) => verify(request, tooLong).catch(statusOf));
    await expect(post(EXTRA, BODY)).rejects.toMatchObject({ code: 'ECONNRESET' });
  });

  test('can be answered after a call that rejects, if its iterator was passed', async () => {
    const post = await serve((request) =>
      verify(request.iterator({ destroyOnReturn: false }), tooLong).catch(statusOf),
    );
    expect(await post(EXTRA, EXTRA)).toBe(400);
  });
});

test.each([
  ['a listener', (stream) => stream.on('data', () => {})],
  ['resume', (stream) => stream.resume()],
  ['another reader', (stream) => stream.on('readable', () => stream.read())],
])('a stream that %s is about to drain is verified whole', async (_, drain) => {
  const verdictOn = (...chunks: Uint8Array[]) => verify(drain(Readable.from(chunks)));
  expect([await verdictOn(EXTRA, BODY), await verdictOn(BODY)]).toEqual([false, true]);
});

async function readOnce(stream: ReadableStream): Promise<void> {
  const reader = stream.getReader();
  await reader.read();
  reader.releaseLock();
}

const nodeStream = () => Readable.from([EXTRA, BODY]);
const webStream = () => ReadableStream.from([EXTRA, BODY]);

/** Like those of readable-stream 3, it has `readable`, but neither `readableEnded` nor `readableDidRead`. */
const oldStream = () =>
  Object.defineProperties(nodeStream(), { readableEnded: { value: undefined }, readableDidRead: { value: undefined } });

test.each([
  ['a Node stream that has given a chunk', nodeStream, (stream) => once(stream, 'readable').then(() => stream.read())],
  ['a Node stream that was drained', nodeStream, buffer],
  ['a Node stream that was destroyed', nodeStream, (stream) => stream.destroy()],
  ["an older package's stream that was drained", oldStream, buffer],
  ['a web stream that has given a chunk', webStream, readOnce],
  ['a web stream that was drained', webStream, buffer],
  ['a web stream that was cancelled', webStream, (stream) => stream.cancel()],
])('%s is refused', async (_, open, use) => {
  for (const call of [sign, verify]) {
    const source = open();
    await use(source);
    await expectRejection(call(source), 'INVALID_ARGUMENT', 'already');
  }
});

test("a used web stream is refused without Node's mark on it, as in a browser", async () => {
  const [used, fresh] = [webStream(), ReadableStream.from([BODY])];
  await readOnce(used);
  // Node's own Response reads the mark too, so it is hidden only from the first to ask.
  const mark = Symbol.for('nodejs.stream.disturbed');
  for (const stream of [used, fresh])
    Object.defineProperty(stream, mark, { configurable: true, get: () => void delete stream[mark] });
  await expectRejection(verify(used), 'INVALID_ARGUMENT', 'already');
  expect(await verify(fresh)).toBe(true);
});

test('a stream that is truly empty signs, even if it has ended', async () => {
  const ended = Readable.from([]);
  await once(ended.resume(), 'end');
  const expected = hex(reference.sign(new Uint8Array(0), secretKey, { ph: true }));
  for (const source of [Readable.from([]), ended, ReadableStream.from([])])
    expect(hex(await sign(source))).toBe(expected);
});

test('a stream that is destroyed midway gives no verdict', async () => {
  const source = new PassThrough();
  source.write(BODY);
  const onProgress = () => source.destroy();
  await expect(verify(source, { onProgress })).rejects.toMatchObject({ code: 'ERR_STREAM_PREMATURE_CLOSE' });
});

describe.each([false, true])('a stream that other code gives data back to, with objectMode %s,', (objectMode) => {
  const pieces = () => Array.from({ length: 20 }, (_, i) => Buffer.from(BODY.subarray(10_000 * i, 10_000 * (i + 1))));

  test.each([
    ['a part of the first chunk', (i) => (i === 0 ? 100 : undefined)],
    ['a whole chunk', (i) => (i === 3 ? 0 : undefined)],
    ['a part of every other chunk', (i) => (i % 2 === 0 ? 7 : undefined)],
  ])('as %s, is hashed once', async (_, keptOf) => {
    const source = Readable.from(pieces(), { objectMode });
    const kept = [];
    source.on('data', (chunk) => {
      const length = keptOf(kept.length) ?? chunk.length;
      kept.push(chunk.subarray(0, length));
      if (length < chunk.length) source.unshift(chunk.subarray(length));
    });
    expect(await verify(source)).toBe(true);
    expect(hex(Buffer.concat(kept))).toBe(hex(BODY));
    expect(Object.hasOwn(source, 'unshift')).toBe(false);
  });

  test('does not verify as the message with that data twice', async () => {
    const source = Readable.from([EXTRA], { objectMode });
    const twice = reference.sign(Buffer.concat([EXTRA, EXTRA]), secretKey);
    const verdict = verifyStream(curve, twice, source, publicKey);
    source.once('data', (chunk) => source.unshift(chunk));
    expect(await verdict).toBe(false);
  });
});

test('short and long chunks from one reused buffer are hashed in order', async () => {
  function* reusing() {
    const reused = new Uint8Array(70_000);
    const lengths = [1000, 8192, 1, 8193, 0, 8191, 8192, 3, 70_000, 500];
    for (let at = 0, i = 0; at < BODY.length; i++) {
      const piece = BODY.subarray(at, at + lengths[i % lengths.length]);
      reused.fill(0xff).set(piece);
      at += piece.length;
      yield reused.subarray(0, piece.length);
    }
  }
  expect(await verify(reusing())).toBe(true);
  expect(hex(await sign(reusing()))).toBe(hex(reference.sign(BODY, secretKey, { ph: true })));
});

test('a stream does not load node:crypto, and is signed alike before and after the program does', () => {
  const script = `
    import { ed25519 } from 'curvelanes/ed25519';
    import { signStream } from 'curvelanes/stream';
    const chunks = Array(100).fill(new Uint8Array(1000).fill(7));
    const key = Buffer.from('${hex(secretKey)}', 'hex');
    const sign = async () => Buffer.from(await signStream(ed25519, chunks, key, { ph: true })).toString('hex');
    const isLoaded = () => process.moduleLoadList.includes('NativeModule crypto');
    const [wasLoaded, first] = [isLoaded(), await sign()];
    const hasLoaded = isLoaded() && !wasLoaded;
    await import('node:crypto');
    console.log(JSON.stringify([hasLoaded, isLoaded(), first, await sign()]));`;
  const expected = hex(reference.sign(new Uint8Array(100_000).fill(7), secretKey, { ph: true }));
  expect(inNode(script)).toEqual([false, true, expected, expected]);
});
