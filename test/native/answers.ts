/** What each case must answer. */
import { expect } from 'vitest';
import { type Engine, engines } from '../../native/generator/engines.ts';
import { OUTCOME, RESPONSE_HEADER_BYTES, STATUS } from '../../ts/abi.ts';
import { type Backend, enginesFor, enginesIn, PORTABLE } from './backends.ts';
import { type Case, labelOf, requestOf } from './cases.ts';
import { type Answer, drive } from './driver.ts';
import { decodeResponse, operationIn } from './request.ts';
import { methodOf } from './samples.ts';

/** A check shows nothing unless the call did its work, and did it on the engines that the check is about. */
export function expectServed(shape: Case, backend: Backend, { outcome, response }: Answer): void {
  const { family, name, flags, count, stream, spoiled } = shape;
  const label = `${backend.name}: ${labelOf(shape)}`;
  expect(outcome, label).toBe(stream?.end ? OUTCOME.messageFailed : OUTCOME.done);
  if (outcome !== OUTCOME.done) return;

  const outputs = decodeResponse(operationIn(family, name), response);
  const refused = outputs.flatMap(({ status }, item) => (status === STATUS.ok ? [] : [item]));
  expect(refused, label).toEqual(spoiled ? [0] : []);

  const ran = enginesIn(response);
  const method = methodOf(name, flags);
  if (method) expect(ran, label).toEqual(expect.arrayContaining(enginesFor(backend, method, count)));
  const needed = ran.flatMap((engine) => (engines[engine] as Engine).needs);
  expect(backend.features, label).toEqual(expect.arrayContaining(needed));
}

const outputsOf = ({ response }: Answer): string => response.toString('hex', RESPONSE_HEADER_BYTES);

/** The backend serves each case, with the same outputs as the portable kernel in the same program. */
export async function expectSameAnswers(driver: string, backend: Backend, cases: readonly Case[]): Promise<void> {
  const requests = cases.map((shape) => requestOf(shape));
  const [run, reference] = await Promise.all([backend, PORTABLE].map((each) => drive([driver], each, requests)));
  expect(run.log).toBe('');
  for (const [i, shape] of cases.entries()) {
    expectServed(shape, backend, run.answers[i]);
    expect(outputsOf(run.answers[i]), labelOf(shape)).toBe(outputsOf(reference.answers[i]));
  }
}
