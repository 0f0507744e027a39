/** Why a contender is not timed. */
import { type Entrant, reasonOf, type Untimed } from '../plan.ts';

/** For a reason that is no fault of the contender's. */
export class Absence extends Error {
  readonly status: Untimed['status'];
  readonly part?: string;

  constructor(status: Untimed['status'], reason = '', part?: string) {
    super(reason);
    this.status = status;
    this.part = part;
  }
}

export const notLoaded = (part: string): Absence => new Absence('not loaded', `Could not load ${part}.`, part);

export function untimed({ library, mode }: Entrant, error: unknown): Untimed {
  if (error instanceof Absence)
    return { library, mode, status: error.status, reason: error.message || undefined, part: error.part };
  if (error instanceof DOMException && error.name === 'NotSupportedError')
    return { library, mode, status: 'unsupported', reason: 'This browser lacks the curve.' };
  return { library, mode, status: 'failed', reason: reasonOf(error) };
}
