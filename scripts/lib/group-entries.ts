/** The entry points `curvelanes/group/<id>`, made from the table of suites. */
import { HASH } from '../../native/abi/frame.ts';
import type { CurveRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import type { EdwardsFamily } from '../../native/generator/family.ts';
import { divide, modulo } from '../../native/generator/integers.ts';
import { elementBytes, SUITES, type Suite } from '../../native/generator/suites.ts';
import { bigints, constant, curvePath, declared, importing, type ModuleText, slotsIn } from './module-text.ts';

export const PROTOCOLS = 'curvelanes-protocols.js';
export const PROTOCOL_TYPES = 'scheme/hashing/types';

export const groupPath = (id: string): string => `curve/group/${id}.js`;

/** RFC 9497 takes 64 bytes of SHAKE256, and as many for a scalar of either group of RFC 9496. */
const DIGEST_BYTES: Readonly<Record<string, number>> = { sha256: 32, sha384: 48, sha512: 64, shake256: 64 };
const RISTRETTO_SCALAR_BYTES = 64;

/** As `Suite` in ts/scheme/hashing/suite.ts. */
function suiteText({ hash, security }: Suite, more: object): string {
  const digestBytes = DIGEST_BYTES[hash];
  return JSON.stringify({
    hash: HASH[hash],
    digestBytes,
    tagBytes: hash === 'shake256' ? security / 4 : digestBytes,
    ...more,
  });
}

function curveGroup(row: CurveRow, suite: Suite): ModuleText {
  const { id, form, r } = row;
  const path = groupPath(id);
  const isWeierstrass = form === 'weierstrass';
  const { imports, slots } = slotsIn(path, id, ['', 'map', ...(isWeierstrass && suite.oprf ? ['seed'] : [])]);
  const text = suiteText(suite, {
    uniformBytes: elementBytes(r, suite),
    ...(isWeierstrass ? { oprf: suite.oprf } : { reversed: true }),
  });
  const curve = importing(path, `${id} as curve`, curvePath(row));
  return {
    code:
      importing(path, 'curveGroup', PROTOCOLS) +
      curve +
      imports +
      constant(id, `curveGroup(curve, ${text}, ${slots.join(', ')})`),
    types:
      importing(path, 'type CurveGroup', `${PROTOCOL_TYPES}.js`) + curve + declared(id, 'CurveGroup<typeof curve>'),
  };
}

function ristrettoGroup(id: string, { edwards }: EdwardsFamily, suite: Suite): ModuleText {
  const path = groupPath(id);
  const { p, r, h } = edwards;
  const { x, y } = edwards.generator as { x: bigint; y: bigint };
  // decaf448's generator is twice the curve's, on which a = 1.
  const doubled = h === 4n;
  const [xx, yy] = [x * x, y * y];
  const base = doubled
    ? { x: divide(2n * x * y, xx + yy, p), y: divide(modulo(yy - xx, p), 2n - xx - yy, p) }
    : { x, y };
  const description = `{ id: '${id}', status: 'standard', params: ${bigints({ p, r, h: 1n })}${doubled ? ', doubled: true' : ''} }`;
  const { imports, slots } = slotsIn(path, edwards.id, ['ristretto']);
  const text = suiteText(suite, { uniformBytes: RISTRETTO_SCALAR_BYTES, oprf: suite.oprf });
  return {
    code:
      importing(path, 'ristrettoGroup', PROTOCOLS) +
      imports +
      constant(id, `ristrettoGroup(${description}, ${bigints(base)}, ${text}, ${slots[0]})`),
    types: importing(path, 'type RistrettoGroup', `${PROTOCOL_TYPES}.js`) + declared(id, 'RistrettoGroup'),
  };
}

/** By path. */
export const groupModules = (): [string, ModuleText][] =>
  Object.entries(SUITES).flatMap(([name, suite]) => {
    const family = familyOf(name);
    const modules = family.curves.map((row): [string, ModuleText] => [groupPath(row.id), curveGroup(row, suite)]);
    if (suite.ristretto && family.kind === 'edwards')
      modules.push([groupPath(suite.ristretto), ristrettoGroup(suite.ristretto, family, suite)]);
    return modules;
  });
