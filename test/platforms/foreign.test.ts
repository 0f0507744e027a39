/** The addons for other systems, each in that system's own Node. */
import { describe, expect, test } from 'vitest';
import { foreignNode } from './foreign-nodes.ts';
import { addon, answers, IN_ADDON, NATIVE, program, reportOf, WASM } from './programs.ts';

const native = (kernel: string) => ({ kind: 'native', kernel });

async function report(name: string, path: string, CURVELANES_BACKEND?: string) {
  const { command, env } = await foreignNode(name);
  // Real pointer authentication would take most of the time.
  const cpu = name.startsWith('linux-arm64') && { QEMU_CPU: 'max,pauth=off' };
  return reportOf([...command, path], { ...env, ...cpu, CURVELANES_BACKEND });
}

describe.each([
  ['linux-arm64', native('neon')],
  ['linux-arm', native('neon')],
  ['linux-x64-musl', NATIVE],
  ['linux-arm64-musl', native('neon')],
  ['win32-x64', NATIVE],
])('%s', (name, backend) => {
  test('runs every curve on its addon, by import', async () => {
    expect(await report(name, program('foreign-every.mjs', undefined, IN_ADDON))).toEqual(answers(backend, IN_ADDON));
  });

  test('runs its addon by require', async () => {
    expect(await report(name, program('foreign.cjs'))).toEqual(answers(backend));
  });

  test('runs wasm when asked', async () => {
    expect(await report(name, program('foreign.cjs'), 'wasm')).toEqual(answers(WASM));
  });
});

// Windows passes arguments in other registers, and keeps more of them across a call, than the assembly does.
test.each(addon.kernels.slice(0, -1))('win32-x64 runs every curve on %s too', async (kernel) => {
  const path = program('foreign-every.mjs', undefined, IN_ADDON);
  expect(await report('win32-x64', path, kernel)).toEqual(answers(native(kernel), IN_ADDON));
});
