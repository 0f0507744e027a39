import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root: string = fileURLToPath(new URL('../..', import.meta.url));

export const fromRoot = (...parts: string[]): string => join(root, ...parts);

export const ADDON_NAME = `${process.platform}-${process.arch}.node`;
