/** Requests on the addon's threads. Only the addon's port refers to this, so no browser's bundle has it. */
import { MOST_ITEMS, REQUEST_BYTES, RESPONSE_BYTES } from '../abi.ts';
import { readResponse, writeRequest } from '../records.ts';
import { checkOutcome, failureOf, LANES, type Port, type Runner } from './port.ts';

export interface ThreadedPort extends Port {
  /** How many requests can run at once. */
  readonly threads: number;
  /** Runs one from a buffer that has no window. `streams` must stay as they are until it is done. */
  start(buffer: Uint8Array, streams: readonly Uint8Array[]): Promise<number>;
}

function onThread(port: ThreadedPort, size: number): Runner {
  const buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES);
  return {
    size,
    async run(request) {
      try {
        const streams: Uint8Array[] = [];
        writeRequest(buffer, request, streams);
        checkOutcome(await port.start(buffer, streams));
        return readResponse(buffer, request);
      } catch (cause) {
        buffer.fill(0);
        throw failureOf(port, cause);
      }
    },
  };
}

export function onThreads(port: ThreadedPort, total: number): Runner[] {
  const size = Math.min(MOST_ITEMS, LANES * Math.ceil(total / port.threads / LANES));
  // One more than there are threads, so that none waits while this one writes the next request.
  return Array.from({ length: Math.min(port.threads + 1, Math.ceil(total / size)) }, () => onThread(port, size));
}
