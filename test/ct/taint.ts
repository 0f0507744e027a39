/** Runs taint.c, and judges what it saw. */
import { expect } from 'vitest';

import { OUTCOME, RESPONSE_HEADER_BYTES, STATUS } from '../../ts/abi.ts';
import { expectServed } from '../native/answers.ts';
import type { Backend } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { type Case, labelOf, methodOf, requestOf } from '../native/cases.ts';
import { type Answer, type Checker, drive } from '../native/driver.ts';
import { decodeResponse, operationIn } from '../native/request.ts';
import { type Leak, plantedRequest } from './planted.ts';

interface Taint {
  readonly reports: number;
  /** In hex, a byte for each of the response's: whether a secret flowed into it. */
  readonly tainted: string;
}

export const VALGRIND: Checker = { compiler: RELEASE.gcc, sources: ['ct/taint.c'] };

export const underValgrind = (driver: string): string[] => ['valgrind', '--quiet', '--error-limit=no', driver];

/** The caller branches on a status. These are the operations whose status `declassify_status` makes from a secret. */
function mayDeclassify({ site: { family }, name, stream }: Case): boolean {
  const { input, output } = operationIn(family, name);
  // Any bytes are an Edwards key, or a key of Curve25519.
  const refusesKeys = !name.startsWith('edwards') && family.name !== 'x25519';
  if (refusesKeys && 'secretKey' in input) return true;
  return 'scalar' in input || 'shared' in output || ('signature' in output && stream !== undefined);
}

/**
 * Whether a key is in range is a borrow. So only a tool that `followsCarries` can show a mark on that status, or on the
 * zeros that a Weierstrass curve gives for a refused item.
 */
export async function expectNoLeak(
  command: string[],
  backend: Backend,
  cases: readonly Case[],
  { followsCarries = true } = {},
): Promise<Answer[]> {
  const { answers, log } = await drive<Taint>(
    command,
    backend,
    cases.map((shape) => requestOf(shape)),
  );
  expect(cases.filter((_, i) => answers[i].reports > 0).map(labelOf), log).toEqual([]);
  expect(log).toBe('');
  for (const [i, shape] of cases.entries()) {
    expectServed(shape, backend, answers[i]);
    if (answers[i].outcome !== OUTCOME.done) continue;
    const label = labelOf(shape);
    const tainted = Buffer.from(answers[i].tainted, 'hex');
    expect(tainted.subarray(0, RESPONSE_HEADER_BYTES), label).not.toContain(1);
    const operation = operationIn(shape.site.family, shape.name);
    const outputs = decodeResponse(operation, answers[i].response);
    for (const [item, { status, fields }] of decodeResponse(operation, tainted).entries()) {
      if (!mayDeclassify(shape)) expect(status, `${label}: a secret sets the status`).toBe(0);
      // A tool that lost track of the secret on the way would be silent too. Only the ladder uses a bad public key.
      if (outputs[item].status === STATUS.badPublicKey && methodOf(shape) !== 'ladder') continue;
      if (!followsCarries && outputs[item].status !== STATUS.ok && shape.site.row) continue;
      const results = Object.keys(fields).length > 0 || !followsCarries ? Object.values(fields) : [Buffer.of(status)];
      for (const bytes of results) expect(bytes.includes(1), `${label}: the secret was followed`).toBe(true);
    }
  }
  return answers;
}

/** Those of `leaks` that the tool reports. The clean control goes first, and must not be among them. */
export async function reportedLeaks(command: string[], backend: Backend, leaks: readonly Leak[]): Promise<Leak[]> {
  const reported: Leak[] = [];
  for (const leak of ['none', ...leaks] as const) {
    const log = await drive<Taint>(command, backend, [plantedRequest(leak)]).then((run) => run.log, String);
    if (/uninitiali[sz]ed[ -](value|byte)/i.test(log)) reported.push(leak);
    else expect(log, leak).toBe('');
  }
  return reported;
}
