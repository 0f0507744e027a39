/** The machine code of a program, as objdump reads it. */
import { run } from '../../scripts/lib/process.ts';

export interface Instruction {
  readonly address: number;
  /** In hex, with spaces. */
  readonly bytes: string;
  /** In AT&T syntax, with objdump's comment. */
  readonly text: string;
  /** Whether a function starts here. */
  readonly isEntry: boolean;
}

/** The functions that these objects define. */
export async function functionsIn(objects: readonly string[]): Promise<Set<string>> {
  const symbols = await run('nm', ['--defined-only', ...objects]);
  return new Set(Array.from(symbols.matchAll(/^\w+ [tT] (\S+)$/gm), ([, name]) => name));
}

export async function disassemble(program: string, functions: ReadonlySet<string>): Promise<Instruction[]> {
  const listing = await run('objdump', ['--disassemble', '--section=.text', '--insn-width=15', program]);
  const instructions: Instruction[] = [];
  let [isWanted, isEntry] = [false, false];
  for (const [, name, address, bytes, text] of listing.matchAll(/^(?:\w+ <(.*)>:| +(\w+):\t([^\t\n]*)\t(.*))$/gm)) {
    if (name) isWanted = functions.has(name);
    else if (isWanted) instructions.push({ address: Number.parseInt(address, 16), bytes, text, isEntry });
    isEntry = name !== undefined;
  }
  return instructions;
}

/** What to take from an address in the program's code, to get its place in the file. */
export async function loadBias(program: string): Promise<number> {
  const headers = await run('objdump', ['--section-headers', '--section=.text', program]);
  const [, address, offset] = /\.text +\w+ +(\w+) +\w+ +(\w+)/.exec(headers) as string[];
  return Number.parseInt(address, 16) - Number.parseInt(offset, 16);
}
