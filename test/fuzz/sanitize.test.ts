/** Every operation on every kernel, under AddressSanitizer and UBSan. */
import { describe, expect, test } from 'vitest';
import { families } from '../../native/generator/curves.ts';
import { MOST_ITEMS, OUTCOME } from '../../ts/abi.ts';
import { expectSameAnswers } from '../native/answers.ts';
import { countsFor, lacking, NATIVE, PORTABLE } from '../native/backends.ts';
import { casesFor } from '../native/cases.ts';
import { type Checker, drive, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { operationsIn } from '../native/request.ts';
import { type Draw, sampleOf, seeded, ZEROS } from '../native/samples.ts';
import { FAULTS, faultyRequest } from './faulty.ts';
import { garbageRequest, malformedRequests } from './malformed.ts';
import { faultyKernels, SANITIZING, sanitizedKernels } from './sanitized.ts';

const FENCED: Checker = { compiler: SANITIZING, sources: ['fuzz/fenced_call.c'] };

/** Sums change their method as they grow, and the most items take the most scratch. */
const LARGE_COUNTS = [13, 70, MOST_ITEMS];

const ONES: Draw = (length) => new Uint8Array(length).fill(0xff);

test('the sanitizers report planted faults', async () => {
  const driver = await linkDriver('sanitized faulty', FENCED, { ...(await faultyKernels()), entry: 'faulty_call' });
  for (const [fault, report] of Object.entries(FAULTS).filter(([fault]) => fault !== 'kernels that disagree')) {
    await expect(drive([driver], PORTABLE, [faultyRequest(fault)]), fault).rejects.toThrow(report);
  }
});

describe.each(families)('$name', (family) => {
  const names = operationsIn(family).map(([name]) => name);
  const driver = lazy(async () =>
    linkDriver(`sanitized ${family.name}`, FENCED, { ...(await sanitizedKernels()), entry: `${family.name}_call` }),
  );

  test('malformed requests are refused', async () => {
    const labelled = names.flatMap((name) =>
      Object.entries(malformedRequests(family, name)).map(([flaw, request]) => ({
        label: `${name}: ${flaw}`,
        request,
      })),
    );
    const { answers } = await drive(
      [await driver()],
      PORTABLE,
      labelled.map(({ request }) => request),
    );
    for (const [i, { label }] of labelled.entries()) {
      expect({ ...answers[i] }, label).toEqual({ outcome: OUTCOME.malformed, response: Buffer.alloc(0) });
    }
  });

  for (const backend of NATIVE) {
    const missing = lacking(backend, 'model');

    test(`${backend.name} answers valid requests as portable does, up to the largest`, async ({ skip }) => {
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      await expectSameAnswers(await driver(), backend, casesFor(family, backend, LARGE_COUNTS));
    });

    test(`${backend.name} is safe on garbage`, async ({ skip }) => {
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      const requests = names.flatMap((name) =>
        [...countsFor(backend, sampleOf(name).method), LARGE_COUNTS[0] * 2].flatMap((count) =>
          [seeded(name), ZEROS, ONES].map((draw) => garbageRequest(family, name, count, draw)),
        ),
      );
      const { answers, log } = await drive([await driver()], backend, requests);
      expect(log).toBe('');
      expect(new Set(answers.map(({ outcome }) => outcome))).toEqual(new Set([OUTCOME.done]));
    });
  }
});
