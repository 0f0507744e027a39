/** The fields that this machine can run, compiled. IFMA's two instructions are modelled in C. */

import { describe } from 'vitest';
import { kernels } from '../../native/generator/engines.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { nativeKernels } from '../support/machine.ts';
import { given, nonEmpty } from '../support/suites.ts';
import { canBuild, NO_COMPILER } from './compiled.ts';
import { expectCompiledField, SHAPES } from './compiled-field.ts';
import { buildsOn } from './fields.ts';

const features = ['IFMA', 'WIDE', ...nativeKernels.flatMap((name) => kernels[name].needs)];

describe.each(SHAPES)('%s', (family) => {
  for (const target of ['native', 'wasm'] as const) {
    for (const build of nonEmpty(
      buildsOn(target === 'wasm' ? target : HOST_TARGET).filter((each) => each.family === family),
    )) {
      const lacked = build.engine.needs.filter((feature) => !features.includes(feature));
      const reason = canBuild[target] ? `No kernel here has ${lacked.join(' and ')}` : NO_COMPILER[target];
      given(canBuild[target] && lacked.length === 0, reason).test(
        `${build.name} agrees with BigInt`,
        () => expectCompiledField(build, target),
        120_000,
      );
    }
  }
});
