/** Requests for the leaks in planted.c. */

import { HEADER_BYTES, RESPONSE_HEADER_BYTES } from '../../native/abi/frame.ts';
import type { Compiler } from '../../scripts/lib/compile.ts';
import { compileTests, type Subject } from '../native/driver.ts';
import { type Request, withHeader } from '../native/request.ts';

/** Every checker must report these. */
export const FLOW_LEAKS = ['branch', 'index', 'select of addresses'] as const;
export const DIVISION_LEAKS = ['dividend', 'remainder', 'divisor'] as const;
/** Harmless as a conditional move, but a wasm engine may branch on them. */
export const SELECT_LEAKS = ['select', 'select of vectors'] as const;
/** These need AVX-512. */
export const LANE_LEAKS = ['gather', 'masked load'] as const;

const LEAKS = ['none', ...FLOW_LEAKS, ...DIVISION_LEAKS, ...SELECT_LEAKS, ...LANE_LEAKS] as const;
export type Leak = (typeof LEAKS)[number];

export function plantedRequest(leak: Leak, secret = 1): Request {
  const bytes = Buffer.alloc(HEADER_BYTES + 1);
  bytes[HEADER_BYTES] = secret;
  const request: Request = {
    family: 'planted',
    bytes,
    responseLength: RESPONSE_HEADER_BYTES + 1,
    secrets: [[HEADER_BYTES, 1]],
    stream: { bytes: 0, end: 0 },
  };
  return withHeader(request, { operation: LEAKS.indexOf(leak), length: bytes.length });
}

export async function plantedSubject(compiler: Compiler, generated: string): Promise<Subject> {
  return { generated, objects: await compileTests(compiler, generated, ['ct/planted.c']), entry: 'planted_call' };
}
