/** The browser that the figures come from. */
import { versions } from 'page:build';
import platform from 'platform';
import { clockStep } from '../clock.ts';
import { element, setTerms } from './dom.ts';

export interface Environment {
  readonly browser: string;
  readonly userAgent: string;
  readonly cores: number;
  readonly clockMicroseconds: number;
  readonly crossOriginIsolated: boolean;
  readonly wasm: Readonly<Record<string, boolean>>;
  readonly versions: Readonly<Record<string, string>>;
}

const UNREACHABLE = 0x00;

/** One instruction of each feature. After `unreachable`, any instruction finds the operands that it needs. */
const INSTRUCTIONS: Readonly<Record<string, readonly number[]>> = {
  SIMD128: [0xfd, 0x0f],
  'relaxed SIMD': [0xfd, 0x80, 0x02],
  'bulk memory': [0xfc, 0x0b, 0x00],
  'sign extension': [0xc0],
  atomics: [0xfe, 0x03, 0x00],
  'wide arithmetic': [0xfc, 0x16],
};

/** Whether a module with one memory and one function that has this instruction is valid here. */
function accepts(instruction: readonly number[]): boolean {
  const sized = (...bytes: number[]): number[] => [bytes.length, ...bytes];
  const section = (id: number, ...item: number[]): number[] => [id, ...sized(1, ...item)];
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const declarations = [...section(1, 0x60, 0, 0), ...section(3, 0), ...section(5, 0, 1)];
  const code = section(10, ...sized(0, UNREACHABLE, ...instruction, UNREACHABLE, 0x0b));
  return typeof WebAssembly === 'object' && WebAssembly.validate(Uint8Array.of(...header, ...declarations, ...code));
}

export const readEnvironment = (): Environment => ({
  browser: platform.description ?? navigator.userAgent,
  userAgent: navigator.userAgent,
  cores: navigator.hardwareConcurrency,
  clockMicroseconds: Math.round(1000 * clockStep()),
  crossOriginIsolated,
  wasm: Object.fromEntries(Object.entries(INSTRUCTIONS).map(([name, instruction]) => [name, accepts(instruction)])),
  versions,
});

export function showEnvironment({ browser, cores, clockMicroseconds, wasm, versions }: Environment): void {
  const features = Object.entries(wasm).map(([name, present]) =>
    element('span', { class: present ? 'badge faster' : 'badge' }, present ? name : `no ${name}`),
  );
  const libraries = Object.entries(versions).map(([name, version]) =>
    element('span', { class: 'badge' }, `${name} ${version}`),
  );
  setTerms('environment', [
    ['Browser', browser],
    ['Cores', String(cores)],
    ['Clock step', `${clockMicroseconds} µs`],
    ['Wasm', element('span', { class: 'chips' }, ...features)],
    ['Versions', element('span', { class: 'chips' }, ...libraries)],
  ]);
}
