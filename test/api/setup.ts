/** Holds every test of this folder to the kernel that its project names. */
import { afterEach, beforeEach, expect } from 'vitest';
import { allowedEngines, enginesSeen, forcedKernel, watch } from '../support/engines.ts';
import { subjects } from '../support/subjects.ts';

beforeEach(() => {
  for (const { kernel } of subjects) watch(kernel.port);
});

afterEach(() => {
  for (const { curve } of subjects) {
    expect(curve.backend()).toEqual({ kind: forcedKernel === 'wasm' ? 'wasm' : 'native', kernel: forcedKernel });
  }
  expect(enginesSeen().filter((name) => !allowedEngines.has(name))).toEqual([]);
});
