/** The frozen vectors of the schemes that have no standard. */
import { test } from 'vitest';
import { expectFrozenAnswers } from '../support/frozen.ts';
import { subjects } from '../support/subjects.ts';
import { hasOwnScheme } from '../support/vectors.ts';

test.each(subjects.filter(hasOwnScheme))('$id', (subject) => expectFrozenAnswers(subject.curve, subject));
