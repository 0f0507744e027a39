/** RFC 6979 signatures on every Weierstrass curve, byte for byte, and each one verified and recovered. */
import { describe, expect, test } from 'vitest';
import { REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { answering, expectAnswers, judged } from '../../support/answers.ts';
import { flipBit, range, seeded } from '../../support/bytes.ts';
import { LONG_LENGTHS } from '../../support/edge-cases.ts';
import { FORMATS } from '../../support/reference/signature-formats.ts';
import { constructions } from '../../support/weierstrass/signatures.ts';
import { subjectsCalled, weierstrassSubjects } from '../../support/weierstrass/subjects.ts';

const HASHES = ['sha224', 'sha256', 'sha384', 'sha512'];
const DIGEST_LENGTHS = [20, 28, 32, 48, 64];

/** Signs each message under a sample's key, and checks the reference's signature under that key. */
function expectSignatures({ reference, sample, check }, messages: Uint8Array[], options = {}): void {
  const items = messages.map((message, i) => {
    const { secretKey, publicKey } = sample(i % 3);
    return {
      name: `${i}, of ${message.length} bytes`,
      message,
      secretKey,
      publicKey,
      signature: reference.sign(message, secretKey, options),
    };
  });
  const { extraEntropy: _, ...reading } = options;
  check('sign', answering('signature', items), options);
  check('verify', judged(true, items), reading);
  if (options.format !== 'recovered') return;
  check('recover', answering('publicKey', items), reading);
}

const messagesOf = (lengths: number[]) => lengths.map((length, i) => seeded(`message ${i}`, length));

describe.each(weierstrassSubjects)('$id', (subject) => {
  const { curve, group, reference, sample, samples, few, check } = subject;

  test('the defaults, with raw and prepared keys, and with a changed message', () => {
    const items = few(samples(3), 1);
    const prepared = {
      ...sample(),
      secretKey: curve.prepareSecretKey(sample().secretKey),
      publicKey: curve.preparePublicKey(sample().publicKey),
    };
    check('sign', answering('signature', [...items, prepared]));
    check('verify', [
      ...judged(true, [...items, prepared]),
      { ...sample(), message: flipBit(sample().message, 0), answer: false },
      { ...sample(), publicKey: sample().peerKey, answer: false },
      { ...sample(), publicKey: flipBit(sample().publicKey, 0), answer: false },
    ]);
  });

  test('each hash, with and without extra entropy, in each format', () => {
    HASHES.forEach((hash, i) => {
      const variants = [{ lowS: false }, { extraEntropy: seeded(hash, 32) }];
      for (const [j, variant] of few([...(i % 2 ? variants : variants.toReversed()).entries()], 1)) {
        expectSignatures(subject, messagesOf([i]), { hash, format: FORMATS[(i + j) % 3], ...variant });
      }
    });
  });

  test('digests of each length, and those that read as 0, 1, r - 1, r or more', () => {
    const { digestOf, isDigest } = constructions(group, reference);
    const extremes = [0n, 1n, group.r - 1n, group.r].filter(isDigest).map(digestOf);
    const patterns = [new Uint8Array(64).fill(0xff), seeded('digest', 32).fill(0, 0, 9)];
    const digests = [...few(messagesOf(DIGEST_LENGTHS), 2), ...few([...extremes, ...patterns], 2)];
    expectSignatures(subject, digests, { prehash: false, format: 'recovered' });
  });
});

describe.each(
  subjectsCalled('secp224k1', 'gost2001test', 'wei25519', 'custom, 192 bits, r of 193', 'custom, 576 bits, r of 577'),
)('$id, on which half of all nonces are too large', (subject) => {
  const { curve, reference, sample, few } = subject;

  test.each(few(['sha224', 'sha512'], 1))('with %s, a batch whose items need from 0 to 7 retries', (hash) => {
    const retriesOf = (message, i) =>
      reference.nonce(sample(i % 3).secretKey, reference.scalarOfMessage(message, { hash }), { hash }).retries;
    const items = [3, 0, 7, 1, 0, 5, 2, 6, 4].map((retries, i) => {
      let n = 0;
      while (retriesOf(seeded(`${n}`, 8), i) !== retries) n++;
      const [message, { secretKey }] = [seeded(`${n}`, 8), sample(i % 3)];
      return { message, secretKey, answer: reference.sign(message, secretKey, { hash }) };
    });
    expectAnswers(curve, 'sign', items, { hash });
  });
});

test('a nonce that needs more than 16 retries', () => {
  const [{ group, reference, check }] = subjectsCalled('secp224k1');
  const [secretKey, message] = [group.Fr.toBytes(1n), Buffer.from('57615')];
  expect(reference.nonce(secretKey, reference.scalarOfMessage(message)).retries).toBeGreaterThan(16);
  check('sign', [{ message, secretKey, answer: reference.sign(message, secretKey) }]);
});

describe.each(subjectsCalled('p256', 'secp224k1', 'p521'))('$id', (subject) => {
  test.each(HASHES)('%s is the HMAC for a digest of any length', (hash) => {
    expectSignatures(subject, messagesOf(DIGEST_LENGTHS), { hash, prehash: false });
  });
});

describe.each(subjectsCalled('secp256k1', 'custom, 160 bits, r of 161'))('$id', (subject) => {
  test.each(HASHES)('%s of messages at the edges of its padding and blocks', (hash) => {
    expectSignatures(subject, messagesOf([0, ...[56, 64, 112, 120, 128, 256].flatMap((n) => [n - 1, n])]), { hash });
  });

  test.each(['sha256', 'sha512'])('%s of streamed messages, between short ones', (hash) => {
    const lengths = [
      5,
      ...LONG_LENGTHS,
      ...range(6).map((i) => REQUEST_BYTES - 64 * i - 100),
      0,
      3 * REQUEST_BYTES + 7,
    ];
    expectSignatures(subject, messagesOf(lengths), { hash, format: 'recovered' });
  });
});
