/** Puts the number in place of a name such as `FLAG.prehash`. No minifier does that, so bundles would hold each whole table. */
import { readFile } from 'node:fs/promises';
import type { Plugin } from 'esbuild';
import { FLAG, HEADER, OUTCOME, STATUS } from '../../native/abi/frame.ts';
import { TRAIT } from '../../native/abi/outline.ts';

const TABLES: Record<string, Record<string, number>> = { FLAG, HEADER, OUTCOME, STATUS, TRAIT };
const MEMBER = new RegExp(`\\b(${Object.keys(TABLES).join('|')})\\.(\\w+)`, 'g');

export const INLINING_CONSTANTS: Plugin = {
  name: 'abi-constants',
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace(MEMBER, (text, table, name) => `${TABLES[table][name] ?? text}`),
      loader: 'ts',
    })),
};
