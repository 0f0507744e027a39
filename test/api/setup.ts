/** Holds every test of this folder to the kernel that its project names. */
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { allowedEngines, enginesSeen, forcedKernel, watch } from '../support/engines.ts';
import { familyModules, subjects } from '../support/subjects.ts';

beforeAll(() => {
  for (const { instance } of Object.values(familyModules)) watch(instance);
});

afterAll(() => {
  for (const { curve } of subjects) {
    expect(curve.backend()).toEqual({ kind: forcedKernel === 'wasm' ? 'wasm' : 'native', kernel: forcedKernel });
  }
});

afterEach(() => {
  expect(enginesSeen().filter((name) => !allowedEngines.has(name))).toEqual([]);
});
