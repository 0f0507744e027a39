/** Measures the rows of one curve's operation in one interleaved run. Rows that have a contender in common share it. */
import { rotating } from './calls.ts';
import { CHECKED, type Contest, contestOf } from './contest.ts';
import { rounded } from './figure.ts';
import { type Contender, measure } from './measure.ts';
import { nativeParts } from './native.ts';
import { type Contestant, loadCurve } from './ours.ts';
import type { RowResult, SpeedRow } from './rows.ts';
import type { Row } from './targets.ts';

/** Some of npm's packages are slow to import keys and to answer, so they rotate among the inputs that are checked. */
async function npmPackages(contest: Contest): Promise<Contender[]> {
  const { peersOn } = await import('./peers/index.ts');
  return peersOn(contest as Row).map(([name, { prepare, isRight }]) => {
    const calls = contest.inputs.slice(0, CHECKED).map(prepare);
    const answers = calls.map((call) => call());
    contest.check(name, answers, isRight && ((answer, expected) => isRight(answer, expected, () => false)));
    return { name, items: 1, run: rotating((i) => calls[i](), CHECKED) };
  });
}

const WITH_NATIVE_CODE = ['node:crypto', 'sodium-native', 'secp256k1'];

/** `against` is the folder of the other checkout, if the rows have one. */
export async function measureRows(rows: readonly SpeedRow[], rounds: number, against?: string): Promise<RowResult[]> {
  const contest = contestOf(rows[0], against !== undefined);
  const made = new Map<string, unknown>();
  function once<Value>(key: string, make: () => Value): Value {
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as Value;
  }

  function thisLibrary({ curve, kernel, mode }: SpeedRow, folder?: string): Contender {
    const copy: Contestant = once(`copy ${kernel} ${folder}`, () => loadCurve(curve, kernel, folder));
    return once(`${mode} ${kernel} ${folder}`, () => contest.enter(folder ?? `${kernel} ${mode}`, copy, mode));
  }

  async function nativeCode({ kernel, mode }: SpeedRow): Promise<Contender[]> {
    // A forced kernel stands for a CPU without AVX-512, where lib25519 could not use that either.
    const withAvx512 = kernel === contest.defaultKernel;
    const lib25519 = (inBatch: boolean) =>
      once(`lib25519 ${inBatch} ${withAvx512}`, () => nativeParts.lib25519(contest, inBatch, withAvx512));
    const singly = [...(await once('libraries', () => nativeParts.libraries(contest))), ...(await lib25519(false))];
    if (mode !== 'batch') return singly;
    return [...singly, ...(await once('dalek', () => nativeParts.dalekBatch(contest))), ...(await lib25519(true))];
  }

  async function peersOf(row: SpeedRow): Promise<Contender[]> {
    if (row.group === 'checkout') return [thisLibrary(row, against)];
    if (row.group === 'native') return nativeCode(row);
    if (row.group === 'crypto_mb') return nativeParts.cryptoMb(contest);
    const packages = await once('npm', () => npmPackages(contest));
    return packages.filter(({ name }) => row.group === 'npm' || !WITH_NATIVE_CODE.includes(name));
  }

  const sides: { ours: Contender; peers: Contender[] }[] = [];
  for (const row of rows) sides.push({ ours: thisLibrary(row), peers: await peersOf(row) });
  const contenders = [...new Set(sides.flatMap(({ ours, peers }) => [ours, ...peers]))];
  const times = measure(contenders, rounds);
  const timeOf = (contender: Contender): number => rounded(times[contenders.indexOf(contender)]);
  return sides.map(({ ours, peers }, i) => {
    const [fastest] = peers.sort((a, b) => timeOf(a) - timeOf(b));
    return { ...rows[i], ours: timeOf(ours), peer: fastest.name, theirs: timeOf(fastest) };
  });
}
