/** Compares the contenders' answers with each other's. Ours have no more say than a peer's. */
import { callsOf } from '../../calls.ts';
import { answerText, type Input } from '../../inputs.ts';
import type { Contestant } from '../../ours.ts';
import type { Row } from '../../targets.ts';
import type { Call, Contender, Reply } from './contenders.ts';

const CHECKED_ITEMS = 24;

async function repliesOf({ mode }: Contender, call: Call): Promise<Reply[]> {
  if (mode === 'batch') return [await call(0)].flat().slice(0, CHECKED_ITEMS);
  const replies = await Promise.all(Array.from({ length: CHECKED_ITEMS }, (_, index) => call(index)));
  return replies.flat();
}

/** Every third message is changed, so that a verifier that always says yes is caught. */
const withForgeries = (inputs: readonly Input[]): Input[] =>
  inputs.map((input, i) => (i % 3 === 1 ? { ...input, message: input.message.map((byte) => byte ^ 1) } : input));

/** Gives a function that sums up a contender's answers as text, equal for those that agree. `call` is the timed one. */
export function examiner(
  curve: Contestant,
  row: Row,
  inputs: readonly Input[],
): (contender: Contender, call: Call) => Promise<string> {
  const sample = inputs.slice(0, CHECKED_ITEMS);
  const ours = callsOf(curve, row, sample).batch();
  return async (contender, call) => {
    const texts = (await repliesOf(contender, call)).map((reply, i) => {
      const answer = reply instanceof ArrayBuffer ? new Uint8Array(reply) : reply;
      const [own, { message, publicKey }] = [ours[i], sample[i]];
      const verifies = (signature: Uint8Array): boolean => curve.verify(signature, message, publicKey, row.options);
      // A right answer that cannot be compared byte for byte counts as the same as ours.
      const isRight =
        answer instanceof Uint8Array && own instanceof Uint8Array && contender.isRight?.(answer, own, verifies);
      return answerText(isRight ? own : answer);
    });
    if (row.operation !== 'verify') return texts.join();
    return [...texts, ...(await repliesOf(contender, await contender.prepare(withForgeries(sample))))].join();
  };
}

export interface Vote {
  readonly library: string;
  readonly answers: string;
}

/** What more libraries answered than anything else. After a tie there is no telling who is right. */
export function agreedAnswers(votes: readonly Vote[]): string | undefined {
  const support = (answers: string): number =>
    new Set(votes.filter((vote) => vote.answers === answers).map(({ library }) => library)).size;
  const [first, second] = [...new Set(votes.map(({ answers }) => answers))].sort((a, b) => support(b) - support(a));
  return second === undefined || support(first) > support(second) ? first : undefined;
}
