/** Every release of the packages other than `@noble/curves` gives the same results and errors with the hooks as without. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, test } from 'vitest';
import { modulesOf } from '../../scripts/lib/npm-tools.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { aliasOf } from '../../ts/accelerate/package.ts';
import { PACKAGES } from '../../ts/accelerate/packages/index.ts';
import { mapValues } from '../support/calls.ts';
import { edges } from './packages/edges.ts';
import { REGISTER, runNode } from './run.ts';

const installed = await modulesOf('noble');
const scratch = mkdtempSync(join(tmpdir(), 'curvelanes-edges-'));
const EDGES = join(scratch, 'edges.json');
writeFileSync(EDGES, edges());
afterAll(() => rmSync(scratch, { recursive: true }));

/** A release's builds. */
function entriesOf(name: string, version: string): string[] {
  if (name === 'tweetnacl') return ['nacl-fast.js', 'nacl.js'];
  if (name === 'elliptic') return ['lib/elliptic.js'];
  if (name === 'curve25519-js') return ['lib/index.js'];
  return version.startsWith('1.') ? ['lib/index.js', 'lib/esm/index.js'] : ['index.js'];
}

const answers = (outcomes) => mapValues(outcomes, ([answer]) => answer);
const casesOf = (outcomes, start: string): string[] => Object.keys(outcomes).filter((name) => name.startsWith(start));

describe.each(PACKAGES.filter(({ name }) => name !== '@noble/curves'))('$name', (described) => {
  const script = fromRoot('test', 'noble', 'packages', `${aliasOf(described)}.cjs`);

  // The releases take turns at each backend and at each build.
  test.concurrent.for(described.releases)(
    '%s answers as it does alone, from the kernels',
    async (version, { expect }) => {
      const [i, entries] = [described.releases.indexOf(version), entriesOf(described.name, version)];
      const run = (flags: string[], turn: number) => {
        const entry = join(installed, `${aliasOf(described)}-${version}`, entries[turn % entries.length]);
        return runNode([...flags, script, entry, EDGES], { env: { CURVELANES_BACKEND: turn & 1 ? 'wasm' : '' } });
      };
      const alone = answers(await run([], 0));
      const [open, secret] = [casesOf(alone, 'public'), casesOf(alone, 'secret')];
      expect(new Set(casesOf(alone, 'public valid').map((name) => alone[name]))).toEqual(new Set(['boolean true']));
      expect(secret.length).toBeGreaterThan(20);
      expect([...open, ...secret].filter((name) => alone[name].startsWith('throws'))).toEqual([]);

      const hooked = await run(REGISTER, i);
      expect(answers(hooked)).toEqual(alone);
      expect([...open, ...secret].filter((name) => hooked[name][1].length === 0)).toEqual([]);
      expect(secret.filter((name) => hooked[name][2].length > 0)).toEqual([]);

      // The `verify` mode has the same splices, less some, so the last release of each major one stands for the rest.
      if (described.releases[i + 1]?.[0] === version[0]) return;
      const verifying = await run(['--require', 'curvelanes/register/verify'], i + 1);
      expect(answers(verifying)).toEqual(alone);
      expect(open.filter((name) => verifying[name][1].length === 0)).toEqual([]);
      expect(secret.filter((name) => verifying[name][1].length > 0)).toEqual([]);
    },
  );
});
