/** Batches of any length, on the longest records, with a refusal here and there. */
import { expectBatchAnswers } from '../answers.ts';
import { range } from '../bytes.ts';

const RECOVERED = { format: 'recovered' };

/** For each call: a sample's item, what spoils it, and the options. */
function callsOf({ group, reference, badKeys, badSecrets }) {
  const signed = (s) => ({ ...s, signature: reference.sign(s.message, s.secretKey, RECOVERED) });
  const badSecret = { secretKey: badSecrets[1], answer: 'INVALID_SECRET_KEY' };
  return {
    getPublicKey: {
      itemOf: (s) => ({ ...s, answer: reference.getPublicKey(s.secretKey, false) }),
      fault: badSecret,
      options: { compressed: false },
    },
    deriveSecret: {
      itemOf: (s) => ({ ...s, publicKey: s.peerKey, answer: s.shared }),
      fault: { publicKey: badKeys[0], answer: 'INVALID_PUBLIC_KEY' },
    },
    sign: { itemOf: (s) => ({ ...s, answer: signed(s).signature }), fault: badSecret, options: RECOVERED },
    verify: {
      itemOf: (s) => ({ ...signed(s), answer: true }),
      fault: { publicKey: badKeys[0], answer: false },
      options: RECOVERED,
    },
    recover: {
      itemOf: (s) => ({ ...signed(s), answer: s.publicKey }),
      fault: { signature: new Uint8Array(1 + 2 * group.size), answer: 'INVALID_SIGNATURE' },
    },
  };
}

export const BATCH_CALLS = ['getPublicKey', 'deriveSecret', 'sign', 'verify', 'recover'] as const;

export function expectBatch(subject, call: (typeof BATCH_CALLS)[number], count: number): void {
  const { itemOf, fault, options } = callsOf(subject)[call];
  const good = subject.samples(3).map(itemOf);
  const items = range(count).map((i) => ({ ...good[i % 3], ...(i % 50 === 5 && fault) }));
  expectBatchAnswers(subject.curve, call, items, options);
}
