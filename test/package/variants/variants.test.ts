/** That each extra addon of the suite `engines` adds the engines that it is built for, or why it was not built. */
import { expect } from 'vitest';
import { inNode } from '../../support/child.ts';
import { MODELLED_DIST } from '../../support/ifma-model.ts';
import { ifmaNeedsModel, nativeKernels } from '../../support/machine.ts';
import { given } from '../../support/suites.ts';

const LACKING = 'This needs an addon with the kernel avx2, and a C compiler';

/** What the plan of test/api/per-engine leaves out, on the addon in `dist`. */
function unplannedOn(dist: string): string[] {
  const script = `
    import { builtEngines, plannedRuns } from './test/support/engines.ts';
    const nameOf = ({ family, method, engine }) => [family.name, method, engine].join(' ');
    const planned = new Set(plannedRuns().map(nameOf));
    console.log(JSON.stringify(builtEngines().map(nameOf).filter((name) => !planned.has(name))));`;
  return inNode(script, { flags: ['--import', 'tsx'], env: { TESTED_DIST: dist } });
}

given(ifmaNeedsModel(), nativeKernels.includes('ifma') ? '`npm test` runs IFMA itself here' : LACKING).test(
  'the model reaches every IFMA engine',
  () => expect(unplannedOn(MODELLED_DIST).filter((name) => name.includes(' ifma_'))).toEqual([]),
);
