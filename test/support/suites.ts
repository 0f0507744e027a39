import { describe, test } from 'vitest';
import { conformanceVectors } from './vectors.ts';

/** Defines tests on a standard's vectors, or reports them skipped if the file is absent and may be. */
export function conformanceSuite(title: string, file: string, define: (vectors) => void): void {
  const vectors = conformanceVectors(file);
  if (vectors) describe(title, () => define(vectors));
  else test.skip(`${title}: ${file}.json was not found; set CURVELANES_VECTORS`);
}
