/** x64 code that adds what an instruction gives away to a digest, and changes no register or flag. */

/** In the order of their encodings, at any width. */
const GENERAL = ['a[xlh]', 'c[xlh]', 'd[xlh]', 'b[xlh]', 'spl?', 'bpl?', 'sil?', 'dil?']
  .map((name) => `[re]?${name}`)
  .concat([8, 9, 10, 11, 12, 13, 14, 15].map((number) => `r${number}[dwb]?`))
  .map((name) => new RegExp(`%${name}\\b`));

const STACK_POINTER = 4;

export const int32 = (value: number): number[] => [0, 8, 16, 24].map((shift) => (value >> shift) & 0xff);

/** Steps over the red zone, pushes a word, and calls `trace_record` in trace.c, which pops both. */
const probe = (push: readonly number[], recordPointer: number): number[] => [
  ...[0x48, 0x8d, 0x64, 0x24, 0x80], // lea -128(%rsp), %rsp
  ...push,
  ...[0xff, 0x14, 0x25, ...int32(recordPointer)], // call *recordPointer
];

export const constantProbe = (value: number, recordPointer: number): number[] =>
  probe([0x68, ...int32(value)], recordPointer);

const pushGeneral = (number: number): number[] => (number < 8 ? [0x50 + number] : [0x41, 0x50 + number - 8]);

const pushMask = (number: number): number[] => [
  ...[0x6a, 0], // push $0
  ...[0xc4, 0xe1, 0xf8, 0x91, 0x04 | (number << 3), 0x24], // kmovq %k, (%rsp)
];

/** For a gather's indexes: stores the vector below the red zone, and probes its first words there. */
function vectorProbes(number: number, words: number, recordPointer: number): number[] {
  const moveStack = (bytes: number): number[] => [0x48, 0x8d, 0xa4, 0x24, ...int32(bytes)]; // lea bytes(%rsp), %rsp
  const [bit3, bit4] = [(~number & 8) << 4, ~number & 16];
  const prefix = words > 4 || number >= 16 ? [0x62, bit3 | 0x61 | bit4, 0xfe, 0x48] : [0xc5, bit3 | 0x7e];
  const pushes = Array.from({ length: words }, (_, i) => [0xff, 0xb4, 0x24, ...int32(128 + 8 * i)]); // push n(%rsp)
  return [
    ...moveStack(-192),
    ...[...prefix, 0x7f, 0x04 | ((number & 7) << 3), 0x24], // vmovdqu64 %zmm, (%rsp), or vmovdqu %ymm
    ...pushes.flatMap((push) => probe(push, recordPointer)),
    ...moveStack(192),
  ];
}

/** The registers that an instruction forms an address from, divides, counts by or jumps to. */
function watchedIn(text: string): string {
  if (/\b(lea|nop)[a-z]?\b/.test(text)) return '';
  if (/^i?div/.test(text)) return `%rax %rdx ${text}`;
  // The C library is not traced. It only copies and fills, so its arguments say what it touches.
  if (text.includes('@plt>')) return '%rdi %rsi %rdx';
  const others = /^rep/.test(text) ? '%rcx' : (/\*%\w+/.exec(text)?.[0] ?? '');
  return `${text.match(/\(.*?\)/g)?.join() ?? ''} ${others}`;
}

/** The probes that go before an instruction. The stack pointer is watched through the registers that move it. */
export function probesFor(text: string, recordPointer: number): number[] {
  const watched = watchedIn(text);
  const pushes = GENERAL.flatMap((name, number) =>
    number !== STACK_POINTER && name.test(watched) ? [pushGeneral(number)] : [],
  );
  const moved = /^(?:add|sub|mov|lea) .*?(%\w+)[^%]*,%rsp$/.exec(text)?.[1];
  if (moved && moved !== '%rsp') pushes.push(pushGeneral(GENERAL.findIndex((name) => name.test(moved))));
  // A mask chooses which lanes reach memory.
  const mask = watched.includes('(') && /\{%k(\d)\}/.exec(text);
  if (mask) pushes.push(pushMask(Number(mask[1])));
  const indexes = /,%([xyz])mm(\d+),\d\)/.exec(watched);
  const lanes = indexes ? vectorProbes(Number(indexes[2]), 2 << 'xyz'.indexOf(indexes[1]), recordPointer) : [];
  return [...lanes, ...pushes.flatMap((push) => probe(push, recordPointer))];
}
