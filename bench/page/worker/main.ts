/** Carries out a plan away from the page's thread. The page stops it by ending the worker. */
import { type Plan, type Report, reasonOf } from '../plan.ts';
import { measureCase } from './case.ts';

const report = (message: Report): void => postMessage(message);

addEventListener('message', async ({ data: plan }: MessageEvent<Plan>) => {
  try {
    for (const [index, each] of plan.cases.entries()) {
      const entries = await measureCase(each, plan, (share, activity) =>
        report({
          type: 'progress',
          share: (index + share) / plan.cases.length,
          activity: `${each.curve} ${each.operation}: ${activity}`,
        }),
      );
      report({ type: 'result', result: { ...each, entries } });
    }
    report({ type: 'done' });
  } catch (error) {
    report({ type: 'failed', reason: reasonOf(error) });
  }
});
