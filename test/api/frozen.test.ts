/** The frozen vectors of the schemes that have no standard. */
import { test } from 'vitest';
import { expectFrozenAnswers } from '../support/frozen.ts';
import { subjects } from '../support/subjects.ts';
import { hasFrozenVector } from '../support/vectors.ts';

test.each(subjects.filter(hasFrozenVector))('$id', (subject) => expectFrozenAnswers(subject.curve, subject));
