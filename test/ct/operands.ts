/** For trace.c: which registers each instruction of a program must not have a secret in. */
import { writeFileSync } from 'node:fs';
import { run } from '../../scripts/lib/process.ts';
import { words } from '../native/request.ts';

/** In the order of their encodings, at any width. */
const GENERAL = ['a[xlh]', 'c[xlh]', 'd[xlh]', 'b[xlh]', 'spl?', 'bpl?', 'sil?', 'dil?']
  .map((name) => `[re]?${name}`)
  .concat([8, 9, 10, 11, 12, 13, 14, 15].map((number) => `r${number}[dwb]?`))
  .map((name) => new RegExp(`%${name}\\b`));

const RECORD_BYTES = 8;

function recordOf(instruction: string): Buffer {
  const record = Buffer.alloc(RECORD_BYTES);
  const touchesMemory = !/\b(lea|nop)[a-z]?\b/.test(instruction);
  const addresses = (touchesMemory && instruction.match(/\(.*?\)/g)?.join()) || '';
  const division = /^i?div/.test(instruction) ? `%rax %rdx ${instruction}` : '';
  const used = `%rsp ${addresses} ${division}`;
  record.writeUInt16LE(GENERAL.reduce((set, name, number) => set | (Number(name.test(used)) << number), 0));
  // A mask chooses which lanes reach memory, and a gather's addresses are in a vector.
  if (addresses) record[2] = Number(/\{%k(\d)\}/.exec(instruction)?.[1] ?? 0);
  const gather = /%([xyz])mm(\d+)/.exec(addresses);
  if (gather) {
    record[3] = 2 << 'xyz'.indexOf(gather[1]);
    record.writeUInt32LE(Number(gather[2]), 4);
  }
  return record;
}

/** The program must be static, so that all the code that it runs is at the addresses listed. Returns the file. */
export async function writeOperands(program: string): Promise<string> {
  const listing = await run('objdump', ['--disassemble', '--no-show-raw-insn', program]);
  const instructions = [...listing.matchAll(/^ +([0-9a-f]+):\t([^#<\n]*)/gm)].map(([, address, text]) => ({
    address: Number.parseInt(address, 16),
    text,
  }));
  const start = instructions[0].address;
  const bytes = instructions[instructions.length - 1].address + 1 - start;
  const table = Buffer.alloc(RECORD_BYTES * bytes);
  for (const { address, text } of instructions) table.set(recordOf(text), RECORD_BYTES * (address - start));
  const path = `${program}.operands`;
  writeFileSync(path, Buffer.concat([words(start, bytes), table]));
  return path;
}
