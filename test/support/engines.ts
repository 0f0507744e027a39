/** Which engines the forced kernel may use and should choose, and which ones the responses say have run. */
import { type Family, families } from '../../native/generator/curves.ts';
import { type Choice, type EngineName, engines, kernels } from '../../native/generator/engines.ts';
import { verifiesInLanes } from '../../native/generator/lanes.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { REQUEST_BYTES } from '../../ts/abi.ts';
import { choicesOf, enginesOfBits } from '../native/backends.ts';
import { nativeKernels, runsAvx2Lanes } from './machine.ts';

export const forcedKernel = process.env.CURVELANES_BACKEND as string;

const target = forcedKernel === 'wasm' ? 'wasm' : HOST_TARGET;
const present = [...nativeKernels.flatMap((name) => kernels[name].needs), ...(runsAvx2Lanes() ? ['WIDE'] : [])];
const usable = kernels[forcedKernel]?.allows.filter((feature) => present.includes(feature)) ?? [];

const isAllowed = ([name]: Choice) => engines[name].needs.every((feature) => usable.includes(feature));

export const allowedEngines = new Set(
  families
    .flatMap((family) => Object.values(choicesOf(family, target)).flat())
    .filter(isAllowed)
    .map(([name]) => name),
);

/** For one item, or for a count that fills every lane. */
export const preferredEngine = (family: Family, method: string, count: number) =>
  choicesOf(family, target)[method]?.find((choice) => isAllowed(choice) && choice[1] <= count)?.[0];

/** Whether this many signatures are verified by the constant-time `method` in lanes, and not each by a wNAF. */
export function verifiesBy(family: Family, method: string, count: number): boolean {
  const { lanes, quad } = engines[preferredEngine(family, method, count)];
  return lanes > 1 && !quad && verifiesInLanes(family.name, target);
}

const watched = new WeakSet<object>();
let bitsSeen = 0;

/** Notes the engine bits of each of this port's responses from now on. */
export function watch(port: { buffer: Uint8Array; call(...given: unknown[]): number }): void {
  if (watched.has(port)) return;
  watched.add(port);
  const { call, buffer } = port;
  const response = new DataView(buffer.buffer, buffer.byteOffset + REQUEST_BYTES);
  port.call = (...given) => {
    const outcome = call.apply(port, given);
    bitsSeen |= response.getUint32(0, true);
    return outcome;
  };
}

export const enginesSeen = (): EngineName[] => enginesOfBits(bitsSeen);

export function enginesRunBy(action: () => void): Set<EngineName> {
  const before = bitsSeen;
  bitsSeen = 0;
  try {
    action();
    return new Set(enginesSeen());
  } finally {
    bitsSeen |= before;
  }
}
