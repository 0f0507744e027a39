/** What keeps the other checks honest as curves, operations and engines are added. */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { handlesSecrets } from '../../native/abi/frame.ts';
import { curves } from '../../native/generator/curves.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { choicesOf, NATIVE, WASM } from '../native/backends.ts';
import { secretCasesFor, singlesOf } from '../native/case-lists.ts';
import { enginesOf, labelOf, methodOf, secretVariantsOf } from '../native/cases.ts';
import { operationsIn } from '../native/request.ts';
import { IN_DEPTH } from '../native/scope.ts';
import { SLOTS, slotsOf } from '../native/slots.ts';

/** The builders of keys' tables, and `root`, see only public keys. */
const seesSecrets = (method: string): boolean => !/_vartime$|_table$|^root$/.test(method);

test('every curve of the table has a slot', () => {
  const named = SLOTS.filter(({ descriptor }) => !descriptor).flatMap(({ family, row }) => row ?? family.curves);
  expect(named.map(({ id }) => id).sort()).toEqual(curves.map(({ id }) => id).sort());
});

test.each([[NATIVE], [[WASM]]])('the cases reach every operation on secrets and every engine, %#', (backends) => {
  for (const slot of SLOTS) {
    const cases = backends.flatMap((backend) => secretCasesFor(slot, backend).map((shape) => ({ shape, backend })));
    const operations = operationsIn(slot.family).filter(([, operation]) => handlesSecrets(operation));
    expect(new Set(cases.map(({ shape }) => shape.name)), slot.name).toEqual(new Set(operations.map(([name]) => name)));

    const reached = cases.flatMap(({ shape, backend }) =>
      enginesOf(shape, backend).map((engine) => `${engine} ${methodOf(shape)}`),
    );
    const built = Object.entries(choicesOf(slot.family, backends[0].target))
      .filter(([method]) => seesSecrets(method) && !(slot.descriptor && method === 'fixed_base'))
      .flatMap(([method, choices]) => choices.map(([engine]) => `${engine} ${method}`));
    expect(new Set(reached), slot.name).toEqual(new Set(built));
  }
});

test('the cases set every flag, and name every hash, of every operation', () => {
  for (const slot of SLOTS) {
    for (const [name, { flags = 0, hashes = [undefined] }] of operationsIn(slot.family)) {
      expect(new Set(singlesOf(slot, name).map(({ hash }) => hash)), name).toEqual(new Set(hashes));
      expect(
        singlesOf(slot, name).reduce((all, shape) => all | shape.flags, 0),
        name,
      ).toBe(flags);
    }
  }
});

test('the variants of a case differ in their secrets, and only there', () => {
  for (const shape of slotsOf(...IN_DEPTH).flatMap((slot) => secretCasesFor(slot, WASM))) {
    const { 'the usual secrets': usual, ...others } = secretVariantsOf(shape);
    for (const { bytes, stream } of Object.values(others)) {
      const isSame = bytes.equals(usual.bytes) && stream.secretByte === usual.stream.secretByte;
      if (!shape.spoiled) expect(isSame, labelOf(shape)).toBe(false);
      for (const [start, length] of usual.secrets) usual.bytes.copy(bytes, start, start, start + length);
      expect(bytes.equals(usual.bytes), labelOf(shape)).toBe(true);
    }
  }
});

describe('declassification', () => {
  const code = ['native', 'wasm']
    .flatMap((folder) => readdirSync(fromRoot(folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.(c|h|ts)$/.test(path) && path !== 'native/call/status.h')
    .map((path) => readFileSync(fromRoot(path), 'utf8'))
    .join('\n')
    .replace(/\/\*.*?\*\//gs, '');

  /** A status is a struct, so the compiler refuses a plain assignment. These are the ways around that. */
  const bypassesIn = (text: string): string[] => [
    ...(text.match(/\bstatus_bits\b|\(status\) ?\{|\*\) ?&[^;,]*\bstatus\b|(copy_bytes|memset)\([^;,]*\bstatus\b/g) ??
      []),
    ...(text.match(/\bdeclassify\(.*?\);/gs) ?? []).filter((use) => !/, [A-Z_]+,\s*"[^"]{10,}"\);$/.test(use)),
  ];

  test('a status is set only by call/status.h, and from a secret only with a reason', () => {
    expect(code.match(/\bdeclassify\(/g)?.length).toBeGreaterThan(4);
    expect(bypassesIn(code)).toEqual([]);
  });

  test.each([
    'out->status.status_bits = key[0];',
    'out[i].status = (status){key[0]};',
    '*(uint8_t *)&out[i].status = key[0];',
    'copy_bytes(&out->status, key, 1);',
    'declassify(&out->status, mask, BAD_SCALAR, "");',
  ])('control: %s', (line) => expect(bypassesIn(line)).toHaveLength(1));

  test('is never hidden from a tool', () => {
    expect(code.match(/VALGRIND_|__msan_|no_sanitize|disable_sanitizer/g)).toBeNull();
  });
});
