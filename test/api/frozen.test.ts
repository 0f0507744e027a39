/** The frozen vectors of the schemes that have no standard. */
import { test } from 'vitest';
import { expectFrozenAnswers } from '../support/frozen.ts';
import { everySubject } from '../support/subjects.ts';
import { hasFrozenVector } from '../support/vectors.ts';

test.each(everySubject.filter(hasFrozenVector))('$id', (subject) => expectFrozenAnswers(subject.curve, subject));
