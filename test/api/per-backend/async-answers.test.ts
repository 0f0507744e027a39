/** An asynchronous twin gives the single calls' answers, to the inputs as they were when it was called. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { hex, range, seeded } from '../../support/bytes.ts';
import { mapValues, shown } from '../../support/calls.ts';
import { LONG_LENGTHS } from '../../support/edge-cases.ts';
import { expectRejection } from '../../support/errors.ts';
import { withTables } from '../../support/key-tables.ts';
import { mixers } from '../../support/mixed-batches.ts';
import { UNHEDGED } from '../../support/samples.ts';
import { subjects } from '../../support/subjects.ts';
import { subjectsCalled } from '../../support/weierstrass/subjects.ts';

const sometimes = (_: number, dice: number) => dice < 32;
const detach = ({ buffer }: Uint8Array) => structuredClone(buffer, { transfer: [buffer] });

describe.each(mixers)('$id $name', ({ curve, name, draw, singleAnswer }) => {
  const later = curve[`${name}Async`];

  test('short, long and all bad batches', async () => {
    const lists = [0, 1, 9, 2 * MOST_ITEMS + 9].map((count) => draw('later', count, sometimes));
    for (const items of [...lists, draw('bad', 17, () => true)])
      expect((await later(items)).map(shown)).toEqual(items.map(singleAnswer));
  });

  test.each([
    ['overwritten', (bytes: Uint8Array) => bytes.fill(1)],
    ['detached', detach],
  ])('inputs may be %s as soon as it returns', async (_, spoil) => {
    const originals = draw('copied', 40, sometimes);
    const arrays = [];
    const copy = (value) => (value instanceof Uint8Array ? arrays[arrays.push(value.slice()) - 1] : value);
    const items = originals.map((item) => (name === 'getPublicKeyEach' ? copy(item) : mapValues(item, copy)));
    const pending = later(items);
    for (const bytes of arrays) spoil(bytes);
    items.length = 0;
    expect((await pending).map(shown)).toEqual(originals.map(singleAnswer));
  });

  test('a wrong type rejects, naming its index', async () => {
    await expectRejection(later(draw('types', 9).with(7, 'text')), 'INVALID_ARGUMENT', '[7]');
    await expectRejection(later('text'), 'INVALID_ARGUMENT');
  });
});

test('batches overlap with each other and with synchronous calls', async () => {
  const jobs = [...mixers, ...mixers].map((mixer, i) => ({ ...mixer, items: mixer.draw(`job ${i}`, 20, sometimes) }));
  const expectAnswers = ({ items, singleAnswer }, answers) =>
    expect(answers.map(shown)).toEqual(items.map(singleAnswer));
  await Promise.all(
    jobs.map(async (job) => {
      const now = () => expectAnswers({ ...job, items: job.items.slice(0, 1) }, job.curve[job.name]([job.items[0]]));
      const pending = job.curve[`${job.name}Async`](job.items, { onProgress: now });
      now();
      expectAnswers(job, await pending);
    }),
  );
});

test.each(subjects)('$id: each twin gives the known answers', async ({ curve, samples }) => {
  const items = samples(2).map(({ fixed, ...item }) => ({ ...item, ...fixed }));
  const answers = await Promise.all([
    curve.getPublicKeyEachAsync(items.map(({ secretKey }) => secretKey)),
    curve.deriveSecretEachAsync(items.map((item) => ({ ...item, publicKey: item.peerKey }))),
    curve.signEachAsync(items),
  ]);
  expect(answers.map((list) => list.map(hex))).toEqual(
    ['publicKey', 'shared', 'signature'].map((field) => items.map((item) => hex(item[field]))),
  );
  expect(await curve.verifyEachAsync(samples(2))).toEqual([true, true]);
});

describe.each(subjects.filter(({ id }) => ['x25519', 'ed25519', 'p256'].includes(id)))('$id', (subject) => {
  const { curve, reference, sample, samples } = subject;
  const { secretKey, publicKey, peerKey, shared, message, signature, fixed } = sample();

  test('a key may be destroyed in mid-batch, and is refused from then on', async () => {
    const key = curve.prepareSecretKey(secretKey);
    const items = Array(MOST_ITEMS + 1).fill({ message, secretKey: key, publicKey: peerKey, ...fixed });
    const pending = [
      curve.signEachAsync(items),
      curve.deriveSecretEachAsync(items),
      curve.getPublicKeyEachAsync(items.map(() => key)),
    ];
    key.destroy();
    await expectRejection(curve.signEachAsync(items), 'KEY_DESTROYED', '[0]');
    expect((await Promise.all(pending)).map((list) => list.map(hex))).toEqual(
      [signature, shared, publicKey].map((answer) => items.map(() => hex(answer))),
    );
  });

  test('long messages, and short ones that together overflow a request, in shared memory too', async () => {
    const lengths = [...LONG_LENGTHS, 0, ...range(24, REQUEST_BYTES >> 2), REQUEST_BYTES, REQUEST_BYTES + 1];
    const items = lengths.map((length, i) => {
      const text = new Uint8Array(i % 2 ? new SharedArrayBuffer(length) : new ArrayBuffer(length));
      text.set(seeded(`long ${i}`, length));
      return { secretKey, publicKey, message: text, signature: reference.sign(text, secretKey, fixed) };
    });
    const pending = [
      curve.signEachAsync(items.map((item) => ({ ...item, ...fixed }))),
      curve.verifyEachAsync(items),
      curve.verifyEachAsync(withTables(curve, items.slice(0, 9))),
    ];
    for (const item of items) item.message.fill(0);
    const [signatures, ...verdicts] = await Promise.all(pending);
    expect(signatures.map(hex)).toEqual(items.map((item) => hex(item.signature)));
    expect(verdicts).toEqual([items.map(() => true), Array(9).fill(true)]);
  });

  test('a message that is already detached is refused, not signed as empty', async () => {
    const gone = new Uint8Array(8);
    detach(gone);
    await expectRejection(curve.signEachAsync([sample(), { secretKey, message: gone }]), 'INVALID_ARGUMENT', 'message');
  });

  test('fresh randomness lasts until its item is signed', async () => {
    const options = subject.form === 'weierstrass' ? { extraEntropy: true } : {};
    const signatures = await curve.signEachAsync(Array(MOST_ITEMS + 9).fill({ message, secretKey }), options);
    expect(new Set(signatures.map(hex)).size).toBe(subject.form === 'edwards' ? 1 : signatures.length);
    expect(curve.verifyEach(signatures.map((each) => ({ signature: each, message, publicKey })))).not.toContain(false);
  });

  if (subject.form === 'montgomery') return;

  test("the call's own options apply, as they were when it was called", async () => {
    const bytes = seeded('option', 32);
    const options = subject.form === 'edwards' ? { ph: true, context: bytes } : { format: 'der', extraEntropy: bytes };
    const expected = samples(3).map((item) => hex(reference.sign(item.message, item.secretKey, options)));
    const pending = curve.signEachAsync(samples(3), { ...options, onProgress() {} });
    bytes.fill(0);
    expect((await pending).map(hex)).toEqual(expected);
  });
});

describe.each(subjectsCalled('brainpoolP256r1', 'wei25519'))('$id', ({ curve, reference, sample }) => {
  test('items whose nonces need from 0 to 5 retries', async () => {
    const { secretKey } = sample();
    const retriesOf = (message: Uint8Array) => reference.nonce(secretKey, reference.scalarOfMessage(message)).retries;
    const items = [3, 0, 5, 1, 0, 2, 4, 0, 1].map((retries) => {
      let n = 0;
      while (retriesOf(seeded(`${n}`, 8)) !== retries) n++;
      return { message: seeded(`${n}`, 8), secretKey };
    });
    expect((await curve.signEachAsync(items, UNHEDGED)).map(hex)).toEqual(
      items.map(({ message }) => hex(reference.sign(message, secretKey))),
    );
  });
});

test('a nonce that needs more than 16 retries, from a key that has since been wiped', async () => {
  const [{ curve, group, reference }] = subjectsCalled('secp224k1');
  const [secretKey, message] = [group.Fr.toBytes(1n), Buffer.from('57615')];
  expect(reference.nonce(secretKey, reference.scalarOfMessage(message)).retries).toBeGreaterThan(16);
  const expected = hex(reference.sign(message, secretKey));
  const pending = curve.signEachAsync([{ message, secretKey }], UNHEDGED);
  secretKey.fill(0);
  expect((await pending).map(hex)).toEqual([expected]);
});
