/** `curvelanes/all`, and the root entry. */
import * as root from 'curvelanes';
import { curves, getCurve } from 'curvelanes/all';
import { expect, test } from 'vitest';
import { expectError } from '../support/errors.ts';
import { everySubject } from '../support/subjects.ts';

test('lists each curve once, by id, as the object that its own entry exports', () => {
  expect(curves.map(({ id }) => id)).toEqual(everySubject.map(({ id }) => id).sort());
  expect(everySubject.filter(({ curve }) => !curves.includes(curve)).map(({ id }) => id)).toEqual([]);
  expect(Object.isFrozen(curves)).toBe(true);
});

test('the root has those objects too, for the standard curves alone', () => {
  const exported = everySubject.filter(({ id, curve }) => Reflect.get(root, id) === curve);
  expect(exported.map(({ id }) => id)).toEqual(
    everySubject.filter(({ row }) => row.status === 'standard').map(({ id }) => id),
  );
});

test('finds a curve by its id, an alias or its OID, in any case', () => {
  for (const { curve, row } of everySubject) {
    const names = [row.id, ...row.aliases, ...(row.oid ? [row.oid] : [])];
    const spellings = names.flatMap((name) => [name, name.toLowerCase(), name.toUpperCase()]);
    expect(spellings.filter((name) => getCurve(name) !== curve)).toEqual([]);
  }
});

test.each([
  ['P-256', 'p256'],
  ['prime256v1', 'p256'],
  ['1.3.132.0.10', 'secp256k1'],
  ['numsp256d1', 'w256mers'],
  ['1.3.101.110', 'x25519'],
  ['1.3.101.112', 'ed25519'],
])('%s is %s', (name, id) => {
  expect(getCurve(name).id).toBe(id);
});

test('refuses a name that is unknown, or no string', () => {
  for (const name of [
    '',
    'p255',
    ' p256',
    'sect283k1',
    '1.3.132.0',
    'schnorr',
    'custom',
    'null',
    '__proto__',
    'constructor',
  ]) {
    expectError(() => getCurve(name), 'UNSUPPORTED_CURVE');
  }
  for (const name of [undefined, null, 256, curves[0], ['p256']]) expectError(() => getCurve(name), 'INVALID_ARGUMENT');
});
