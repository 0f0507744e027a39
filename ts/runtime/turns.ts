/** Shares the calling thread: the steps of all calls run in short turns, and the event loop runs between two turns. */

declare global {
  /** The build sets this. An edge runtime ends a request's timers with it, so there no call may wait on another's. */
  var AT_THE_EDGE: boolean | undefined;
}

/** No step starts once a turn is this old. */
const TURN_MILLISECONDS = 1;
/** Nor after this many steps, since a test runner may stop the clock in the middle of a turn. */
const MOST_STEPS = 256;
let turnStart = -Infinity;
let steps = 0;

/** A test runner's clock may have been set back, or may stand still. */
const turnAge = (): number => performance.now() - turnStart;

export const isTurnOver = (age = turnAge()): boolean => age >= TURN_MILLISECONDS || age < 0;

function byMessage(end: () => void): void {
  // Node delivers all that one channel holds before it runs anything else, so each turn gets a new one.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    end();
  };
  port2.postMessage(0);
}

/**
 * Gives the platform's way to let the event loop run, and the function that a mock of that way would replace. A timer
 * comes last, because test runners fake every one, and a browser delays them. Bun and Deno run no timers between two
 * messages, and Jest's jsdom has no channel, but all three have Node's scheduler.
 */
function wayToYield(): [ask: (end: () => void) => unknown, means: unknown] {
  if (!globalThis.AT_THE_EDGE) {
    const scheduler = globalThis.process?.getBuiltinModule?.('node:timers/promises')?.scheduler;
    if (scheduler) return [(end) => scheduler.yield().then(end), scheduler.yield];
    if (globalThis.MessageChannel) return [byMessage, MessageChannel];
  }
  return [(end) => setTimeout(end), setTimeout];
}

/** This is the wait for the next turn, with the means that was asked to end it. */
let wait: { end(): void; means?: unknown } | undefined;

/** Asks again for the next turn if its means has been replaced, since a mock that is removed never answers. */
export function ensureNextTurn(): void {
  if (!wait) return;
  const [ask, means] = wayToYield();
  if (wait.means !== means) ask(wait.end);
  wait.means = means;
}

/** This is the turn of the calls that run at once. It lasts until the event loop has run, by the means that was asked. */
let loneTurn: { start: number; calls: number; means: unknown } | undefined;

/** A browser's clock is coarse, so this many short calls may run before it has moved. */
const MOST_UNTIMED_CALLS = 4;

export const isLoneTurnOver = (): boolean => loneTurn !== undefined && isTurnOver(performance.now() - loneTurn.start);

/** Whether a call may run at once. */
export function claimLoneTurn(): boolean {
  const now = performance.now();
  if (loneTurn && !isTurnOver(now - loneTurn.start))
    return ++loneTurn.calls <= (now === loneTurn.start ? MOST_UNTIMED_CALLS : MOST_STEPS);
  const [ask, means] = wayToYield();
  if (loneTurn?.means === means) return false;
  ask(() => {
    loneTurn = undefined;
  });
  loneTurn = { start: now, calls: 1, means };
  return true;
}

type Runner = <T>(step: () => T | Promise<T>) => Promise<T>;

/** Gives `run` one step at a time, in order. */
function oneAtATime(run: Runner): Runner {
  if (globalThis.AT_THE_EDGE) return run;
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    ensureNextTurn();
    const result = last.then(() => run(step));
    const forget = (): void => {};
    last = result.then(forget, forget);
    return result;
  };
}

/** Steps of all calls run one after another, so together they hold the event loop no longer than one would. */
export const inTurn = /* @__PURE__ */ oneAtATime(async (step) => {
  // A clock that is coarse, or stands still as at the edge, must not keep a turn going.
  const age = turnAge();
  if (isTurnOver(age) || age === 0 || ++steps > MOST_STEPS) {
    await new Promise<void>((end) => {
      wait = { end };
      ensureNextTurn();
    });
    wait = undefined;
    turnStart = performance.now();
    steps = 0;
  }
  return step();
});

/** However many messages are being hashed, together they have one place among those steps. */
export const inHashingTurn = /* @__PURE__ */ oneAtATime(inTurn);
