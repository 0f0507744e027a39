/** Every operation on every kernel, under AddressSanitizer and UBSan. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS, OUTCOME, RESPONSE_HEADER_BYTES } from '../../native/abi/frame.ts';
import { expectSameAnswers } from '../native/answers.ts';
import { type Backend, lacking, NATIVE, PORTABLE } from '../native/backends.ts';
import { briefCasesFor, casesFor, mixedBatch, singlesOf } from '../native/case-lists.ts';
import { type Case, requestOf } from '../native/cases.ts';
import { type Checker, drive, everyFamily, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { operationsIn, type Request } from '../native/request.ts';
import { SANITIZED } from '../native/scope.ts';
import { type Slot, slotsOf } from '../native/slots.ts';
import { ONES, seeded, ZEROS } from '../native/source.ts';
import { given } from '../support/suites.ts';
import { expectMixToAgree } from '../support/table-mix.ts';
import { absurdCurves, unsoundCurves } from './descriptors.ts';
import { FAULTS, faultyRequest } from './faulty.ts';
import { garbageRequest, malformedRequests } from './malformed.ts';
import { faultyKernels, SANITIZING, sanitizedKernels, sanitizedPackage } from './sanitized.ts';

const FENCED: Checker = { compiler: SANITIZING, sources: ['fuzz/fenced_call.c'] };

/** Sums change their method as they grow. */
const SUM_COUNTS = [13, 70, MOST_ITEMS];

/** More than the widest vector. */
const BATCH = 11;

const RUNNABLE = NATIVE.filter((backend) => lacking(backend, 'model').length === 0);

const kernels = lazy(() => sanitizedKernels(SANITIZED));

const driver = lazy(async () => linkDriver('sanitized', FENCED, await everyFamily(SANITIZING, await kernels())));

async function expectOutcome(backend: Backend, labelled: readonly (readonly [string, Request])[], expected: number) {
  const requests = labelled.map(([, request]) => request);
  const { answers, log } = await drive([await driver()], backend, requests);
  expect(log).toBe('');
  for (const [i, { outcome, response }] of answers.entries()) {
    expect(outcome, labelled[i][0]).toBe(expected);
    expect(response.length > 0, labelled[i][0]).toBe(expected === OUTCOME.done);
  }
}

const namesIn = ({ family }: Slot): string[] => operationsIn(family).map(([name]) => name);

/** A family's other named curves run the same code as its first, on other widths. */
function validCases(slot: Slot, backend: Backend): Case[] {
  if (slot.curve > 0 && !slot.descriptor) return briefCasesFor(slot, backend);
  const sums = namesIn(slot).filter((name) => /SumVartime|eddsaVerify/.test(name));
  const long = sums.flatMap((name) => SUM_COUNTS.map((count) => ({ ...singlesOf(slot, name)[0], count })));
  return [...casesFor(slot, backend), ...long, ...long.map((shape) => mixedBatch(shape, shape.count))];
}

/** A request that is valid on the slot's own curve, with another descriptor in the place of that one. */
function withDescriptor(shape: Case, { descriptor }: Slot): Request {
  const request = requestOf(shape);
  request.bytes.set(descriptor as Uint8Array, request.bytes.indexOf(shape.slot.descriptor as Uint8Array));
  return request;
}

test('the sanitizers report planted faults', async () => {
  const faulty = await linkDriver('sanitized faulty', FENCED, { ...(await faultyKernels()), entry: 'faulty_call' });
  for (const [fault, report] of Object.entries(FAULTS).filter(([fault]) => fault !== 'kernels that disagree')) {
    await expect(drive([faulty], PORTABLE, [faultyRequest(fault)]), fault).rejects.toThrow(report);
  }
});

test('control: a wrong answer from the portable kernel is noticed', async () => {
  const spoiling = async (requests: Request[]) => {
    const run = await drive([await driver()], PORTABLE, requests);
    for (const { response } of run.answers) response[RESPONSE_HEADER_BYTES + 1] ^= 1;
    return run;
  };
  const cases = singlesOf(slotsOf(SANITIZED[0])[0], 'scalarsMultiply');
  await expect(expectSameAnswers(spoiling, PORTABLE, cases)).rejects.toThrow('scalarsMultiply');
});

given(
  ['x25519', 'p256'].every((wanted) => SANITIZED.some(({ name }) => name === wanted)),
  'CURVELANES_CHECK leaves out x25519 or p256',
).test("the addon is safe in a seeded mix of all that can happen to a key's table", async () => {
  expectMixToAgree({ ...(await sanitizedPackage(SANITIZED, await kernels())), timeout: 10 * 60_000 });
});

describe.concurrent.each(SANITIZED)('$name', (family) => {
  const slots = slotsOf(family);
  const [first, custom] = [slots[0], slots.find(({ descriptor }) => descriptor)];
  const distinct = [...new Set([first, custom ?? first])];

  test('malformed requests are refused', async () => {
    const labelled = distinct.flatMap((slot) =>
      namesIn(slot).flatMap((name) =>
        Object.entries(malformedRequests(slot, name)).map(([flaw, request]) => [`${name}: ${flaw}`, request] as const),
      ),
    );
    await expectOutcome(PORTABLE, labelled, OUTCOME.malformed);
  });

  if (custom) {
    test('unsound descriptors are refused', async () => {
      const labelled = unsoundCurves(custom).flatMap((slot) =>
        namesIn(slot).map(
          (name) => [`${name}: ${slot.name}`, withDescriptor(singlesOf(custom, name)[0], slot)] as const,
        ),
      );
      await expectOutcome(PORTABLE, labelled, OUTCOME.malformed);
    });
  }

  for (const backend of NATIVE) {
    describe.runIf(RUNNABLE.includes(backend))(backend.name, () => {
      test('answers valid requests as wasm does', async () => {
        await expectSameAnswers(
          async (requests) => drive([await driver()], backend, requests),
          backend,
          slots.flatMap((slot) => validCases(slot, backend)),
        );
      });

      test('is safe on garbage', async () => {
        const labelled = distinct.flatMap((slot) =>
          namesIn(slot).flatMap((name) =>
            [1, BATCH].flatMap((count) =>
              [seeded(name), ZEROS, ONES].map((draw) => [name, garbageRequest(slot, name, count, draw)] as const),
            ),
          ),
        );
        await expectOutcome(backend, labelled, OUTCOME.done);
      });

      if (!custom) return;
      test('is safe on absurd curves', async () => {
        const singles = namesIn(custom).map((name) => singlesOf(custom, name)[0]);
        const shapes = [...singles, ...singles.map((single) => mixedBatch(single, BATCH))];
        const labelled = absurdCurves(custom).flatMap((slot) =>
          shapes.map((shape) => [`${shape.name}: ${slot.name}`, withDescriptor(shape, slot)] as const),
        );
        await expectOutcome(backend, labelled, OUTCOME.done);
      });
    });
  }
});
