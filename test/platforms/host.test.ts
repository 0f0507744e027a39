/** The installed package on this machine's own system and CPU. It needs only Node, so it runs on macOS and Windows too. */
import { expect, test } from 'vitest';
import { hasNeverExecuted } from '../../ts/runtime/backend/addon-file.ts';
import { testEntryPoints } from '../support/installed.ts';
import { addon, answers, fallenBack, IN_ADDON, NATIVE, program, project, reportOf, WASM } from './programs.ts';

const report = (path: string, CURVELANES_BACKEND?: string) =>
  reportOf([process.execPath, path], { CURVELANES_BACKEND });

const UNASKED = hasNeverExecuted(process.platform) ? fallenBack(/never been tested/) : NATIVE;

test.each(['host.mjs', 'host.cjs'])(`%s gets the ${UNASKED.kind} backend unasked`, (name) => {
  expect(report(program(name))).toEqual(answers(UNASKED));
});

test.each([...addon.kernels, 'wasm'])('every curve runs on %s', (kernel) => {
  const backend = kernel === 'wasm' ? WASM : { kind: 'native', kernel };
  expect(report(program('every.mjs', undefined, IN_ADDON), kernel)).toEqual(answers(backend, IN_ADDON));
});

testEntryPoints(project);
