/** The batches that ../batches.test.ts does not reach: recovery, and those of custom curves. */
import { test } from 'vitest';
import { BATCH_CALLS, expectBatch } from '../../support/weierstrass/batches.ts';
import { customSubjects, namedSubjects } from '../../support/weierstrass/subjects.ts';

/** Enough to fill the widest engine's lanes and leave one over. */
const COUNT = 9;

test.each(namedSubjects)('$id: recoverEach', (subject) => expectBatch(subject, 'recover', COUNT));

test.each(customSubjects)('$id: each call', (subject) => {
  for (const call of BATCH_CALLS) expectBatch(subject, call, COUNT);
});
