/** ARM's fields, compiled and run on extreme limbs. */
import { describe, test } from 'vitest';
import { expectCompiledField, SHAPES } from '../generator/compiled-field.ts';
import { buildsOn } from '../generator/fields.ts';
import { ARM_TARGETS } from './machines.ts';

describe.each(ARM_TARGETS)('%s', (target) => {
  const builds = buildsOn(target).filter(({ family, name }) => SHAPES.includes(family) && name !== 'portable');

  test.for(builds)('$name agrees with BigInt on $family', (build) => expectCompiledField(build, target));
});
