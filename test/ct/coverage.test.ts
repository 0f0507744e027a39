/** What keeps the other checks honest as curves, operations and engines are added. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { curves } from '../../native/generator/curves.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { hasSecret } from '../../ts/abi.ts';
import { choicesOf, NATIVE, WASM } from '../native/backends.ts';
import { secretCasesFor, singlesOf } from '../native/case-lists.ts';
import { enginesOf, labelOf, methodOf, secretVariantsOf } from '../native/cases.ts';
import { operationsIn } from '../native/request.ts';
import { IN_DEPTH } from '../native/scope.ts';
import { SITES, sitesOf } from '../native/sites.ts';

/** The square roots and the keys' tables see only public keys. */
const seesSecrets = (method: string): boolean => !/_vartime$|^decompress$|^root$|^key_table$/.test(method);

test('every curve of the table has a site', () => {
  const named = SITES.filter(({ descriptor }) => !descriptor).flatMap(({ family, row }) => row ?? family.curves);
  expect(named.map(({ id }) => id).sort()).toEqual(curves.map(({ id }) => id).sort());
});

test.each([[NATIVE], [[WASM]]])('the cases reach every operation on secrets and every engine, %#', (backends) => {
  for (const site of SITES) {
    const cases = backends.flatMap((backend) => secretCasesFor(site, backend).map((shape) => ({ shape, backend })));
    const operations = operationsIn(site.family).filter(([, { input }]) => hasSecret(input));
    expect(new Set(cases.map(({ shape }) => shape.name)), site.name).toEqual(new Set(operations.map(([name]) => name)));

    const reached = cases.flatMap(({ shape, backend }) =>
      enginesOf(shape, backend).map((engine) => `${engine} ${methodOf(shape)}`),
    );
    const built = Object.entries(choicesOf(site.family, backends[0].target))
      .filter(([method]) => seesSecrets(method) && !(site.descriptor && method === 'fixed_base'))
      .flatMap(([method, choices]) => choices.map(([engine]) => `${engine} ${method}`));
    expect(new Set(reached), site.name).toEqual(new Set(built));
  }
});

test('the cases set every flag of every operation', () => {
  for (const site of SITES) {
    for (const [name, { flags = 0 }] of operationsIn(site.family)) {
      expect(
        singlesOf(site, name).reduce((all, shape) => all | shape.flags, 0),
        name,
      ).toBe(flags);
    }
  }
});

test('the variants of a case differ in their secrets, and only there', () => {
  for (const shape of sitesOf(...IN_DEPTH).flatMap((site) => secretCasesFor(site, WASM))) {
    const { 'the usual secrets': usual, ...others } = secretVariantsOf(shape);
    for (const { bytes } of Object.values(others)) {
      if (!shape.spoiled) expect(bytes.equals(usual.bytes), labelOf(shape)).toBe(false);
      for (const [start, length] of usual.secrets) usual.bytes.copy(bytes, start, start, start + length);
      expect(bytes.equals(usual.bytes), labelOf(shape)).toBe(true);
    }
  }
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
