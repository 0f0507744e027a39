/** `curvelanes/explain`: looks for the fewest changes that make a signature verify. It uses only the public calls. */
import { CurveError, readerOf, readOptions } from '../core.ts';
import { type Attempt, outcomeOf, sizeOf, takesOption, type Verifier, verdictOf } from '../explain/attempt.ts';
import { digestFlaw, keyFileFlaw, keyFlaw, signatureFlaw } from '../explain/flaws.ts';
import { MISTAKES_OF_FORM, MISTAKES_OF_MEANING, type Mistake } from '../explain/mistakes.ts';
import type { Explanations } from '../explain/types.ts';

function adviceOf({ changes }: Attempt): string {
  const steps = changes.map(({ advice }) => advice).join(', and ');
  const risks = changes.flatMap(({ risk }) => risk ?? []).join(' and ');
  const warning = `; but the signer must really use ${risks}, since forgeries can pass that way`;
  return `The signature verifies if you ${steps}${risks && warning}.`;
}

function mismatchOf({ verifier }: Attempt): string {
  const hashed = ['context', 'id'].find((name) => takesOption(verifier, name));
  const advice = `compare the message's exact bytes${hashed ? `, the ${hashed}` : ''} and the key with the signer's`;
  return `The signature is well formed, but is not this key's on this message, and no usual mistake explains it; ${advice}`;
}

/** Gives the attempts with every combination of the mistakes undone. */
const undoing = (mistakes: readonly Mistake[], first: Attempt[]): Attempt[] =>
  mistakes.reduce((attempts, undo) => attempts.concat(attempts.flatMap(undo)), first);

function isReadable(attempt: Attempt): boolean {
  // zip215 admits keys that have a flaw otherwise.
  const { verifier, publicKey } = attempt;
  const mayPass = takesOption(verifier, 'zip215') && sizeOf(publicKey) === verifier.lengths.publicKey;
  return !signatureFlaw(attempt) && (mayPass || !keyFlaw(attempt));
}

const repaired = (given: Attempt): Attempt | undefined =>
  undoing(MISTAKES_OF_MEANING, undoing(MISTAKES_OF_FORM, [given]).filter(isReadable))
    .sort((a, b) => a.changes.length - b.changes.length)
    .find((attempt) => attempt.changes.length > 0 && verdictOf(attempt) === true);

const firstFlaw = (given: Attempt): string =>
  signatureFlaw(given) ??
  keyFileFlaw(given) ??
  (given.options.zip215 ? undefined : keyFlaw(given)) ??
  digestFlaw(given) ??
  mismatchOf(given);

export const explain: Explanations['explain'] = (curve, signature, message, publicKey, settings) => {
  // This throws for anything but one of the library's own verifiers.
  readerOf(curve, 'verify');
  const options = outcomeOf(() => readOptions(settings));
  if (options instanceof CurveError) return `${options.message}.`;
  const verifier = curve as unknown as Verifier;
  const given: Attempt = { verifier, signature, message, publicKey, options, changes: [] };
  const verdict = verdictOf(given);
  if (verdict === true) return undefined;
  const found = repaired(given);
  return found ? adviceOf(found) : `${verdict ? verdict.message : firstFlaw(given)}.`;
};
