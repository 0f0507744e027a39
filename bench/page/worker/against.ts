/** The worker of `--against`: times one row on this checkout and on another, turn by turn. The page does not use it. */
import { curveLoaders } from 'page:catalogue';
import { otherLoaders } from 'page:other';
import { type Answer, answerText, makeInputs } from '../../inputs.ts';
import { MODES } from '../../targets.ts';
import type { Duel, Match } from '../against.ts';
import { reasonOf } from '../plan.ts';
import { repliesOf } from './check.ts';
import { ourContenders } from './contenders.ts';
import { sampler } from './timing.ts';
import { workloadOn } from './workloads.ts';

async function duelsOf({ row, effort }: Match): Promise<Duel[]> {
  const copies = await Promise.all([curveLoaders, otherLoaders].map((loaders) => loaders[row.curve]()));
  // Both sides use RFC 6979's nonces, whatever a checkout's default is, and so their signatures can be compared.
  const isEcdsaSigning = row.operation === 'sign' && 'recoverPublicKey' in copies[0];
  const options = isEcdsaSigning ? { ...row.options, extraEntropy: false } : row.options;
  const distinct = makeInputs(copies[0], { options });
  const workloads = copies.map((copy) => workloadOn(copy, { ...row, options }, distinct));

  const duels: Duel[] = [];
  for (const mode of MODES) {
    const inputs = mode === 'repeated' ? workloads[0].repeating?.inputs : distinct;
    if (!inputs) continue;
    const sides = [];
    for (const [contender] of workloads.map((workload) => ourContenders(workload, [mode]))) {
      const call = await contender.prepare(inputs);
      const answers = ((await repliesOf(contender, call)) as Answer[]).map(answerText).join();
      sides.push({ answers, sample: await sampler(contender, call, effort), times: [] as number[] });
    }
    const [ours, theirs] = sides;
    if (ours.answers !== theirs.answers) throw new Error(`The checkouts' answers differ in the mode ${mode}.`);
    // Each side goes first in half of the rounds.
    for (let round = 0; round < effort.rounds; round++)
      for (const { sample, times } of round % 2 ? [theirs, ours] : sides) times.push(await sample());
    duels.push({ mode, ours: ours.times, theirs: theirs.times });
  }
  return duels;
}

addEventListener('message', async ({ data }: MessageEvent<Match>) => postMessage(await duelsOf(data).catch(reasonOf)));
