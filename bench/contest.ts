/** One curve's operation on fresh inputs: this library's ways to run it, and the check that every contender must pass. */
import type { WeierstrassCurve } from '../ts/types.ts';
import { type Calls, callsOf, rotating } from './calls.ts';
import { type Answer, hex, type Input, makeInputs } from './inputs.ts';
import type { Contender } from './measure.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { type Call, callName } from './rows.ts';
import { BATCH, type Mode, type Options, optionsFor, REPEATED } from './targets.ts';

/** Single calls can be slow, so only this many of their answers are checked. */
export const CHECKED = 32;

export interface Contest extends Call {
  readonly inputs: readonly Input[];
  /** The kernel that this CPU runs unless another is forced. */
  readonly defaultKernel: string;
  /** Throws unless these are right for the first inputs. `isRight` is for a peer whose bytes are not ours. */
  check(
    name: string,
    answers: readonly Answer[],
    isRight?: (answer: Uint8Array, expected: Uint8Array) => boolean,
  ): void;
  /** A copy of this library, once its answers have been checked. */
  enter(name: string, copy: Contestant, mode: Mode): Contender;
}

const withRecovery = (curve: Contestant) => curve as unknown as WeierstrassCurve;

/** `deterministic` makes ECDSA use RFC 6979's nonces, whatever a checkout's default is. */
export function contestOf(call: Call, deterministic: boolean): Contest {
  const { curve: id, operation } = call;
  const referee = loadCurve(id, '');
  const shared = optionsFor(id);
  const isEcdsaSigning = operation === 'sign' && 'recoverPublicKey' in referee;
  const options: Options | undefined = deterministic && isEcdsaSigning ? { ...shared, extraEntropy: false } : shared;
  const inputs = makeInputs(referee, { options }).map((input) => {
    if (operation !== 'recover') return input;
    const signature = withRecovery(referee).sign(input.message, input.secretKey, { ...options, format: 'recovered' });
    return { ...input, signature };
  });

  function callsOn(copy: Contestant): Pick<Calls, 'single' | 'batch'> {
    if (operation !== 'recover') return callsOf(copy, { curve: id, operation, options }, inputs);
    const { recoverPublicKey, recoverEach } = withRecovery(copy);
    return {
      single: (i) => recoverPublicKey(inputs[i].signature, inputs[i].message, options),
      batch: () => recoverEach(inputs, options),
    };
  }

  function checkAgainst(expected: readonly Answer[]): Contest['check'] {
    return (name, answers, isRight) => {
      const agrees = (answer: Answer, i: number): boolean => {
        const own = expected[i];
        if (!(answer instanceof Uint8Array && own instanceof Uint8Array)) return answer === true && own === true;
        // A native peer pads its answer with zeros.
        const bytes = answer.subarray(0, own.length);
        // Nonces may be random.
        if (operation === 'sign') return referee.verify(bytes, inputs[i].message, inputs[i].publicKey, shared);
        return isRight ? isRight(answer, own) : hex(bytes) === hex(own);
      };
      if (!answers.every(agrees)) throw new Error(`${name} disagrees on ${callName(call)}`);
    };
  }
  const check = checkAgainst(callsOn(referee).batch());

  /** One call is the keys' whole life, so that preparing them and earning their tables are timed too. */
  function withRepeatedKeys(name: string, copy: Contestant): Contender {
    const owners = inputs.slice(0, REPEATED.keys);
    const items = inputs.map(({ message, secretKey }, i) => {
      const owner = owners[i % owners.length];
      return { ...owner, message, secretKey, signature: referee.sign(message, owner.secretKey, options) };
    });
    const count = REPEATED.keys * REPEATED.uses;
    const run = (): Answer[] => {
      const keys = owners.map(({ publicKey }) => copy.preparePublicKey(publicKey));
      const answers: Answer[] = [];
      for (let i = 0; i < count; i++) {
        const [item, key] = [items[i % BATCH], keys[i % keys.length]];
        answers[i % BATCH] =
          operation === 'verify'
            ? copy.verify(item.signature, item.message, key, options)
            : copy.deriveSecret(item.secretKey, key);
      }
      return answers;
    };
    checkAgainst(operation === 'verify' ? referee.verifyEach(items, options) : referee.deriveSecretEach(items))(
      name,
      run(),
    );
    return { name, items: count, run };
  }

  function enter(name: string, copy: Contestant, mode: Mode): Contender {
    if (mode === 'repeated') return withRepeatedKeys(name, copy);
    const { single, batch } = callsOn(copy);
    check(name, mode === 'batch' ? batch() : Array.from({ length: CHECKED }, (_, i) => single(i)));
    return mode === 'batch' ? { name, items: BATCH, run: batch } : { name, items: 1, run: rotating(single, BATCH) };
  }

  return { curve: id, operation, inputs, defaultKernel: referee.backend().kernel, check, enter };
}
