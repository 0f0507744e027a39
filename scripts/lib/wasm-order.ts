/**
 * Gzip codes a module in blocks, each with its own statistics, so it does better when vector code stands apart from
 * scalar code. wasm-opt can sort functions only by name, so this names each one by its place.
 */
const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HEADER_BYTES = 8;
const VECTOR_PREFIX = 0xfd;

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

/** The module, which has no names, with a section of them. */
export function withSortingNames(module: Buffer<ArrayBuffer>): Buffer {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
  const first = imports.filter(({ kind }) => kind === 'function').length;
  const names = functionBodies(module).map((body, i) => {
    const share = body.filter((byte) => byte === VECTOR_PREFIX).length / body.length;
    return [...leb128(first + i), ...nameOf(`${share.toFixed(2)}_${String(i).padStart(5, '0')}`)];
  });
  const section = [...nameOf('name'), FUNCTION_NAMES, ...sized([...leb128(names.length), ...names.flat()])];
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...sized(section)])]);
}
