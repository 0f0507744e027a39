/** What the two forms of curve share, to describe their compared methods. */
import type { Dispatch, EngineOption } from '../../native/generator/dispatch.ts';
import type { Engine, EngineName, Target } from '../../native/generator/engines.ts';
import type { Family, Method } from '../../native/generator/family.ts';
import type { EngineBuild } from '../../native/generator/forms/form.ts';
import type { Inlining } from '../../native/generator/print/c.ts';
import type { ComparedName } from '../methods.ts';

/** A compared method, as one family has it. */
export interface Substitute {
  readonly method: ComparedName;
  /** The shipped methods that it stands in for. With none, keys_by_ladder.h calls it. */
  readonly replaces: readonly Method[];
  /** Best first. */
  readonly engines: readonly EngineOption[];
}

/** What research/ adds to one form of curve. */
export interface ComparedForm<F extends Family> {
  substitutes(family: F, target: Target, shipped: Dispatch): Substitute[];
  /** Its units' sources are under research/engine/. */
  engine(family: F, name: EngineName, methods: readonly ComparedName[], target: Target): EngineBuild;
}

/** For a fair contest, the `compared` formulas are inlined wherever the `shipped` one is. */
export function alsoInlining(engine: Engine, shipped: string, compared: readonly string[]): Engine {
  const extended = (names: Inlining['sums']) =>
    names !== 'all' && names.includes(shipped) ? [...names, ...compared] : names;
  return {
    ...engine,
    inlining: { products: extended(engine.inlining.products), sums: extended(engine.inlining.sums) },
  };
}
