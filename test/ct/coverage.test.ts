/** What keeps the other checks honest as curves, operations and engines are added. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { families } from '../../native/generator/curves.ts';
import { choicesFor, METHODS } from '../../native/generator/engines.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { enginesFor, NATIVE, WASM } from '../native/backends.ts';
import { requestOf, secretCasesFor } from '../native/cases.ts';
import { methodOf, seeded } from '../native/samples.ts';

/** `decompress` sees only public keys. */
const SECRET_METHODS = METHODS.filter((method) => !method.endsWith('_vartime') && method !== 'decompress');

describe.each(families)('the cases of $name', (family) => {
  test.each(SECRET_METHODS)('reach every engine of the %s', (method) => {
    for (const backends of [NATIVE, [WASM]]) {
      const reached = backends.flatMap((backend) =>
        secretCasesFor(family, backend)
          .filter(({ name, flags }) => methodOf(name, flags) === method)
          .flatMap(({ count }) => enginesFor(backend, method, count)),
      );
      expect(new Set(reached)).toEqual(new Set(choicesFor(backends[0].target, method).map(([engine]) => engine)));
    }
  });

  test('differ in their secrets, and only there', () => {
    for (const shape of secretCasesFor(family, WASM)) {
      const [one, another] = ['one', 'another'].map((seed) => requestOf(shape, seeded(seed)));
      expect(one.bytes.equals(another.bytes), shape.name).toBe(false);
      for (const [start, bytes] of one.secrets) one.bytes.copy(another.bytes, start, start, start + bytes);
      expect(one.bytes.equals(another.bytes), shape.name).toBe(true);
    }
  });
});

describe('declassification', () => {
  const code = ['native', 'wasm']
    .flatMap((folder) =>
      readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
        .filter((name) => /\.(c|h|ts)$/.test(name))
        .map((name) => readFileSync(fromRoot(folder, name), 'utf8')),
    )
    .join('\n')
    .replace(/\/\*.*?\*\//gs, '');

  test('is always declassify_status, with a reason', () => {
    const uses = [...code.matchAll(/(?<!uint8_t )\bdeclassify\w*\(.*?\);/gs)].map(([use]) => use);
    expect(uses.length).toBeGreaterThan(0);
    for (const use of uses) expect(use).toMatch(/^declassify_status\(.*,\s*"[^"]{10,}"\);$/s);
  });

  test('is never hidden from a tool', () => {
    expect(code.match(/VALGRIND_|__msan_|no_sanitize|disable_sanitizer/g)).toBeNull();
  });
});
