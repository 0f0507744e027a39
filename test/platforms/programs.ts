/** Programs in the scratch project that call exercise.cjs, and what the references say that they must report. */
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { REQUEST_BYTES } from '../../native/abi/frame.ts';
import { ADDON_NAME } from '../../scripts/lib/paths.ts';
import { hex } from '../support/bytes.ts';
import { mapValues, shown } from '../support/calls.ts';
import { table } from '../support/table.ts';

export const project: string = inject('project');
export const installed = join(project, 'node_modules', 'curvelanes');
export const addon = createRequire(import.meta.url)(join(installed, 'dist', 'addon', ADDON_NAME));

/** One of each form, and one with an endomorphism. A trial release must have them. */
const FEW = table.filter(({ id }) => ['x25519', 'ed25519', 'p256', 'secp256k1'].includes(id));
/** Every curve, unless the release is a trial. */
export const IN_ADDON = table.filter(({ family }) => addon.families.includes(family.name));

export const NATIVE = { kind: 'native', kernel: addon.kernels.at(-1) };
export const WASM = { kind: 'wasm', kernel: 'wasm' };
export const fallenBack = (reason: RegExp) => ({ ...WASM, fallbackReason: expect.stringMatching(reason) });
export const refused = (reason: RegExp) => ({ code: 'BACKEND_UNAVAILABLE', message: expect.stringMatching(reason) });

/** Enough for the lanes and for combined verification; and a message that has to be streamed. */
const SIZES = { items: 17, longLength: REQUEST_BYTES + 1 };

/** Writes a program, whose extension chooses `import` or `require`, and returns its path. `ending` uses `outcome`. */
export function program(name: string, ending = 'outcome.then(console.log);', curves = FEW): string {
  const load = (names: string, from: string) =>
    name.endsWith('.mjs') ? `import ${names} from '${from}';` : `const ${names} = require('${from}');`;
  const cases = curves.map(({ id, sample }) => {
    const { fixed, shared, ...bytes } = sample();
    return `[${id}, ${JSON.stringify({ bytes: mapValues(bytes, hex), options: mapValues(fixed, shown), ...SIZES })}]`;
  });
  const lines = [
    load('exercise', './exercise.cjs'),
    ...curves.map(({ id, entry }) => load(`{ ${id} }`, id === 'p256' ? 'curvelanes' : entry)),
    `const outcome = exercise([${cases}]);`,
    ending,
  ];
  return write(name, lines.join('\n'));
}

export function write(name: string, text: string): string {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

const longSignatures = new Map<string, string>();

export const answers = (backend: object, curves = FEW, newKeyIsGood: unknown = true) =>
  curves.map(({ id, sample, reference }) => {
    const { secretKey, publicKey, shared, signature, fixed } = sample();
    if (!longSignatures.has(id))
      longSignatures.set(id, hex(reference.sign(new Uint8Array(SIZES.longLength), secretKey, fixed)));
    return {
      backend,
      ...mapValues({ publicKey, shared, signature }, hex),
      longSignature: longSignatures.get(id),
      verdicts: [true, false],
      sharedEach: Array(SIZES.items).fill(hex(shared)),
      signatureEach: Array(SIZES.items).fill(hex(signature)),
      verdictEach: [...Array(SIZES.items).fill(true), false],
      newKeyIsGood,
    };
  });

/** A new folder that has no node_modules above it. */
export const elsewhere = (): string => mkdtempSync(join(project, '..', 'elsewhere-'));

/** What a command prints; it must succeed. That goes to files, which Node under wine needs. */
export function outputOf([command, ...args]: readonly string[], env = {}, cwd = project): string {
  const folder = elsewhere();
  const paths = ['out', 'errors'].map((name) => join(folder, name));
  const files = paths.map((path) => openSync(path, 'w'));
  const { status, signal, error } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, CURVELANES_BACKEND: undefined, ...env },
    stdio: ['ignore', ...files],
    timeout: 600_000,
  });
  for (const file of files) closeSync(file);
  const [out, errors] = paths.map((path) => readFileSync(path, 'utf8'));
  expect(status, `${command}: ${error ?? signal ?? ''}\n${errors}\n${out}`).toBe(0);
  return out;
}

export const reportOf = (...args: Parameters<typeof outputOf>) => JSON.parse(outputOf(...args));
