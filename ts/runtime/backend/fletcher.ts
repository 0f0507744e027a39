/**
 * Fletcher's two sums of a block's words, last first. The second is rotated, so that changes to high bits do not cancel.
 * It is here twice: JavaScript takes several milliseconds to warm up to the work, and wasm may be switched off.
 */

export interface Summer {
  /** Small enough to stay in the CPU's cache between a read and the sums. */
  readonly block: Uint8Array;
  /** Goes on from two sums, over the block up to `end`, which is a positive multiple of 4. */
  absorb(end: number, plain: number, placed: number): [plain: number, placed: number];
}

export function summerInJavaScript(): Summer {
  const words = new Int32Array(1 << 14);
  return {
    block: new Uint8Array(words.buffer),
    absorb(end, plain, placed) {
      for (let i = end / 4 - 1; i >= 0; i--) {
        plain = (plain + words[i]) | 0;
        placed = (((placed << 5) | (placed >>> 27)) + plain) | 0;
      }
      return [plain, placed];
    },
  };
}

function summerInWasm(): Summer {
  const [LOOP, END, BRANCH_IF, GET, SET, TEE, LOAD, CONSTANT] = [0x03, 0x0b, 0x0d, 0x20, 0x21, 0x22, 0x28, 0x41];
  const [ADD, SUBTRACT, ROTATE_LEFT, VOID, FUNCTION, I32] = [0x6a, 0x6b, 0x77, 0x40, 0x60, 0x7f];
  const [end, plain, placed] = [0, 1, 2];
  const sized = (...bytes: number[]): number[] => [bytes.length, ...bytes];
  const body = [
    [LOOP, VOID],
    [GET, end, CONSTANT, 4, SUBTRACT, TEE, end, LOAD, 2, 0, GET, plain, ADD, TEE, plain],
    [GET, placed, CONSTANT, 5, ROTATE_LEFT, ADD, SET, placed],
    [GET, end, BRANCH_IF, 0, END],
    [GET, plain, GET, placed, END],
  ];
  const sections = [
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0], // the header
    [1, ...sized(1, FUNCTION, ...sized(I32, I32, I32), ...sized(I32, I32))], // one type
    [3, ...sized(1, 0)], // a function of that type
    [5, ...sized(1, 0, 1)], // a memory of one page
    [7, ...sized(2, ...sized(0x66), 0, 0, ...sized(0x6d), 2, 0)], // exported as f and m
    [10, ...sized(1, ...sized(0, ...body.flat()))], // its code, with no locals
  ];
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(sections.flat())));
  return { block: new Uint8Array((exports.m as WebAssembly.Memory).buffer), absorb: exports.f as Summer['absorb'] };
}

export function fastestSummer(): Summer {
  try {
    return summerInWasm();
  } catch {
    return summerInJavaScript();
  }
}
