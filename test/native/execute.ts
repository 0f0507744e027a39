import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Gives both streams, since a tool's reports are on one and the driver's answers on the other. */
export const execute = (
  [program, ...args]: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<{ stdout: string; stderr: string }> =>
  promisify(execFile)(program, args, { env: { ...process.env, ...env }, maxBuffer: 1 << 28 });
