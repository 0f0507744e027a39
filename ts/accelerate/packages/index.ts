import type { Package } from '../package.ts';
import { noble } from './noble.ts';

/** Every package that `register` and the bundlers' plugins accelerate. */
export const PACKAGES: readonly Package[] = [noble];
