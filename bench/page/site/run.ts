/** The record of one run. */
import type { CaseResult, Plan } from '../plan.ts';
import type { Environment } from './environment.ts';
import type { Line } from './lines.ts';

export interface Run {
  readonly started: string;
  readonly environment: Environment;
  readonly plan: Plan;
  readonly results: CaseResult[];
  /** The same results, flat. */
  readonly lines: Line[];
  state: 'running' | 'finished' | 'stopped' | 'failed';
}
