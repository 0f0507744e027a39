/** The longest records must fit the buffers as many times as a request has items. */

import { test } from 'vitest';
import { MOST_ITEMS } from '../../../../native/abi/frame.ts';
import { answering, expectBatchAnswers, judged } from '../../../support/answers.ts';
import { range, seeded } from '../../../support/bytes.ts';
import { quickly } from '../../../support/depth.ts';
import { BATCH_CALLS, expectBatch } from '../../../support/weierstrass/batches.ts';
import { subjectsCalled } from '../../../support/weierstrass/subjects.ts';

const [longest] = subjectsCalled('custom, 576 bits, r of 577');

test.each(quickly(BATCH_CALLS, ['sign', 'verify']))('%s: a full request and one item more', (call) =>
  expectBatch(longest, call, MOST_ITEMS + 1),
);

test('the longest digests, which together overflow a request', () => {
  const { curve, reference, samples } = longest;
  const options = { prehash: false, format: 'recovered' };
  const distinct = samples(3).map(({ secretKey, publicKey }, i) => {
    const message = seeded(`digest ${i}`, 64);
    return { secretKey, publicKey, message, signature: reference.sign(message, secretKey, options) };
  });
  const items = range(MOST_ITEMS).map((i) => distinct[i % 3]);
  expectBatchAnswers(curve, 'sign', answering('signature', items), options);
  expectBatchAnswers(curve, 'verify', judged(true, items), options);
});
