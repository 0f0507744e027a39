/** Measures one curve and operation: checks every contender, then times those that agree, in turn, round after round. */
import { GROUP_OPERATIONS, type GroupOperation } from '../../calls.ts';
import { type Case, type Entry, type Operation, OURS, type Plan, type Untimed } from '../plan.ts';
import { Absence, untimed } from './absence.ts';
import { agreedAnswers, examiner, type Vote } from './check.ts';
import { type Call, type Contender, ourContenders, peerContenders } from './contenders.ts';
import { sampler } from './timing.ts';
import { groupWorkload, keyWorkload, type Workload } from './workloads.ts';

type Progress = (share: number, activity: string) => void;

interface Examined extends Vote {
  readonly contender: Contender;
  readonly call: Call;
}

/** A contender that fails meanwhile drops out, and the others go on. */
async function timeInTurn(agreeing: readonly Examined[], { effort }: Plan, progress: Progress): Promise<Entry[]> {
  const failures = new Map<Contender, Untimed>();
  const runners = [];
  for (const { contender, call } of agreeing) {
    const fail = (error: unknown): undefined => void failures.set(contender, untimed(contender, error));
    const sample = await sampler(contender, call, effort).catch(fail);
    runners.push({ contender, fail, sample, microseconds: [] as number[] });
  }
  for (let round = 0; round < effort.rounds; round++) {
    progress((round + 2) / (effort.rounds + 2), `round ${round + 1} of ${effort.rounds}`);
    for (const { contender, fail, sample, microseconds } of runners)
      if (!failures.has(contender)) await sample?.().then((time) => microseconds.push(time), fail);
  }
  return runners.map(
    ({ contender, microseconds }) =>
      failures.get(contender) ?? { library: contender.library, mode: contender.mode, status: 'timed', microseconds },
  );
}

/** Runs each contender on the workload's inputs, and keeps those whose answers are the majority's. */
async function check<Item>(workload: Workload<Item>, contenders: readonly Contender<Item>[]) {
  const examine = examiner(workload);
  const examined: Examined[] = [];
  const left: Untimed[] = [];
  for (const contender of contenders) {
    try {
      const call = await contender.prepare(workload.inputs);
      examined.push({ contender, call, library: contender.library, answers: await examine(contender, call) });
    } catch (error) {
      left.push(untimed(contender, error));
    }
  }

  const agreed = agreedAnswers(examined);
  const reason = agreed ? 'Its answers are not those of the majority.' : 'The answers differ, and none has a majority.';
  const disagreeing = examined
    .filter(({ answers }) => answers !== agreed)
    .map(({ contender: { library, mode } }): Untimed => ({ library, mode, status: 'disagrees', reason }));
  return { agreeing: examined.filter(({ answers }) => answers === agreed), left: [...disagreeing, ...left] };
}

async function measure<Item>(workload: Workload<Item>, plan: Plan, progress: Progress): Promise<Entry[]> {
  const contenders = ourContenders(workload, plan.modes);
  const absent: Untimed[] = [];
  for (const library of plan.peers) {
    try {
      contenders.push(...(await peerContenders(library, workload, plan.modes)));
    } catch (error) {
      absent.push(untimed({ library, mode: 'single' }, error));
    }
  }

  // Repeated keys have inputs of their own, and so other answers.
  const repeats = contenders.filter(({ mode }) => mode === 'repeated');
  const others = contenders.filter(({ mode }) => mode !== 'repeated');
  const checks = [
    await check(workload, others),
    await check({ ...workload, inputs: workload.repeating?.inputs ?? workload.inputs }, repeats),
  ];
  const agreeing = checks.flatMap((each) => each.agreeing);
  progress(1 / (plan.effort.rounds + 2), 'warming up');
  return [...(await timeInTurn(agreeing, plan, progress)), ...checks.flatMap((each) => each.left), ...absent];
}

const isOnGroup = (operation: Operation): operation is GroupOperation =>
  GROUP_OPERATIONS.some((each) => each === operation);

export async function measureCase({ curve, operation }: Case, plan: Plan, progress: Progress): Promise<Entry[]> {
  progress(0, 'checking answers');
  try {
    return isOnGroup(operation)
      ? await measure(await groupWorkload(curve, operation), plan, progress)
      : await measure(await keyWorkload(curve, operation), plan, progress);
  } catch (error) {
    // The inputs come from our own curve, so without it nobody is timed. The other cases can still run.
    if (error instanceof Absence) return plan.modes.map((mode) => untimed({ library: OURS, mode }, error));
    throw error;
  }
}
