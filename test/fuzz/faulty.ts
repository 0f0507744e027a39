/** Requests for the faults in faulty.c, with what must be said about each. */
import { HEADER_BYTES } from '../../native/abi/frame.ts';
import { type Request, withHeader } from '../native/request.ts';

export const FAULTS = {
  'a read past the request': /heap-buffer-overflow/,
  'a write past a piece of scratch': /heap-buffer-overflow/,
  'a shift by the whole width': /shift exponent 64/,
  'kernels that disagree': /disagrees with portable/,
} as const;

export function faultyRequest(fault: string): Request {
  const blank = {
    family: 'faulty',
    bytes: Buffer.alloc(HEADER_BYTES),
    responseLength: 0,
    secrets: [],
    stream: { bytes: 0, end: 0 },
  };
  return withHeader(blank, { operation: Object.keys(FAULTS).indexOf(fault), length: HEADER_BYTES });
}
