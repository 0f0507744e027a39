/** Everything that the generated entry points use. The package's exports do not reach this module. */
export { edwards } from './edwards.ts';
export { CurveError } from './errors.ts';
export { Kernel } from './kernel.ts';
export { montgomery } from './montgomery.ts';
