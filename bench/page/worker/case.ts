/** Measures one curve and operation: checks every contender, then times those that agree, in turn, round after round. */
import { catalogue } from 'page:catalogue';
import { type Input, makeInputs } from '../../inputs.ts';
import { optionsFor, type Row } from '../../targets.ts';
import { type Case, type Entrant, type Entry, OURS, type Plan, reasonOf, type Untimed } from '../plan.ts';
import { agreedAnswers, examiner, type Vote } from './check.ts';
import { type Call, type Contender, ourContenders, peerContenders } from './contenders.ts';
import { Absence } from './libraries.ts';
import { sampler } from './timing.ts';

type Progress = (share: number, activity: string) => void;

interface Examined extends Vote {
  readonly contender: Contender;
  readonly call: Call;
}

function untimed({ library, mode }: Entrant, error: unknown): Untimed {
  if (error instanceof Absence) return { library, mode, status: error.status, reason: error.message || undefined };
  if (error instanceof DOMException && error.name === 'NotSupportedError')
    return { library, mode, status: 'unsupported', reason: 'This browser lacks the curve.' };
  return { library, mode, status: 'failed', reason: reasonOf(error) };
}

async function timeInTurn(agreeing: readonly Examined[], { effort }: Plan, progress: Progress): Promise<Entry[]> {
  const runners = [];
  for (const { contender, call } of agreeing)
    runners.push({ contender, sample: await sampler(contender, call, effort), microseconds: [] as number[] });
  for (let round = 0; round < effort.rounds; round++) {
    progress((round + 2) / (effort.rounds + 2), `round ${round + 1} of ${effort.rounds}`);
    for (const { sample, microseconds } of runners) microseconds.push(await sample());
  }
  return runners.map(({ contender: { library, mode }, microseconds }) => ({
    library,
    mode,
    status: 'timed',
    microseconds,
  }));
}

/** A curve's operations follow one another, and share their inputs. */
let latest: { readonly id: string; readonly inputs: Input[] } | undefined;

export async function measureCase({ curve: id, operation }: Case, plan: Plan, progress: Progress): Promise<Entry[]> {
  progress(0, 'checking answers');
  const curve = await catalogue.find((listing) => listing.id === id)?.load();
  if (!curve) throw new Error(`No curve is called ${id}.`);
  if (!(operation in curve))
    return [OURS, ...plan.peers].map((library) => ({ library, mode: 'single', status: 'unsupported' }) as Untimed);

  const row: Row = { curve: id, operation, options: optionsFor(id) };
  if (latest?.id !== id) latest = { id, inputs: makeInputs(curve, row) };
  const { inputs } = latest;
  const contenders = ourContenders(curve, row, plan.modes);
  const left: Untimed[] = [];
  for (const library of plan.peers) {
    try {
      contenders.push(...(await peerContenders(library, row, plan.modes)));
    } catch (error) {
      left.push(untimed({ library, mode: 'single' }, error));
    }
  }

  const examine = examiner(curve, row, inputs);
  const examined: Examined[] = [];
  for (const contender of contenders) {
    try {
      const call = await contender.prepare(inputs);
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
  progress(1 / (plan.effort.rounds + 2), 'warming up');
  const agreeing = examined.filter(({ answers }) => answers === agreed);
  return [...(await timeInTurn(agreeing, plan, progress)), ...disagreeing, ...left];
}
