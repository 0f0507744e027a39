/** The named Weierstrass curves, and generated ones through `curvelanes/custom`, each beside its reference. */

import { weierstrass } from 'curvelanes/custom';
import { engines } from '../../../native/generator/engines.ts';
import { weierstrassFamilies } from '../../../native/generator/families.ts';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { expectBatchAnswers, expectSingleAnswers } from '../answers.ts';
import { range } from '../bytes.ts';
import { depthOf, inThisSuite, isRepresentative } from '../depth.ts';
import { preferredEngine } from '../engines.ts';
import { testedDist } from '../machine.ts';
import { samplesOf } from '../samples.ts';
import { everySubject } from '../subjects.ts';
import { generated } from './custom-curves.ts';
import { weierstrassFacts } from './facts.ts';

export const everyNamedSubject = everySubject.filter(({ form }) => form === 'weierstrass');

const everyCustomSubject = Object.entries<Record<string, bigint>>(generated.good).map(([name, given]) => {
  const { Gx: x, Gy: y, ...params } = given;
  const row = { ...params, id: 'custom', status: 'custom', generator: { x, y } };
  const facts = weierstrassFacts(row);
  const id = `custom, ${name}`;
  return { id, row, curve: weierstrass(given), ...facts, ...samplesOf(id, facts.reference, 'weierstrass') };
});

export const namedSubjects = inThisSuite(everyNamedSubject);
export const customSubjects = inThisSuite(everyCustomSubject);

/** With the representatives, these have each shape of equation, and a cofactor. */
const THOROUGH = ['p256', 'custom, 161 bits, h = 8'];

/** The most items that one pass takes on the curve's family; for a custom curve, on any generic family. */
function lanesOn({ family }): number {
  const possible = family ? [family] : weierstrassFamilies.filter(({ field }) => typeof field === 'number');
  return Math.max(...possible.map((each) => engines[preferredEngine(each, 'multiply', 8)].lanes));
}

/** Repeats the items to a whole number of passes, so that none is left to the engine for one item. */
const filling = (lanes: number, items) =>
  range(lanes * Math.ceil(items.length / lanes)).map((i) => items[i % items.length]);

const everyWeierstrassSubject = [...everyNamedSubject, ...everyCustomSubject].map((subject) => {
  const isThorough = isRepresentative(subject) || THOROUGH.includes(subject.id);
  const lanes = lanesOn(subject);
  // A model of the instructions is too slow to repeat every check on.
  const hasBatchEngine = lanes > 1 && testedDist === fromRoot('dist');
  return {
    ...subject,
    /** All of a list on a thorough curve, and otherwise `most` of it. */
    few: (list, most: number) => (isThorough ? list : depthOf(subject.id).some(list, most)),
    /** Checks the single call; and its batch twin on a thorough curve, or wherever that runs other code. */
    check(call, items, options?: object): void {
      expectSingleAnswers(subject.curve, call, items, options);
      if (hasBatchEngine) expectBatchAnswers(subject.curve, call, filling(lanes, items), options);
      else if (isThorough) expectBatchAnswers(subject.curve, call, items, options);
    },
  };
});

export const weierstrassSubjects = inThisSuite(everyWeierstrassSubject);

export function subjectsCalled(...ids: string[]) {
  return ids.map((id) => {
    const subject = everyWeierstrassSubject.find((each) => each.id === id);
    if (!subject) throw new Error(`no Weierstrass curve is called ${id}`);
    return subject;
  });
}
