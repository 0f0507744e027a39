import type { Answer, Input } from '../inputs.ts';

/** Does the untimed preparation for one input, and returns the call to time. */
export type Prepare = (input: Input) => () => Answer;

/** A peer whose answers are right without being our bytes. */
export interface JudgedPeer {
  readonly prepare: Prepare;
  /** `expected` is our answer, and `verifies` our verdict on a signature of the same input. */
  isRight(answer: Uint8Array, expected: Uint8Array, verifies: (signature: Uint8Array) => boolean): boolean;
}

/** By curve and operation, then by peer. */
export type Peers = Readonly<Record<string, Readonly<Record<string, Prepare | JudgedPeer>>>>;
