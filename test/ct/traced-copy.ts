/**
 * Makes a program trace itself, at nearly full speed. Each function under test is copied, instruction for instruction,
 * with probes in between; only displacements change. The original is replaced by a jump to the copy and then traps,
 * so none of it can run unwatched.
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { disassemble, functionsIn, type Instruction, loadBias } from './disassembly.ts';
import { constantProbe, int32, probesFor } from './probes.ts';

/** Where trace.c maps the copy. Its first word is the address of `trace_record`. */
export const COPY_ADDRESS = 0x20000000;
const CODE_OFFSET = 64;
const MOST_BYTES = 1 << 28;

const [CALL, JUMP, TRAP] = [0xe8, 0xe9, 0xcc];
const JUMP_BYTES = 5;

/** A direct branch, in the form that has a 32-bit displacement. */
function longOpcode(bytes: Buffer): number[] {
  const [first, second] = bytes;
  if (first === CALL || first === JUMP) return [first];
  if (first === 0xeb) return [JUMP];
  if (first >> 4 === 7) return [0x0f, 0x80 | (first & 15)];
  if (first === 0x0f && second >> 4 === 8) return [first, second];
  throw new Error(`unknown branch: ${bytes.toString('hex')}`);
}

function copyOf(instructions: readonly Instruction[]): { code: Buffer; moved: Map<number, number> } {
  const code = Buffer.alloc(MOST_BYTES);
  const moved = new Map<number, number>();
  const branches: [end: number, target: number][] = [];
  const probes = new Map<string, number[]>();
  let end = CODE_OFFSET;
  const emit = (bytes: ArrayLike<number>): void => {
    code.set(bytes, end);
    end += bytes.length;
  };
  for (const { address, bytes: hex, text } of instructions) {
    const bytes = Buffer.from(hex.replaceAll(' ', ''), 'hex');
    moved.set(address, COPY_ADDRESS + end);
    if (!probes.has(text)) probes.set(text, probesFor(text, COPY_ADDRESS));
    emit(probes.get(text) as number[]);
    const branch = /^(?:j\w+|call) +(\w+) </.exec(text);
    if (branch) {
      const opcode = longOpcode(bytes);
      // With the address of each conditional branch, and a mark when it is not taken, the digest holds the path.
      if (opcode.length === 2) emit(constantProbe(address, COPY_ADDRESS));
      emit([...opcode, ...int32(0)]);
      branches.push([end, Number.parseInt(branch[1], 16)]);
      if (opcode.length === 2) emit(constantProbe(0, COPY_ADDRESS));
      continue;
    }
    const relative = /(-?)0x(\w+)\(%rip\)/.exec(text);
    if (relative) {
      const displacement = Number.parseInt(relative[1] + relative[2], 16);
      const at = bytes.indexOf(Buffer.from(int32(displacement)), 2);
      bytes.writeInt32LE(displacement + address - (COPY_ADDRESS + end), at);
    }
    emit(bytes);
  }
  for (const [at, target] of branches) code.writeInt32LE((moved.get(target) ?? target) - (COPY_ADDRESS + at), at - 4);
  return { code: code.subarray(0, end), moved };
}

/** Changes `program`, which must not be position-independent, to trace the functions of `objects`. Returns the copy's file. */
export async function makeTraced(program: string, objects: readonly string[]): Promise<string> {
  const instructions = await disassemble(program, await functionsIn(objects));
  const { code, moved } = copyOf(instructions);
  const [image, bias] = [readFileSync(program), await loadBias(program)];
  for (const { address, bytes } of instructions) {
    image.fill(TRAP, address - bias, address - bias + (bytes.trimEnd().length + 1) / 3);
  }
  for (const { address } of instructions.filter(({ isEntry }) => isEntry)) {
    image.set([JUMP, ...int32((moved.get(address) as number) - (address + JUMP_BYTES))], address - bias);
  }
  writeFileSync(program, image);
  writeFileSync(`${program}.copy`, code);
  return `${program}.copy`;
}
