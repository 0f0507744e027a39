/** Which compared methods an Edwards family has, and what their engines are compiled from. */
import type { EngineOption } from '../../native/generator/dispatch.ts';
import { baseEngine, CALLS, type Engine, engines } from '../../native/generator/engines.ts';
import type { EdwardsFamily, Method } from '../../native/generator/family.ts';
import { edwardsForm, formulasFor } from '../../native/generator/forms/edwards.ts';
import { ladderA } from '../../native/generator/forms/edwards-constants.ts';
import type { ComparedName } from '../methods.ts';
import { affineDedicatedFormulas, baseLadderStep, quadBaseLadderStep } from './edwards-formulas.ts';
import { withPartsInLanes } from './parts-in-lanes.ts';
import { alsoInlining, type ComparedForm, type Substitute } from './substitute.ts';

const isSerial = ([name]: EngineOption): boolean => engines[name].lanes === 1;

/** The shipped method whose formulas each one calls. */
const RESEMBLES: Partial<Record<ComparedName, Method>> = {
  base_ladder: 'ladder',
  partitioned_glv: 'multiply',
  mixed_comb: 'fixed_base',
  plain_comb: 'fixed_base',
};

export const comparedEdwards: ComparedForm<EdwardsFamily> = {
  substitutes({ edwards, montgomery, size }, target, { ladder, multiply, fixed_base }) {
    const found: Substitute[] = [];
    const add = (method: ComparedName, replaces: Method[], engines: readonly EngineOption[]) =>
      found.push({ method, replaces, engines });
    if (montgomery?.clamp) {
      const base: EngineOption = [baseEngine(target), 1];
      const faster = ladder.filter(
        (option) => option[0] === 'avx2_quad' || (isSerial(option) && option[0] !== base[0]),
      );
      add('base_ladder', [], [...faster, base]);
    }
    if (montgomery?.clamp && size === 32 && target === 'x64') {
      add('word_ladder', ['ladder'], [['portable', 1]]);
      add('word_base_ladder', [], [['portable', 1]]);
    }
    if (!edwards.complete) {
      add('mixed_comb', ['fixed_base'], fixed_base.filter(isSerial));
      add('plain_comb', ['fixed_base'], fixed_base.filter(isSerial));
    }
    if (edwards.glv) add('partitioned_glv', ['multiply'], multiply);
    if (edwards.glv && !target.startsWith('arm'))
      add('parts_in_lanes', ['multiply'], [[target === 'wasm' ? 'simd128_quad' : 'avx2_quad', 1]]);
    return found;
  },
  engine(family, name, methods, target) {
    // word_ladder.c has both of the ladders in words.
    const units = methods.filter((method) => method !== 'word_base_ladder').map((method) => [`${method}.c`]);
    if (methods.includes('parts_in_lanes')) {
      const usual: Engine = engines[name];
      // With the streamed product this prime would need Montgomery's form, which parts_in_lanes.c does not enter.
      const tuning = { ...usual.tuning, streamed: false };
      const engine: Engine = { ...usual, quad: undefined, tuning, inlining: CALLS };
      const formulas = formulasFor(family, engine, ['multiply'], false).map(withPartsInLanes);
      return { engine, field: family.edwards.p, formulas, units };
    }
    const resembled = methods.flatMap((method) => RESEMBLES[method] ?? []);
    const { engine, field, formulas } = edwardsForm.engine(family, name, resembled, target);
    const { montgomery } = family;
    const step = engine.quad ? quadBaseLadderStep : baseLadderStep;
    const own = [
      ...(montgomery && methods.includes('base_ladder') ? [step(ladderA(montgomery), montgomery.generator.u)] : []),
      ...(methods.includes('mixed_comb') ? affineDedicatedFormulas() : []),
    ];
    return {
      engine: alsoInlining(engine, 'ladder_step', ['base_ladder_step']),
      field,
      formulas: [...formulas, ...own],
      units,
    };
  },
};
