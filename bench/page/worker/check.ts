/** Compares the contenders' answers with each other's. Ours have no more say than a peer's. */
import { answerText } from '../../inputs.ts';
import { batchesOf, isOneByOne } from '../plan.ts';
import type { Call, Contender, Reply } from './contenders.ts';
import type { Workload } from './workloads.ts';

const CHECKED_ITEMS = 24;

/** A contender's answers to the first few inputs. */
export async function repliesOf({ mode }: Contender, call: Call): Promise<Reply[]> {
  const indexes = Array.from({ length: CHECKED_ITEMS }, (_, index) => index);
  if (isOneByOne(mode)) return (await Promise.all(indexes.map((index) => call(index)))).flat();
  const replies = [await call(0)].flat();
  // The pool answers the same batch many times over, so each copy gives some of the answers.
  const batches = batchesOf(mode);
  return indexes.map((index) => replies[(index % batches) * (replies.length / batches) + index]);
}

/** Gives a function that sums up a contender's answers as text, equal for those that agree. `call` is the timed one. */
export function examiner<Item>(workload: Workload<Item>): (contender: Contender<Item>, call: Call) => Promise<string> {
  const { inputs, ourCalls, verifies, forge } = workload;
  const sample = inputs.slice(0, CHECKED_ITEMS);
  const { single } = ourCalls(sample);
  const ours = sample.map((_, i) => single?.(i));
  return async (contender, call) => {
    const texts = (await repliesOf(contender, call)).map((reply, i) => {
      const answer = reply instanceof ArrayBuffer ? new Uint8Array(reply) : reply;
      const own = ours[i];
      const isValid = (signature: Uint8Array): boolean => verifies?.(signature, sample[i]) ?? false;
      // A right answer that cannot be compared byte for byte counts as the same as ours.
      const isRight =
        answer instanceof Uint8Array && own instanceof Uint8Array && contender.isRight?.(answer, own, isValid);
      return answerText(isRight ? own : answer);
    });
    if (!forge) return texts.join();
    // A verifier that always says yes must be caught.
    const withForgeries = sample.map((input, i) => (i % 3 === 1 ? forge(input) : input));
    return [...texts, ...(await repliesOf(contender, await contender.prepare(withForgeries)))].join();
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
