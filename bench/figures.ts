/** The groups of figures that are not rows of the speed tables. Each is loaded only if it is measured. */
import type { Entry, FigureSettings } from './figure.ts';

type Load = (settings: FigureSettings) => Promise<Entry[]>;

/** For a group that runs on the addon and on wasm. */
const onBackends =
  (load: () => Promise<(backends: readonly string[], rounds: number) => Entry[]>): Load =>
  async ({ backends, rounds }) =>
    (await load())(backends ?? (await import('./ours.ts')).defaultBackends(), rounds);

export const RECORDED_FIGURES: Readonly<Record<string, Load>> = {
  claims: async (settings) => (await import('./claims.ts')).claimFigures(settings),
  batches: onBackends(async () => (await import('./batches.ts')).batchFigures),
  async: onBackends(async () => (await import('./async.ts')).asyncFigures),
  load: onBackends(async () => (await import('./load.ts')).loadFigures),
  programs: onBackends(async () => (await import('./programs.ts')).programFigures),
  protocols: onBackends(async () => (await import('./protocols.ts')).protocolFigures),
  long: onBackends(async () => (await import('./long-messages.ts')).longMessageFigures),
  footprint: onBackends(async () => (await import('./footprint.ts')).footprints),
};

/** These take long or need a build of their own, so they are measured only when named. */
export const EXTRA_FIGURES: Readonly<Record<string, Load>> = {
  sweep: async (settings) => (await import('./sweep/index.ts')).sweepFigures(settings),
  methods: async (settings) => (await import('./methods.ts')).methodFigures(settings),
  lanes: async (settings) => (await import('./lanes.ts')).laneFigures(settings),
};

export const FIGURES = { ...RECORDED_FIGURES, ...EXTRA_FIGURES };
