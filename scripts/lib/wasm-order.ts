/**
 * Gzip does best when a function follows those that it resembles: repeats are then near, and each block has statistics
 * of its own. wasm-opt can sort functions only by name, so this names each one by its place.
 */
const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HEADER_BYTES = 8;
/** Functions resemble each other by the runs of this many bytes that they share. */
const RUN_BYTES = 6;
/** A run counts half if it was last seen this many bytes before. */
const HALF_WORTH_BYTES = 2000;

const leb128 = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >> 7)]);
const sized = (bytes: readonly number[]): number[] => [...leb128(bytes.length), ...bytes];
const nameOf = (text: string): number[] => sized([...Buffer.from(text)]);

function functionBodies(module: Buffer): Buffer[] {
  let at = HEADER_BYTES;
  const readNumber = (): number => (module[at] < 128 ? module[at++] : (module[at++] & 127) + 128 * readNumber());
  function readSized(): Buffer {
    const length = readNumber();
    at += length;
    return module.subarray(at - length, at);
  }
  while (readNumber() !== CODE_SECTION) readSized();
  readNumber();
  return Array.from({ length: readNumber() }, readSized);
}

/** Gives each function's distinct runs, as numbers, and how many numbers there are. */
function runsOf(bodies: readonly Buffer[]): { runs: number[][]; count: number } {
  const numbers = new Map<number, number>();
  const runs = bodies.map((body) => {
    const found = new Set<number>();
    for (let at = 0; at + RUN_BYTES <= body.length; at++) {
      const run = body.readUIntLE(at, RUN_BYTES);
      if (!numbers.has(run)) numbers.set(run, numbers.size);
      found.add(numbers.get(run) as number);
    }
    return [...found];
  });
  return { runs, count: numbers.size };
}

/** Gives the functions' indexes. Each is the one that most resembles what stands before it. */
function byResemblance(bodies: readonly Buffer[]): number[] {
  const { runs, count } = runsOf(bodies);
  const lastSeen = new Float64Array(count).fill(-Infinity);
  const left = [...bodies.keys()];
  let end = 0;
  const worth = (run: number): number => HALF_WORTH_BYTES / (HALF_WORTH_BYTES + end - lastSeen[run]);
  // The added 8 keeps a tiny function from winning by a single run.
  const resemblance = (i: number): number => runs[i].reduce((sum, run) => sum + worth(run), 0) / (runs[i].length + 8);
  return bodies.map(() => {
    const scores = left.map(resemblance);
    const [next] = left.splice(scores.indexOf(Math.max(...scores)), 1);
    end += bodies[next].length;
    for (const run of runs[next]) lastSeen[run] = end;
    return next;
  });
}

/** The module, which has no names, with a section of them. */
export function withSortingNames(module: Buffer<ArrayBuffer>): Buffer {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
  const first = imports.filter(({ kind }) => kind === 'function').length;
  const order = byResemblance(functionBodies(module));
  const names = order.map((_, i) => [...leb128(first + i), ...nameOf(String(order.indexOf(i)).padStart(5, '0'))]);
  const section = [...nameOf('name'), FUNCTION_NAMES, ...sized([...leb128(names.length), ...names.flat()])];
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...sized(section)])]);
}
