/** The options and the output that the benchmark commands share. */
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

export interface Command {
  readonly filters: readonly string[];
  readonly backends?: readonly string[];
  readonly rounds: number;
  readonly json: boolean;
  /** Exits, with the message above the usage. */
  stop(message: string): never;
  /** Silent under `--json`, so that the output parses. */
  print(text: string): void;
}

export const machine = { cpu: cpus()[0]?.model, node: process.version };

export const progress = (text: string): void =>
  void process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}` : text && '.');

export function readCommand(usage: string, defaultRounds: number): Command {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      backends: { type: 'string' },
      rounds: { type: 'string' },
      json: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });

  function stop(message: string): never {
    console.error(message ? `${message}\n\n${usage}` : usage);
    process.exit(message ? 2 : 0);
  }

  function print(text: string): void {
    progress('');
    if (!process.stderr.isTTY) process.stderr.write('\n');
    if (!values.json) console.log(text);
  }

  if (values.help) stop('');
  const rounds = Number(values.rounds ?? defaultRounds);
  if (!Number.isInteger(rounds) || rounds < 1) stop('--rounds must be a positive whole number.');
  const backends = values.backends?.split(',');
  return { filters: positionals, backends, rounds, json: values.json ?? false, stop, print };
}
