/** A seeded stream of unrelated calls, as a busy server makes them, each with what its synchronous call gives. */
import { outcomeOf } from './answers.ts';
import { flipBit, range, seeded } from './bytes.ts';
import { shown } from './calls.ts';
import { mixers } from './mixed-batches.ts';

const contexts = [seeded('context', 3), seeded('other context', 3)];
const OPTIONS = {
  edwards: [{}, { ph: true }, ...contexts.flatMap((context) => [{ context }, { context, ph: true }])],
  weierstrass: [{}, { hash: 'sha512' }, { lowS: false }, { format: 'der' }],
};

/** How each operation's item and options become the single call's name and arguments. */
const SINGLES = {
  deriveSecretEach: ({ secretKey, publicKey }) => ['deriveSecret', secretKey, publicKey, {}],
  signEach: ({ message, secretKey, ...fixed }, options) => ['sign', message, secretKey, { ...options, ...fixed }],
  verifyEach: ({ signature, message, publicKey }, options) => ['verify', signature, message, publicKey, options],
  recoverEach: ({ signature, message }) => ['recoverPublicKey', signature, message, {}],
};

/** What a promise settles with, in the shape of `outcomeOf`. */
export const settled = (pending: Promise<unknown>) =>
  pending.then(
    (value) => (Array.isArray(value) ? value.map(shown) : shown(value)),
    (error) => error.code ?? error,
  );

function single(mixer, label: string, [choice, other, fate]: Uint8Array) {
  const { curve, id } = mixer;
  const list = OPTIONS[curve.form] ?? [{}];
  const [item] = mixer.draw(label, 1, () => fate < 40);
  const [name, ...given] = SINGLES[mixer.name](item, list[choice % list.length]);
  const options = given.pop();
  if (name === 'verify' && list.length > 1 && fate >= 100) {
    // Signed under this call's options, or under those of a call that waits beside it.
    const key = seeded(`${id} signer`, curve.lengths.secretKey).with(0, 0);
    given[0] = curve.sign(given[1], key, other < 128 ? options : list[other % list.length]);
    given[2] = curve.getPublicKey(key);
    if (fate > 240) given[0] = flipBit(given[0], 70);
  } else if (fate >= 40 && fate < 48) given[0] = 'text';
  else if (fate >= 48 && fate < 56 && item.secretKey) {
    const at = given.indexOf(item.secretKey);
    given[at] = curve.prepareSecretKey(curve.utils.randomSecretKey());
    given[at].destroy();
  }
  const takesOptions = Object.keys(options).length > 0;
  const last = id === 'schnorr' ? options.auxRand : takesOptions ? options : undefined;
  return {
    expected: outcomeOf(() => curve[name](...given, last)),
    start: (more) => curve[`${name}Async`](...given, { ...options, ...more }),
  };
}

function batch({ curve, name, draw, singleAnswer }, label: string, [size, , fate]: Uint8Array) {
  const items = draw(label, 1 + (size % 12), (_, dice) => dice < 32);
  const onProgress = () => {
    if (fate < 32) throw 'callback';
  };
  return {
    expected: fate < 32 ? 'callback' : items.map(singleAnswer),
    start: (more) => curve[`${name}Async`](items, { ...more, onProgress }),
  };
}

/** Starts `count` calls in a few waves, aborts some, and gives what each settled with and what it should have. */
export async function runMixedCalls(count: number, { pool } = {}) {
  const calls = range(count).map((i) => {
    const [which, form, ...dice] = seeded(`call ${i}`, 6);
    const mixer = mixers[which % mixers.length];
    const make = form < 32 || !SINGLES[mixer.name] ? batch : single;
    return { ...make(mixer, `call ${i}`, Uint8Array.from(dice)), isAborted: dice[3] < 16 };
  });
  const pending = [];
  for (const [i, call] of calls.entries()) {
    const controller = new AbortController();
    pending.push(settled(call.start({ pool, signal: controller.signal })));
    if (call.isAborted) controller.abort('aborted');
    if (i % 400 === 399) await pending[i - 200];
  }
  const outcomes = await Promise.all(pending);
  // An argument that is refused at once is refused before any abort.
  const expected = calls.map(({ expected, isAborted }, i) =>
    isAborted && !(/^[A-Z_]{9,}$/.test(expected) && outcomes[i] === expected) ? 'aborted' : expected,
  );
  return { outcomes, expected };
}
