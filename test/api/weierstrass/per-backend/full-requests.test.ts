/** The longest records must fit the buffers as many times as a request has items. */
import { test } from 'vitest';
import { MOST_ITEMS } from '../../../../ts/abi.ts';
import { BATCH_CALLS, expectBatch } from '../../../support/weierstrass/batches.ts';
import { subjectsCalled } from '../../../support/weierstrass/subjects.ts';

const [longest] = subjectsCalled('custom, 576 bits, r of 577');

test.each(BATCH_CALLS)('%s: a full request and one item more', (call) => expectBatch(longest, call, MOST_ITEMS + 1));
