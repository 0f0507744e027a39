/** The named Weierstrass curves, and generated ones through `curvelanes/custom`, each beside its reference. */
import { weierstrass } from 'curvelanes/custom';
import { expectAnswers, expectSingleAnswers } from '../answers.ts';
import { depthOf, isRepresentative } from '../depth.ts';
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

export const weierstrassSubjects = [...namedSubjects, ...customSubjects].map((subject) => {
  const isThorough = isRepresentative(subject) || THOROUGH.includes(subject.id);
  return {
    ...subject,
    /** All of a list on a thorough curve, and otherwise `most` of it. */
    few: (list, most: number) => (isThorough ? list : depthOf(subject.id).some(list, most)),
    /** Checks the single call, and on a thorough curve its batch twin too. */
    check: (call, items, options?: object) =>
      (isThorough ? expectAnswers : expectSingleAnswers)(subject.curve, call, items, options),
  };
});

export function subjectsCalled(...ids: string[]) {
  return ids.map((id) => {
    const subject = weierstrassSubjects.find((each) => each.id === id);
    if (!subject) throw new Error(`no Weierstrass curve is called ${id}`);
    return subject;
  });
}
