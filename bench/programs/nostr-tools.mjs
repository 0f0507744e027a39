import { finalizeEvent, verifyEvent } from 'nostr-tools/pure';

// As text, since the library remembers an event that it has verified.
const events = Array.from({ length: 16 }, (_, i) =>
  JSON.stringify(finalizeEvent({ kind: 1, created_at: i, tags: [], content: 'hello' }, new Uint8Array(32).fill(i + 1))),
);

export default {
  verifyEvent: (i) => verifyEvent(JSON.parse(events[i % 16])),
};
