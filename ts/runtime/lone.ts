/**
 * Decides when an asynchronous call runs at once, on the calling thread, since handing over one short item costs more than
 * working on it. Every call that is refused here goes to the scheduler, which lets the event loop run.
 */
import { isBytes, lengthOf } from '../bytes.ts';
import type { FamilyModule, OperationName } from './module.ts';
import { type Progress, stoppedBy } from './progress.ts';
import type { Result, Row } from './records.ts';
import { claimLoneTurn, inTurn, isLoneTurnOver } from './turns.ts';

declare global {
  /** The build sets this for browsers and edge runtimes. Their bundles leave out what only the addon needs, such as this file. */
  var WITHOUT_ADDON: boolean | undefined;
}

/** With a longer message, the work outweighs the hand-off. */
const MOST_MESSAGE_BYTES = 8 * 1024;

/** This counts the asynchronous calls that have not settled, whichever way they run. */
let unsettled = 0;
/** If the last call began while another was unsettled, the next is likely to have others to share lanes with. */
let hadCompany = false;

export function noteStart(): void {
  hadCompany = unsettled++ > 0;
}

export function noteEnd(): void {
  unsettled--;
}

/** If this gives true, the caller must run the row at once. */
export function claimLoneRun(module: FamilyModule, name: OperationName, row: Row, progress: Progress): boolean {
  if (unsettled > 0 || hadCompany || progress.pool || stoppedBy(progress)) return false;
  const { messageField } = module.layout(name);
  const message = messageField < 0 ? undefined : row[messageField];
  if (message && lengthOf(message) > MOST_MESSAGE_BYTES) return false;
  // In wasm a table can take milliseconds to build, so the scheduler gives that a step of its own.
  if (!module.instance.executor && row.key?.due) return false;
  return claimLoneTurn();
}

/**
 * The call settles only after the running code, which may still abort it, or make more calls that should run together.
 * One that has used up the turn settles in the next, so that its caller's next call can run at once too. One with a signal
 * does not, since an abort must wait for no turn.
 */
export function settleLone<T>(result: Result, progress: Progress, toValue: (result: Result) => T): Promise<T> {
  const ready = !progress.signal && isLoneTurnOver() ? inTurn(() => {}) : Promise.resolve();
  const settled = ready.then(() => {
    noteEnd();
    try {
      const signal = stoppedBy(progress);
      if (signal) throw signal.reason;
      return toValue(result);
    } catch (error) {
      if (isBytes(result)) result.fill(0);
      throw error;
    }
  });
  noteStart();
  return settled;
}
