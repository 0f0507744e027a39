/** A Vitest reporter that ends a run by listing the skipped tests under their reasons. Put it last in `reporters`. */
import type { Reporter, TestModule, Vitest } from 'vitest/node';

const NO_REASON = 'Skipped with no reason given';

export class NotRun implements Reporter {
  #vitest: Vitest;

  onInit(vitest: Vitest): void {
    this.#vitest = vitest;
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    // A filter on names marks every other test as skipped.
    const isFiltered = Boolean(this.#vitest.config.testNamePattern);
    const byReason = new Map<string, Set<string>>();
    for (const module of modules) {
      for (const test of module.children.allTests('skipped')) {
        const reason = test.result().note ?? NO_REASON;
        if (isFiltered && reason === NO_REASON) continue;
        byReason.set(reason, (byReason.get(reason) ?? new Set()).add(`${module.relativeModuleId} > ${test.fullName}`));
      }
    }
    const lines = [...byReason].flatMap(([reason, names]) => [
      `  ${reason}:`,
      ...[...names].map((name) => `    ${name}`),
    ]);
    if (lines.length > 0) this.#vitest.logger.log(['Not run on this machine:', ...lines].join('\n'));
    else if (!isFiltered) this.#vitest.logger.log('No test was skipped.');
  }
}
