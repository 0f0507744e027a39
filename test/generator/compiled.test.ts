/** The fields that this machine can run, compiled. IFMA's two instructions are modelled in C. */
import { describe, test } from 'vitest';
import { kernels } from '../../native/generator/engines.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { nativeKernels } from '../support/machine.ts';
import { canBuild } from './compiled.ts';
import { expectCompiledField, SHAPES } from './compiled-field.ts';
import { buildsOn } from './fields.ts';

const features = ['IFMA', 'WIDE', ...nativeKernels.flatMap((name) => kernels[name].needs)];

describe.each(SHAPES)('%s', (family) => {
  for (const target of ['native', 'wasm'] as const) {
    for (const build of buildsOn(target === 'wasm' ? target : HOST_TARGET).filter((each) => each.family === family)) {
      const runs = canBuild[target] && build.engine.needs.every((feature) => features.includes(feature));
      test.runIf(runs)(`${build.name} agrees with BigInt`, () => expectCompiledField(build, target), 120_000);
    }
  }
});
