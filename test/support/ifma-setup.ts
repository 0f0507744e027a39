/** Vitest's global setup for the modelled `ifma` kernel, which is therefore built only when its tests are chosen. */
import { findCompiler } from '../../scripts/lib/tools.ts';
import { buildModelledPackage } from './ifma-model.ts';

export const setup = (): Promise<void> => buildModelledPackage(findCompiler() as string);
