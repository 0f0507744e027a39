/** A clone may lack the standards' vectors, but a folder of them may lack no file. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { conformanceVectors } from '../support/vectors.ts';

let [parent, clone] = ['', ''];
beforeEach(() => {
  parent = mkdtempSync(join(tmpdir(), 'curvelanes-vectors-'));
  clone = join(parent, 'clone');
  vi.stubEnv('CI', 'true');
  vi.stubEnv('CURVELANES_VECTORS', undefined);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(parent, { recursive: true });
});

test('a clone with nothing beside it goes without, in CI too', () => {
  expect(conformanceVectors('rfc7748', clone)).toBeUndefined();
});

test.each([
  ['shared/vectors', undefined],
  ['elsewhere', '../elsewhere'],
])('%s is read, and a file that it lacks fails', (name, variable) => {
  const folder = join(parent, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'rfc7748.json'), '{ "vectors": [7] }');
  vi.stubEnv('CURVELANES_VECTORS', variable);
  expect(conformanceVectors('rfc7748', clone)).toEqual([7]);
  expect(() => conformanceVectors('rfc8032', clone)).toThrow(`${join(folder, 'rfc8032.json')} is missing`);
});

test('a variable that names no folder fails', () => {
  vi.stubEnv('CURVELANES_VECTORS', join(parent, 'mistyped'));
  expect(() => conformanceVectors('rfc7748', clone)).toThrow(`${join(parent, 'mistyped', 'rfc7748.json')} is missing`);
});
