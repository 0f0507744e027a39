/** Runs taint.c, and judges what it saw. */
import { expect } from 'vitest';

import { FLAG, type Operation, OUTCOME, RESPONSE_HEADER_BYTES, STATUS } from '../../native/abi/frame.ts';
import { expectServed } from '../native/answers.ts';
import type { Backend } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { expectSome } from '../native/case-lists.ts';
import { type Case, labelOf, methodOf, requestOf } from '../native/cases.ts';
import { type Answer, type Checker, drive } from '../native/driver.ts';
import { decodeResponse, operationIn } from '../native/request.ts';
import { type Leak, plantedRequest } from './planted.ts';

export interface Taint {
  readonly reports: number;
  /** In hex, the response with a bit set wherever a secret flowed. */
  readonly tainted: string;
}

export const VALGRIND: Checker = { compiler: RELEASE.gcc, sources: ['ct/taint.c'] };

export const underValgrind = (driver: string): string[] => ['valgrind', '--quiet', '--error-limit=no', driver];

/** The bits of a status that may come from a secret: each stands for one fact that the operation declares. */
function declassifiedBits({ slot: { family }, name, stream }: Case): number {
  const { declassifies = 0 } = operationIn(family, name);
  // Any bytes are a key of Curve25519, and only a streamed message can change. BIP 340 also refuses a nonce of zero.
  const impossible =
    (family.name === 'x25519' ? STATUS.badSecretKey : 0) |
    (stream || name === 'schnorrSign' ? 0 : STATUS.messageChanged);
  return declassifies & ~impossible;
}

/** `tainted` is the response, with a bit set wherever a secret has flowed. */
export const strayStatusBits = (operation: Operation, tainted: Buffer, allowed = operation.declassifies ?? 0): number =>
  decodeResponse(operation, tainted).reduce((bits, { status }) => bits | (status & ~allowed), 0);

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
  expectSome(cases);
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
    expect(tainted.subarray(0, RESPONSE_HEADER_BYTES).some(Boolean), label).toBe(false);
    const operation = operationIn(shape.slot.family, shape.name);
    expect(strayStatusBits(operation, tainted, declassifiedBits(shape)), `${label}: a secret sets the status`).toBe(0);
    const outputs = decodeResponse(operation, answers[i].response);
    for (const [item, { status, fields }] of decodeResponse(operation, tainted).entries()) {
      // A tool that lost track of the secret on the way would be silent too. Only the ladder uses a bad public key.
      if (outputs[item].status === STATUS.badPublicKey && methodOf(shape) !== 'ladder') continue;
      if (!followsCarries && outputs[item].status !== STATUS.ok) continue;
      const { absorbed: _length, ...derived } = fields;
      const hasFields = Object.keys(fields).length > 0 && !(shape.flags & FLAG.statusOnly);
      const marksStatus = followsCarries && declassifiedBits(shape) !== 0;
      const results = hasFields ? Object.values(derived) : marksStatus ? [Buffer.of(status)] : [];
      for (const bytes of results) expect(bytes.some(Boolean), `${label}: the secret was followed`).toBe(true);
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
