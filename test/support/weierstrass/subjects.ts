/** The named Weierstrass curves, and generated ones through `curvelanes/custom`, each beside its reference. */
import { weierstrass } from 'curvelanes/custom';
import { engines } from '../../../native/generator/engines.ts';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { expectBatchAnswers, expectSingleAnswers } from '../answers.ts';
import { range } from '../bytes.ts';
import { depthOf, isRepresentative } from '../depth.ts';
import { preferredEngine } from '../engines.ts';
import { testedDist } from '../machine.ts';
import { samplesOf } from '../samples.ts';
import { subjects } from '../subjects.ts';
import { generated } from './custom-curves.ts';
import { weierstrassFacts } from './facts.ts';

export const namedSubjects = subjects.filter(({ form }) => form === 'weierstrass');

export const customSubjects = Object.entries<Record<string, bigint>>(generated.good).map(([name, given]) => {
  const { Gx: x, Gy: y, ...params } = given;
  const row = { ...params, id: 'custom', status: 'custom', generator: { x, y } };
  const facts = weierstrassFacts(row);
  const id = `custom, ${name}`;
  return { id, row, curve: weierstrass(given), ...facts, ...samplesOf(id, facts.reference, false) };
});

/** With the representatives, these have each shape of equation, and a cofactor. */
const THOROUGH = ['p256', 'custom, 161 bits, h = 8'];

const { lanes = 1 } = engines[preferredEngine(namedSubjects[0].family, 'multiply', 8)];

/** A model of the instructions is too slow to repeat every check on. */
const hasBatchEngine = lanes > 1 && testedDist === fromRoot('dist');

/** Repeats the items to a whole number of passes, so that none is left to the engine for one item. */
const fillingLanes = (items) => range(lanes * Math.ceil(items.length / lanes)).map((i) => items[i % items.length]);

export const weierstrassSubjects = [...namedSubjects, ...customSubjects].map((subject) => {
  const isThorough = isRepresentative(subject) || THOROUGH.includes(subject.id);
  return {
    ...subject,
    /** All of a list on a thorough curve, and otherwise `most` of it. */
    few: (list, most: number) => (isThorough ? list : depthOf(subject.id).some(list, most)),
    /** Checks the single call; and its batch twin on a thorough curve, or wherever that runs other code. */
    check(call, items, options?: object): void {
      expectSingleAnswers(subject.curve, call, items, options);
      if (hasBatchEngine) expectBatchAnswers(subject.curve, call, fillingLanes(items), options);
      else if (isThorough) expectBatchAnswers(subject.curve, call, items, options);
    },
  };
});

export function subjectsCalled(...ids: string[]) {
  return ids.map((id) => {
    const subject = weierstrassSubjects.find((each) => each.id === id);
    if (!subject) throw new Error(`no Weierstrass curve is called ${id}`);
    return subject;
  });
}
