/** What each case must answer. */
import { expect } from 'vitest';
import {
  AFFINE_PAIRS_BIT,
  OUTCOME,
  RESPONSE_HEADER_BYTES,
  SHA_INSTRUCTIONS_BIT,
  SMALL_TABLE_BIT,
  STATUS,
  VECTOR_SHA_BIT,
  WIDE_TABLE_BIT,
} from '../../native/abi/frame.ts';
import { type Engine, engines } from '../../native/generator/engines.ts';
import { type Backend, enginesIn } from './backends.ts';
import { expectSome } from './case-lists.ts';
import { type Case, countsForPairs, enginesOf, labelOf, requestOf, usesSha, usesVectorSha } from './cases.ts';
import type { Answer, Run } from './driver.ts';
import { decodeResponse, operationIn, type Request } from './request.ts';
import { wasmAnswer } from './wasm.ts';

/** The call came to its end, on the engines that the check is about. */
export function expectRan(shape: Case, backend: Backend, { outcome, response }: Answer): void {
  const label = `${backend.name}: ${labelOf(shape)}`;
  expect(outcome, label).toBe(shape.stream?.end ? OUTCOME.messageFailed : OUTCOME.done);
  if (outcome !== OUTCOME.done) return;

  const ran = enginesIn(response);
  expect(ran, label).toEqual(expect.arrayContaining(enginesOf(shape, backend)));
  if (countsForPairs(shape, backend).includes(shape.count))
    expect(response.readUInt32LE(0) & AFFINE_PAIRS_BIT, label).toBe(AFFINE_PAIRS_BIT);
  const tableBit = shape.tabled ? { small: SMALL_TABLE_BIT, wide: WIDE_TABLE_BIT }[shape.tabled] : 0;
  expect(response.readUInt32LE(0) & (SMALL_TABLE_BIT | WIDE_TABLE_BIT), label).toBe(tableBit);
  const needed = ran.flatMap((engine) => (engines[engine] as Engine).needs);
  if (response.readUInt32LE(0) & SHA_INSTRUCTIONS_BIT) needed.push('SHA');
  if (response.readUInt32LE(0) & VECTOR_SHA_BIT) needed.push('AVX2', 'BMI2');
  if (usesVectorSha(shape, backend)) expect(response.readUInt32LE(0) & VECTOR_SHA_BIT, label).toBe(VECTOR_SHA_BIT);
  expect(backend.features, label).toEqual(expect.arrayContaining(needed));
  if (usesSha(shape, backend)) expect(needed, label).toContain('SHA');
}

/** A check shows nothing unless the call did its work. A `retry` has done all of it. */
export function expectServed(shape: Case, backend: Backend, answer: Answer): void {
  expectRan(shape, backend, answer);
  if (answer.outcome !== OUTCOME.done) return;
  const { slot, name, spoiled, cancelling } = shape;
  const operation = operationIn(slot.family, name);
  const outputs = decodeResponse(operation, answer.response);
  const refused = outputs.flatMap(({ status }, item) =>
    status === STATUS.ok || status === STATUS.retry ? [] : [item],
  );
  const allRefused = spoiled === 'all' || (cancelling && !operation.folds);
  expect(refused, `${backend.name}: ${labelOf(shape)}`).toEqual(allRefused ? [...outputs.keys()] : spoiled ? [0] : []);
}

/** These give the size of the kernel's wide tables. */
export const differsByKernel = (name: string): boolean => name.endsWith('KeyTable');

const outputsOf = ({ response }: Answer): string => response.toString('hex', RESPONSE_HEADER_BYTES);

/** The backend serves each case, with the outputs of the wasm module, which shares no engine with it. */
export async function expectSameAnswers(
  run: (requests: Request[]) => Promise<Run<unknown>>,
  backend: Backend,
  cases: readonly Case[],
): Promise<void> {
  expectSome(cases);
  const requests = cases.map((shape) => requestOf(shape));
  const { answers, log } = await run(requests);
  expect(log).toBe('');
  for (const [i, shape] of cases.entries()) {
    expectServed(shape, backend, answers[i]);
    if (differsByKernel(shape.name) || answers[i].outcome !== OUTCOME.done) continue;
    expect(outputsOf(answers[i]), labelOf(shape)).toBe(
      outputsOf(wasmAnswer(shape.slot.family, shape.name, requests[i])),
    );
  }
}
