/** What each case must answer. */
import { expect } from 'vitest';
import { type Engine, engines } from '../../native/generator/engines.ts';
import { OUTCOME, RESPONSE_HEADER_BYTES, STATUS } from '../../ts/abi.ts';
import { SHA_INSTRUCTIONS_BIT } from '../../ts/weierstrass/abi.ts';
import { type Backend, enginesIn, PORTABLE } from './backends.ts';
import { type Case, enginesOf, labelOf, requestOf, usesSha } from './cases.ts';
import { type Answer, drive } from './driver.ts';
import { decodeResponse, operationIn } from './request.ts';

/** The call came to its end, on the engines that the check is about. */
export function expectRan(shape: Case, backend: Backend, { outcome, response }: Answer): void {
  const label = `${backend.name}: ${labelOf(shape)}`;
  expect(outcome, label).toBe(shape.stream?.end ? OUTCOME.messageFailed : OUTCOME.done);
  if (outcome !== OUTCOME.done) return;

  const ran = enginesIn(response);
  expect(ran, label).toEqual(expect.arrayContaining(enginesOf(shape, backend)));
  const needed = ran.flatMap((engine) => (engines[engine] as Engine).needs);
  if (response.readUInt32LE(0) & SHA_INSTRUCTIONS_BIT) needed.push('SHA');
  expect(backend.features, label).toEqual(expect.arrayContaining(needed));
  if (usesSha(shape, backend)) expect(needed, label).toContain('SHA');
}

/** A check shows nothing unless the call did its work. A `retry` has done all of it. */
export function expectServed(shape: Case, backend: Backend, answer: Answer): void {
  expectRan(shape, backend, answer);
  if (answer.outcome !== OUTCOME.done) return;
  const { site, name, spoiled, cancelling } = shape;
  const operation = operationIn(site.family, name);
  const outputs = decodeResponse(operation, answer.response);
  const refused = outputs.flatMap(({ status }, item) =>
    status === STATUS.ok || status === STATUS.retry ? [] : [item],
  );
  const allRefused = spoiled === 'all' || (cancelling && !operation.folds);
  expect(refused, `${backend.name}: ${labelOf(shape)}`).toEqual(allRefused ? [...outputs.keys()] : spoiled ? [0] : []);
}

/** The one operation whose output differs between engines. The API's tests verify with its tables. */
export const IN_ENGINE_FORM = 'weierstrassKeyTable';

const outputsOf = ({ response }: Answer): string => response.toString('hex', RESPONSE_HEADER_BYTES);

/** The backend serves each case, with the same outputs as the portable kernel in the same program. */
export async function expectSameAnswers(driver: string, backend: Backend, cases: readonly Case[]): Promise<void> {
  const requests = cases.map((shape) => requestOf(shape));
  const runs = await Promise.all([...new Set([backend, PORTABLE])].map((each) => drive([driver], each, requests)));
  const [run, reference = run] = runs;
  expect(run.log).toBe('');
  for (const [i, shape] of cases.entries()) {
    expectServed(shape, backend, run.answers[i]);
    if (shape.name === IN_ENGINE_FORM) continue;
    expect(outputsOf(run.answers[i]), labelOf(shape)).toBe(outputsOf(reference.answers[i]));
  }
}
